-- The scout's one drawing, and poses of the run that `rigmill cut` gave it.
local paint = require "paint"
local rm = require "rigmill"

local SCALE, GROUND = 0.46, 278
local TIMES = { 0.01, 0.165, 0.51 }
local SHEET, SHEET_SHADOW = { 255, 255, 255 }, { 43, 33, 64, 30 }

local function draw_before(panel, file)
  local MARGIN, SHADOW = 16, 4
  local drawing = rm.image.trim(rm.image.decode(file)).image:scale(SCALE)
  local left = math.floor((paint.WIDTH - drawing.width) / 2)
  local top = math.floor((paint.HEIGHT - drawing.height) / 2)
  local right, bottom = left + drawing.width + 2 * MARGIN, top + drawing.height + MARGIN
  local sheet = { left - 2 * MARGIN, top - MARGIN, right, bottom }
  local shadow = { sheet[1] + SHADOW, sheet[2] + SHADOW, right + SHADOW, bottom + SHADOW }
  paint.box(panel, shadow, SHADOW, SHEET_SHADOW)
  paint.box(panel, sheet, SHADOW, SHEET)
  panel:paste(drawing, left, top)
end

local function draw_after(panel, pack)
  local MARGIN, FIRST, SPACING = 14, 130, 188
  paint.line(panel, { MARGIN, GROUND }, { paint.WIDTH - MARGIN, GROUND }, 3, paint.GREEN)
  for index, time in ipairs(TIMES) do
    local origin = { FIRST + (index - 1) * SPACING, GROUND }
    paint.pose(panel, pack, { clip = "run", time = time }, origin, SCALE)
  end
end

return rm.step("drawing", function(file, pack)
  return paint.before_and_after(function(panel, is_after)
    if is_after then
      draw_after(panel, pack)
    else
      draw_before(panel, file)
    end
  end)
end)
