-- Godot's scenes and resources: SpriteFrames, and sprites whose frames an AnimationPlayer keys.
local atlases = require "pipelines.art.atlases"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local views = require "pipelines.art.godot.views"
local vocabulary = require "pipelines.base.vocabulary"

local SIGNS =
  { "SpriteFrames", ':frame"', ':frame_coords"', ':region_rect"', ':texture"', "frames = " }

---A scene whose root is an instance of another may have all its clips from there.
local INHERITS = '%[node name="[^"]*" instance='

local function recognises(file)
  local text = rm.read(file)
  for _, sign in ipairs(SIGNS) do
    if text:find(sign, 1, true) then
      return true
    end
  end
  return text:find(INHERITS) ~= nil
end

local function has_frames(clip)
  return #clip.views > 0
end

---The clips of each thing in a file that is animated.
---@param scene godot.Scene
---@return godot.Clip[][]
local function sets_of(scene)
  local players = require "pipelines.art.godot.players"
  local sprite_frames = require "pipelines.art.godot.sprite_frames"
  local sets = { scene.resource and sprite_frames.clips(scene.resource) }
  for _, node in ipairs(scene.nodes) do
    local resource = scene:get(node.fields.sprite_frames or node.fields.frames)
    table.insert(sets, resource and sprite_frames.clips(resource) or players.clips(node))
  end
  return lists.map(sets, function(set)
    return lists.filter(set, has_frames)
  end)
end

local function weight_of(set)
  local weight = #set
  for _, clip in ipairs(set) do
    weight = weight + (vocabulary.says(clip.name, "action") and 1 or 0)
  end
  return weight
end

---A scene also animates dust, weapons and hearts. The character is what has most to do.
local function character_of(sets)
  local best = {}
  for _, set in ipairs(sets) do
    best = weight_of(set) > weight_of(best) and set or best
  end
  return best
end

---@param view godot.View
---@return art.Region
local function region_of(view, label)
  local rectangle = views.bounds(view)
  local place = view.place or { 0, 0, rectangle[3], rectangle[4] }
  local pivot = view.is_centred and { place[3] / 2, place[4] / 2 } or nil
  return {
    label = label,
    stored = rectangle,
    place = place,
    pivot = pivot,
    is_mirrored = view.is_mirrored,
  }
end

---Gives the label of a view's frame, adding that to the pages if it is new.
local function add_view(atlas, added, view, label)
  local key, path = views.key(view), view.image.path
  if added[key] then
    return added[key]
  elseif not view.rectangle and not view.is_mirrored then
    table.insert(atlas.pages, { file = view.image, whole = { label = label } })
  else
    if not added[path] then
      added[path] = { file = view.image, regions = {}, is_lenient = true }
      table.insert(atlas.pages, added[path])
    end
    table.insert(added[path].regions, region_of(view, label))
  end
  added[key] = label
  return label
end

---@param clips godot.Clip[]
---@return art.AtlasData
local function atlas_of(clips, file)
  local atlas, added = { pages = {}, animations = {} }, {}
  for _, clip in ipairs(clips) do
    local is_unnamed = #clips == 1 and clip.name == "default"
    local animation = { name = is_unnamed and file.stem or clip.name, keys = {} }
    animation.durations, animation.loop = clip.durations, clip.loop
    for index, view in ipairs(clip.views) do
      animation.keys[index] = add_view(atlas, added, view, ("%s/%d"):format(clip.name, index - 1))
    end
    if clip.is_partial then
      local MESSAGE = 'some images of "%s" are not in the project, so it lacks those frames'
      rm.finding { code = "sheet", message = MESSAGE:format(clip.name) .. "; put them there" }
    end
    table.insert(atlas.animations, animation)
  end
  return atlas
end

---@param clips godot.Clip[]
local function warn_of_layers(clips)
  local layered = lists.filter(clips, function(clip)
    return clip.layer
  end)
  if 2 * #layered > #clips then
    local MESSAGE = 'its figure is several sprites, of which one is read and "%s" is not; merge '
      .. "their sheets into one image"
    rm.finding { code = "sheet", message = MESSAGE:format(layered[1].layer) }
  end
end

---A character's scene also has images for its particles, shadow, effects and health bar.
local function other_images(scene)
  local paths = {}
  for _, image in ipairs(scene:images()) do
    if not vocabulary.says(image.stem, "action") then
      table.insert(paths, image.path)
    end
  end
  return paths
end

---A sprite whose frames only a script changes still says what its cells are.
---@param scene godot.Scene
---@return art.Reel?
local function read_grid(scene)
  for _, node in ipairs(scene.nodes) do
    local cells = views.cells_of(node)
    if #cells > 1 then
      local regions = {}
      for index, view in ipairs(cells) do
        regions[index] = region_of(view, tostring(index - 1))
      end
      local page = { file = cells[1].image, regions = regions, is_lenient = true }
      local reel = atlases.cut(scene.file, { pages = { page } }) --[[@as art.Reel]]
      reel.stands_for, reel.is_fallback = page.file.path, true
      require "pipelines.art.described_grids"(reel, regions)
      return reel
    end
  end
end

local function read(file)
  local scene = require("pipelines.art.godot.scene").read(file)
  local character = character_of(sets_of(scene))
  local reel = atlases.cut(file, atlas_of(character, file))
  if reel then
    warn_of_layers(character)
    local acts = weight_of(character) > #character
    reel.is_listed, reel.props = true, acts and other_images(scene) or nil
    reel.is_scene, reel.is_centred = file.extension == "tscn", true
  end
  return reel or read_grid(scene)
end

---@type art.Format
return {
  title = "Godot scene or resource",
  extensions = { "tscn", "tres" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell", "rows", "ranges" },
}
