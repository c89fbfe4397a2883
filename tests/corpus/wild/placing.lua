-- Whether clips with the right frames also stand where the game draws them.
local placing = {}

-- Pivots and trimmed frames may be rounded to whole pixels.
local ROUNDING = 1

-- Shares of the figure's height. Clips agree as docs/alignment.md scores them; games set feet less exactly.
local SIDE, GROUND = 0.04, 0.015
local FEET, FEET_PIXELS = 0.1, 2

-- The point of the game's canvas that the first drawn frame has on its origin, and the furthest
-- that any other frame strays from it.
local function origin_of(match)
  local origin, stray = nil, 0
  for index, wanted in ipairs(match.frames) do
    local found = match.built.frames[index]
    if not wanted.blank then
      local x, y = wanted.x - found.x, wanted.y - found.y
      origin = origin or { x = x, y = y, height = wanted.height, name = match.built.name }
      stray = math.max(stray, math.abs(x - origin.x), math.abs(y - origin.y))
    end
  end
  return origin, stray
end

local function check_feet(origin, feet, height, fault)
  local x, y = origin.x - feet[1], origin.y - feet[2]
  if math.max(math.abs(x), math.abs(y)) > math.max(FEET_PIXELS, FEET * height) then
    fault("feet", "%s has its origin %.1f, %.1f px from the game's", origin.name, x, y)
  end
end

local function check_together(origin, first, height, fault)
  local x, y = first.x - origin.x, first.y - origin.y
  local aside = math.abs(x) > math.max(ROUNDING, SIDE * height)
  if aside or math.abs(y) > math.max(ROUNDING, GROUND * height) then
    fault("place", "%s is moved %.1f, %.1f px against %s", origin.name, x, y, first.name)
  end
end

-- Each match is { wanted, built, frames }: a clip of the truth, the pack's, and the marks that agreed.
function placing.check(matches, fault)
  local firsts, height = {}, nil
  for _, match in ipairs(matches) do
    local canvas, feet = match.wanted.canvas, match.wanted.feet
    local origin, stray = origin_of(match)
    if canvas and origin then
      height = height or origin.height
      firsts[canvas] = firsts[canvas] or origin
      if stray > ROUNDING then
        fault("cell", "the frames of %s are moved up to %.1f px apart", origin.name, stray)
      else
        check_together(origin, firsts[canvas], height, fault)
      end
      if feet and firsts[canvas] == origin then
        check_feet(origin, feet, height, fault)
      end
    end
  end
end

return placing
