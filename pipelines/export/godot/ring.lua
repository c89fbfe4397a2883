-- A blend ring as a BlendSpace2D. A heading of 0 is at (0, -1): up the screen, or ahead in 3D.
-- A game that sets `parameters/ring/blend_position` itself, without `steer`, must also set
-- `nearest/blend_position` to one clip's point, and `choose/blend_amount` to 1.
local Graph = require "pipelines.export.godot.graph"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local text = require "pipelines.export.godot.text"

local ring = {}

local SPACE = "AnimationNodeBlendSpace2D"
local INTERPOLATED, DISCRETE_CARRY = 0, 2
local BESIDE = 5 -- degrees
local TOLERANCE = 0.001 -- of a cycle

local function point_of(spoke)
  local heading = math.rad(spoke.heading)
  return text.new("Vector2", { math.sin(heading), -math.cos(heading) })
end

local function space_properties(document, source, has_frames)
  local spokes, properties = { unpack(source.spokes) }, {}
  local mixes = not has_frames and #spokes > 1
  if mixes and #spokes == 2 then -- Godot blends only in a triangle
    spokes[3] = { clip = spokes[1].clip, heading = spokes[1].heading + BESIDE }
  end
  for index, spoke in ipairs(spokes) do
    local animation = { "animation", document:symbol(text.animation_name(spoke.clip)) }
    local prefix = ("blend_point_%d/"):format(index - 1)
    local node = document:internal("AnimationNodeAnimation", { animation })
    table.insert(properties, { prefix .. "node", node })
    table.insert(properties, { prefix .. "pos", point_of(spoke) })
  end
  table.insert(properties, { "blend_mode", mixes and INTERPOLATED or DISCRETE_CARRY })
  table.insert(properties, { "sync", document:either(nil, true) })
  return properties
end

---@param document godot.Document an empty one
---@param source export.Ring
---@param has_frames boolean frames cannot be mixed, so the nearest clip takes over in phase
---@return string tres
function ring.resource(document, source, has_frames)
  return document:resource(SPACE, space_properties(document, source, has_frames))
end

---What a scene's trees play, and through which AnimationPlayer.
---@class godot.Playing
---@field player? string its path from a tree; by default that of the scene's own
---@field has_frames? boolean
---@field unmixable? string[] the paths of the tracks that cannot be mixed
---@field rings? { ring: export.Ring, file: string }[] the first, and any runs that it blends into

---A tree that plays the ring at a rate. Looks, draw order and events cannot be mixed, so they come
---from a copy of the ring, `nearest`, which the script keeps on one clip.
---@param document godot.Document
---@param playing godot.Playing
---@return godot.Literal
function ring.tree(document, playing)
  local graph, first, runs = Graph.new(document), unpack(playing.rings or {})
  graph:add("ring", document:external(SPACE, first.file))
  if playing.unmixable then
    graph:add("nearest", document:internal(SPACE, space_properties(document, first.ring, false)))
    graph:choose("ring", "nearest", playing.unmixable)
  end
  graph:add("rate", document:internal("AnimationNodeTimeScale", {}), graph.last)
  if runs then
    graph:add("ring2", document:external(SPACE, runs.file))
    graph:add("rate2", document:internal("AnimationNodeTimeScale", {}), "ring2")
    graph:add(
      "running",
      document:internal("AnimationNodeBlend2", { { "sync", true } }),
      "rate",
      "rate2"
    )
  end
  return graph:finish()
end

---Godot starts a tree's clips together, and plays each at its own length.
local function warn_if_out_of_step(spoke, duration, length)
  if math.abs(duration - length) > TOLERANCE * length or math.abs(spoke.offset) > TOLERANCE then
    local MESSAGE = '"%s" differs from the rest of its ring in length or phase, so Godot will '
      .. "blend it out of step; give the clips one length, and start them on the same foot"
    rm.finding { code = "export", clip = spoke.clip, message = MESSAGE:format(spoke.clip) }
  end
end

---@param clip? pack.Clip
local function flips_first_bone(rig, clip)
  for _, track in ipairs(clip and clip.tracks or {}) do
    if track.channel == "scale_x" and track.bone == rig.bones[1].name then
      return track.keys[1].time == 0 and track.keys[1].value < 0
    end
  end
  return false
end

---What the script needs to steer it.
---@param source export.Ring
---@param rig pack.Rig
---@param has_frames boolean
---@return table
function ring.settings(source, rig, has_frames)
  local clips, spokes = lists.by_name(rig.clips), {}
  local first = clips[source.spokes[1].clip]
  local length = first and first.duration or source.cycle
  for index, spoke in ipairs(source.spokes) do
    local clip = clips[spoke.clip]
    spokes[index] = {
      animation = text.animation_name(spoke.clip),
      heading = text.float(spoke.heading),
      speed = text.float(spoke.speed),
      offset = text.float(spoke.offset),
      point = point_of(spoke),
      mirrored = flips_first_bone(rig, clip),
    }
    if not has_frames then
      warn_if_out_of_step(spoke, clip and clip.duration or length, length)
    end
  end
  return {
    spokes = spokes,
    cycle = text.float(source.cycle),
    length = text.float(length),
    rate_cap = text.float(source.rate_cap),
    warp = source.warp or #spokes == 1,
    has_frames = has_frames,
  }
end

return ring
