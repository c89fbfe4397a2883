-- Gives every clip its scale and its anchor: by the chosen method, then the lock, then overrides.
local choose_reference = require "pipelines.sprites.reference"
local copy = require "pipelines.base.copy"
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local lock = require "pipelines.sprites.lock"
local measure = require "pipelines.sprites.measure"
local placement = require "pipelines.sprites.placement"
local rm = require "rigmill"

local align = {}

---@class sprites.Aligned: sprites.Placement
---@field anchor number[] the point of the first frame's canvas that lands on the origin
---@field scale number the character's scale times `factor`
---@field feet? number[] of the reference: where it stands, or stood when it was locked
---@field offset_y number how far below the origin the middle of the canvas lands

---@class sprites.Alignment
---@field reference string
---@field clips table<string, sprites.Aligned>
---@field pixel_size? integer of pixel art
---@field ground number[] where the reference's feet are, from the origin
---@field height? number the reference's, after scaling
---@field shadow_width? number

local SHADOW_PER_STANCE, SHADOW_PER_HEIGHT = 1.2, 0.3

---Its steps get no overrides, so that no choice runs them again.
local function place_automatically(measured, reference, pixel_size)
  local bare, overrides = lists.map(measured, copy), {}
  for _, clip in ipairs(bare) do
    overrides[clip.name], clip.override = clip.override, {}
  end
  local bare_reference = lists.by_name(bare)[reference.name]
  return require "pipelines.sprites.auto"(bare, bare_reference, pixel_size, overrides)
end

local function place_all(measured, reference, method, pixel_size)
  if method == "auto" then
    return place_automatically(measured, reference, pixel_size)
  end
  local places = {}
  for _, clip in ipairs(measured) do
    places[clip.name] = method == "none" and placement.centred(clip)
      or placement.by_pivots(clip)
      or placement.by_means(clip, reference)
  end
  return places
end

---The point of the reference's canvas that the user wants on the origin, if not its feet.
local function origin_of(reference, place, options, saved)
  local offset, canvas = options.reference_offset, reference.frames[1]
  if options.anchor then
    return unpack(options.anchor)
  elseif saved then
    return unpack(saved.anchor)
  elseif offset and #offset == 1 then
    return place.x, canvas.height / 2 - offset[1] / options.scale
  elseif offset then
    return canvas.width / 2 - offset[1] / options.scale,
      canvas.height / 2 - offset[2] / options.scale
  end
  return place.x, place.y
end

---@param clip sprites.Measured
---@param place sprites.Aligned
local function apply_override(clip, place, base_scale)
  local override, middle = clip.override, clip.frames[1].height / 2
  local anchor = override.anchor or {}
  local x, y = override.anchor_x or anchor[1], override.anchor_y or anchor[2]
  place.scale = base_scale * place.factor
  y = y or override.offset_y and middle - override.offset_y / place.scale
  place.anchor = { x or place.anchor[1], y or place.anchor[2] }
  place.offset_y = (middle - place.anchor[2]) * place.scale
  if x and y then
    place.evidence, place.confidence = { "override" }, 1
  elseif x or y or override.scale then
    table.insert(place.evidence, "override")
  end
end

local function warn_of_doubt(clip, place)
  local x, y = lock.round(place.anchor[1], 1), lock.round(place.anchor[2], 1)
  local evidence = table.concat(place.evidence, ", ")
  rm.finding {
    code = "alignment",
    severity = clip.manner.is_a_thing and "note" or nil, -- a coin has no feet to be misplaced
    clip = clip.name,
    value = place.confidence,
    threshold = placement.LOW_CONFIDENCE,
    message = ("its place is a guess (%s), so look at it in the report"):format(evidence),
    settle = { decisions.keeping(("clips.%s.anchor=%g,%g"):format(clip.key, x, y)) },
  }
end

---@param reference sprites.Measured
---@param place sprites.Aligned
---@return sprites.Alignment
local function describe_ground(reference, place, options)
  local feet = options.align == "none" and placement.by_means(reference, reference) or place
  local alignment = { reference = reference.name }
  alignment.ground = {
    (feet.x - place.anchor[1]) * place.scale,
    (feet.y - place.anchor[2]) * place.scale,
  }
  local stance = lists.mean(reference.frames, function(scan)
    return scan.stance
  end)
  if stance then
    local width = math.max(stance * SHADOW_PER_STANCE, reference.height * SHADOW_PER_HEIGHT)
    alignment.height, alignment.shadow_width = reference.height * place.scale, width * place.scale
  end
  return alignment
end

---In a plan: aligns the clips, and raises findings about those that it doubts.
---@param measured sprites.Measured[]
---@param options table
---@param saved? sprites.Lock
---@return sprites.Alignment
function align.clips(measured, options, saved)
  local reference, locked = choose_reference(measured, options, saved), saved and saved.clips or {}
  local pixel_size = measure.pixel_size(measured, options.pixel_art)
  local places = place_all(measured, reference, options.align, pixel_size)
  ---@cast places table<string, sprites.Aligned>
  local home = places[reference.name]
  local locked_home = locked[reference.name]
  local origin_x, origin_y = origin_of(reference, home, options, locked_home)
  -- If the reference has moved since it was locked, that is its own drift and no other clip's.
  home.feet = lock.feet(saved, reference.name) or { home.x, home.y }
  local away_x, away_y = origin_x - home.feet[1], origin_y - home.feet[2]

  for _, clip in ipairs(measured) do
    local place, own_scale = places[clip.name], clip.override.scale
    place.factor = own_scale or place.factor
    local x, y = unpack(place.shares_canvas and home.feet or { place.x, place.y })
    place.anchor = { x + away_x / place.factor, y + away_y / place.factor }
    if locked[clip.name] then
      lock.apply(saved --[[@as sprites.Lock]], clip, place, reference.height)
    end
    apply_override(clip, place, options.scale)
    if place.confidence < placement.LOW_CONFIDENCE then
      warn_of_doubt(clip, place)
    end
  end
  local alignment = describe_ground(reference, home, options)
  alignment.clips, alignment.pixel_size = places, pixel_size
  return alignment
end

---The point of one frame's canvas that lands on the origin.
---@param place sprites.Aligned
---@param index integer from 1
---@return number[]
function align.anchor_of(place, index)
  local x, y = placement.shift(place, index)
  return { place.anchor[1] - x, place.anchor[2] - y }
end

return align
