-- The clips that an AnimationPlayer makes by keying a sprite's frame, region or texture.
local Scene = require "pipelines.art.godot.scene"
local atlas_data = require "pipelines.art.atlas_data"
local copy = require "pipelines.base.copy"
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sprite_frames = require "pipelines.art.godot.sprite_frames"
local views = require "pipelines.art.godot.views"
local vocabulary = require "pipelines.base.vocabulary"

local table_in = atlas_data.table_in

local players = {}

---These change the picture. The rest only say how to read those, or whether it shows.
local PICTURE = lists.set { "frame", "frame_coords", "region_rect", "texture" }
local SETTINGS = lists.set { "hframes", "vframes", "flip_h", "visible", "region_enabled" }

local CONTINUOUS, NEAREST = 0, 0 -- of a track's update mode, and of its interpolation
local PING_PONG = 2 -- of loop_mode
local SAME_TIME = 1e-4 -- seconds
local KEY_LIMIT = 20000 -- in one track, with the frames between its keys

---By name, in order. Godot 3 has them on the player, and Godot 4 in libraries.
---@return table<string, godot.Object>
local function animations_of(player)
  local found, libraries = {}, copy(table_in(player.fields, "libraries"))
  for key, value in pairs(player.fields) do
    local group, name = key:match "^(%a+)/(.*)"
    if group == "anims" then
      found[name] = player.scene:get(value)
    elseif group == "libraries" then
      libraries[name] = value
    end
  end
  for _, reference in pairs(libraries) do
    local library = player.scene:get(reference)
    for name, value in pairs(library and table_in(library.fields, "_data") or {}) do
      found[tostring(name)] = library and library.scene:get(value)
    end
  end
  found.RESET = nil
  return found
end

