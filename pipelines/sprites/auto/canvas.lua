-- Art on the reference's own canvas has been aligned by the artist, and is left alone.
local names = require "pipelines.sprites.names"
local placement = require "pipelines.sprites.placement"
local rm = require "rigmill"

local canvas = {}

-- As shares of the character's height. Perspective alone accounts for less than these.
local PLAIN_FLOAT, PLAIN_FLOAT_RUNNING, PLAIN_GROWTH = 0.04, 0.1, 0.06
local COINCIDENCE = 0.12 -- further off than this, two canvases are of one size by chance
local LEAST_PIXELS = 2

---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@return boolean
function canvas.is_shared(clips, reference)
  for _, clip in ipairs(clips) do
    if not placement.share_canvas(clip.frames, reference.frames[1]) then
      return false
    end
  end
  return true
end

local function same_place(home)
  return { x = home.x, y = home.y, factor = 1, evidence = { "shared canvas" }, confidence = 1 }
end

local function lowest_sole(clip)
  local lowest = 0
  for _, scan in ipairs(clip.frames) do
    lowest = math.max(lowest, scan.sole_y or 0)
  end
  return lowest
end

local function warn(code, clip, value, threshold, message)
  rm.finding {
    code = code,
    clip = clip.name,
    value = value,
    threshold = threshold,
    message = message,
  }
end

local function check_ground(clip, reference, home)
  local is_upright = names.is_upright(clip.name)
  local gap = lowest_sole(reference) - lowest_sole(clip)
  local most = (is_upright and PLAIN_FLOAT or PLAIN_FLOAT_RUNNING) * reference.height
  most = math.max(most, LEAST_PIXELS)
  if gap > most and (is_upright or names.says(clip.name, "running")) then
    local MESSAGE = 'it floats %g px above the ground of "%s", on the same canvas; move the art, or '
      .. "set clips.%s.anchor_y=%g"
    local message = MESSAGE:format(gap, reference.name, clip.name, home.y - gap)
    warn("floats", clip, gap, most, message)
  end
end

local function check_size(clip, reference)
  local growth = clip.height / reference.height - 1
  local is_plain = math.abs(growth) > math.max(PLAIN_GROWTH, LEAST_PIXELS / reference.height)
  if is_plain and names.is_upright(clip.name) and names.is_upright(reference.name) then
    local MESSAGE = 'its height differs by %+.0f%% from that of "%s", on the same canvas; redraw it, '
      .. "or set clips.%s.scale=%.3f"
    local message = MESSAGE:format(growth * 100, reference.name, clip.name, 1 / (1 + growth))
    warn("grows", clip, growth, PLAIN_GROWTH, message)
  end
end

---The reference's place, with a warning if that is plainly wrong for this clip.
---@param clip sprites.Measured
---@param reference sprites.Measured
---@param home sprites.Placement
---@return sprites.Placement
function canvas.keep(clip, reference, home)
  local override = clip.override
  if clip.height and reference.height and not names.is_airborne(clip) then
    if not (override.anchor or override.anchor_y or override.offset_y) then
      check_ground(clip, reference, home)
    end
    if not override.scale then
      check_size(clip, reference)
    end
  end
  return same_place(home)
end

---Where only some clips are on the reference's canvas, they keep its place unless they were found
---far from it, or at another size.
---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param places table<string, sprites.Placement>
function canvas.prefer_shared(clips, reference, places)
  local home, height = places[reference.name], reference.height or 0
  for _, clip in ipairs(clips) do
    local place = places[clip.name]
    local is_level = names.is_airborne(clip) or math.abs(place.y - home.y) <= PLAIN_FLOAT * height
    local is_near = is_level and math.abs(place.x - home.x) <= COINCIDENCE * height
    local is_free = clip ~= reference and not next(clip.pivots) and place.factor == 1
    if is_free and is_near and canvas.is_shared({ clip, reference }, reference) then
      places[clip.name] = same_place(home)
    end
  end
end

return canvas
