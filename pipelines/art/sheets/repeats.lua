-- Where figures touch, or are only two, the outline along a side says little. The pixels still do:
-- one cell is much the same picture as the next, and its own halves or thirds are not.
local decisions = require "pipelines.art.decisions"
local rm = require "rigmill"

local repeats = {}

local ramp = decisions.ramp

local MOST_PARTS = 3 -- figures that a cell is tried for

---How much the first two stretches of some length differ. Two blanks are no repeat.
local function difference(image, length, is_down)
  local function stretch(start)
    return is_down and image:crop(0, start, image.width, length)
      or image:crop(start, 0, length, image.height)
  end
  local first = stretch(0)
  return first:box() and rm.sheet.compare(first, stretch(length), {}) or 1
end

local function least_within(image, size, is_down)
  local least = 1
  for parts = 2, MOST_PARTS do
    least = math.min(least, difference(image, math.floor(size / parts), is_down))
  end
  return least
end

---In a step.
---@param candidates sheets.Side[] changed in place
---@param image rigmill.Image
---@param is_down boolean whether they divide its height
function repeats.weigh(candidates, image, is_down)
  for _, side in ipairs(candidates) do
    local is_full = side.fit == "exact" and side.count == #side.starts and side.count > 1
    if is_full and (side.whole < 1 or side.count == 2) then
      local alike = ramp(difference(image, side.size, is_down), 0.6, 0.3)
      local within = alike > 0 and least_within(image, side.size, is_down) or 1
      side.signs = decisions
        .signs(side.signs)
        :add(alike * ramp(within, 0.6, 0.8), 1.2, "its cells are much the same picture")
      side.score = decisions.weigh(side.signs)
    end
  end
end

return repeats