---A continuous track passes through every frame between two keys.
local function add_between(keys, time, frame)
  local last = keys[#keys]
  local from, to = last and atlas_data.bounded(last.value), atlas_data.bounded(frame)
  local count = from and to and math.abs(to - from) or 0
  for step = 1, math.min(count - 1, KEY_LIMIT - #keys) do
    local share = step / count
    local value = math.floor(from + (to - from) * share + 0.5)
    table.insert(keys, { time = last.time + (time - last.time) * share, value = value })
  end
end

local function read_keys(fields, prefix, property)
  local given, keys = table_in(fields, prefix .. "keys"), {}
  local is_continuous = (given.update or CONTINUOUS) == CONTINUOUS
  local sweeps = property == "frame" and is_continuous and fields[prefix .. "interp"] ~= NEAREST
  for index, time in ipairs(table_in(given, "times")) do
    local value = table_in(given, "values")[index]
    time = atlas_data.seconds(time) or 0
    if sweeps then
      add_between(keys, time, value)
    end
    table.insert(keys, { time = time, value = value })
  end
  return keys
end

---By the path of a node, and then by property, the keys of the tracks that bear on what it shows.
local function read_tracks(animation, root)
  local fields, by_node, index = animation.fields, {}, 0
  while fields[("tracks/%d/type"):format(index)] do
    local prefix = ("tracks/%d/"):format(index)
    local path, property =
      tostring(table_in(fields, prefix .. "path")[1]):match "^([^:]*):([%w_]+)$"
    local is_on = fields[prefix .. "type"] == "value" and fields[prefix .. "enabled"] ~= false
    local keys = is_on
      and (PICTURE[property] or SETTINGS[property])
      and read_keys(fields, prefix, property)
    if keys and #keys > 0 then
      path = path:find "^%%" and path or Scene.join(root, path)
      by_node[path] = by_node[path] or {}
      by_node[path][property] = keys
    end
    index = index + 1
  end
  return by_node
end

local function changes_picture(tracks)
  for property in pairs(tracks or {}) do
    if PICTURE[property] then
      return true
    end
  end
  return false
end

local function is_shadow(path)
  return path:lower():find "shadow" ~= nil
end

local function is_hidden(tracks)
  local keys = tracks and tracks.visible
  return keys and keys[1].value == false
end

---The properties at each time that one of them changes. Before its first key a track has that.
local function states_of(node, tracks)
  local state, keys, states = copy(node.fields), {}, {}
  state.frame_coords = nil
  for property, track in pairs(tracks) do
    state[property] = track[1].value
    for _, key in ipairs(track) do
      table.insert(keys, { time = key.time, property = property, value = key.value, order = #keys })
    end
  end
  table.sort(keys, function(left, right)
    return left.time < right.time or left.time == right.time and left.order < right.order
  end)
  for index, key in ipairs(keys) do
    state[key.property] = key.value
    if not keys[index + 1] or keys[index + 1].time > key.time + SAME_TIME then
      table.insert(states, { time = #states > 0 and key.time or 0, fields = copy(state) })
    end
  end
  return states
end

---The frames of an AnimatedSprite that has only one animation, which a player may pick from.
---@param node godot.Object
---@return godot.View[]?
local function strip_of(node)
  local resource = node.scene:get(node.fields.sprite_frames or node.fields.frames)
  local clips = resource and sprite_frames.clips(resource)
  return clips and #clips == 1 and clips[1].views or nil
end

---@return godot.Clip
local function read_clip(name, animation, node, tracks)
  local fields, changes, by_key, strip = animation.fields, {}, {}, strip_of(node)
  local length = atlas_data.seconds(fields.length) or 1
  local loops = fields.loop == true or (fields.loop_mode or 0) ~= 0
  local last_time = loops and length - SAME_TIME or length + SAME_TIME
  local scene, is_partial = tracks.texture and animation.scene or node.scene, false
  for _, state in ipairs(states_of(node, tracks)) do
    local view = strip and strip[(tonumber(state.fields.frame) or 0) + 1]
      or views.of_sprite(scene, state.fields)
    is_partial = is_partial
      or not view and state.fields.texture and not scene:get(state.fields.texture)
    if view and state.time <= math.max(last_time, 0) then
      view = copy(view)
      view.is_mirrored = tracks.flip_h and state.fields.flip_h == true
      by_key[views.key(view)] = view
      table.insert(changes, { time = state.time, key = views.key(view) })
    end
  end
  local played = atlas_data.animation_of(name, changes, length)
  local clip = { name = name, durations = played.durations, loop = loops, is_partial = is_partial }
  clip.views = lists.map(played.keys, function(key)
    return by_key[key]
  end)
  if fields.loop_mode == PING_PONG then
    atlas_data.add_way_back(clip.views, clip.durations)
  end
  return clip
end

---Of the sprites that an animation changes, the character is the one that most animations change.
---The others are its weapons and effects, unless each animation shows a sprite of its own.
---@param ranked { path: string, count: integer }[]
local function leading_path(by_node, ranked, total)
  for _, sprite in ipairs(ranked) do
    local tracks = by_node[sprite.path]
    if changes_picture(tracks) and not is_hidden(tracks) then
      return sprite.path
    elseif 2 * sprite.count > total and not is_hidden(tracks) then
      return nil
    end
  end
end

---The most used first. Of equals the body is the lowest that is not named as a shadow or a thing.
---@param uses table<string, integer> by path, how many animations change a sprite
local function ranked_sprites(scene, uses)
  local sprites, depth_of = {}, {}
  for index, node in ipairs(scene.nodes) do
    depth_of[node] = index / (#scene.nodes + 1)
  end
  for path, count in pairs(uses) do
    local node = scene.by_path[path]
    local is_prop = is_shadow(path) or vocabulary.says(node.name or "", "thing")
    local tie = (is_prop and 1 or 0) + depth_of[node]
    table.insert(sprites, { path = path, count = count, score = count - tie / 2 })
  end
  return decisions.best(sprites, #sprites)
end

---An inherited scene may key frames of a grid that only its parent defines, which is missing.
local function lacks_its_grid(node, tracks)
  local has_grid = node.fields.hframes or node.fields.vframes or tracks.hframes or tracks.vframes
  for _, key in ipairs(not has_grid and not strip_of(node) and tracks.frame or {}) do
    if key.value ~= 0 then
      return true
    end
  end
  return false
end

---Another sprite that shows the same frames at the same times is a layer: hair, or clothes.
---@return string? path
local function layer_of(scene, by_node, path)
  local frames = by_node[path].frame
  for other, tracks in pairs(frames and by_node or {}) do
    local node = other ~= path and scene.by_path[other]
    local is_shown = node and node.fields.visible ~= false and not is_hidden(tracks)
    if is_shown and tracks.frame and rm.hash(tracks.frame) == rm.hash(frames) then
      return not is_shadow(other) and other or nil
    end
  end
end

---@param player godot.Object
---@return godot.Clip[]
function players.clips(player)
  local animations, tracks, uses, total = animations_of(player), {}, {}, 0
  local root =
    Scene.join(player.path or "", tostring(table_in(player.fields, "root_node")[1] or ".."))
  for name, animation in pairs(animations) do
    local changes_any = false
    tracks[name] = read_tracks(animation, root)
    for path, node_tracks in pairs(tracks[name]) do
      if changes_picture(node_tracks) and player.scene.by_path[path] then
        uses[path], changes_any = (uses[path] or 0) + 1, true
      end
    end
    total = total + (changes_any and 1 or 0)
  end
  local clips, ranked = {}, ranked_sprites(player.scene, uses)
  for name, animation in pairs(animations) do
    local path = leading_path(tracks[name], ranked, total)
    if path and lacks_its_grid(player.scene.by_path[path], tracks[name][path]) then
      return {}
    elseif path then
      local clip = read_clip(name, animation, player.scene.by_path[path], tracks[name][path])
      clip.layer = layer_of(player.scene, tracks[name], path)
      table.insert(clips, clip)
    end
  end
  return clips
end

return players
