-- The walker's frames with their canvases side by side, and the same frames from the pack.
local paint = require "paint"
local rm = require "rigmill"

local CLIPS = { "idle_right", "walk_front", "walk_right", "walk_back" }
local PLACES = { 82, 207, 370, 524 }
local SCALE, GROUND = 0.19, 278
local PACK_SCALE = 0.28 -- as samples/walker builds it
local IDLE_HEIGHT = 999
local CANVAS, CANVAS_EDGE = { 255, 255, 255, 130 }, { 200, 180, 170 }

local function draw_canvases(panel, frames)
  for index, frame in ipairs(frames) do
    local left, right = PLACES[index] - frame.width / 2, PLACES[index] + frame.width / 2
    local top = GROUND - frame.height
    paint.box(panel, { left, top, right, GROUND }, 1, CANVAS)
    local corners = { { left, GROUND }, { left, top }, { right, top }, { right, GROUND } }
    paint.path(panel, corners, 1.5, CANVAS_EDGE)
  end
end

local function draw_rulers(panel, colour)
  local MARGIN, DASH = 14, 8
  local top = GROUND - IDLE_HEIGHT * SCALE
  paint.line(panel, { MARGIN, GROUND }, { paint.WIDTH - MARGIN, GROUND }, 3, colour)
  for x = MARGIN, paint.WIDTH - MARGIN - DASH, 2 * DASH do
    paint.line(panel, { x, top }, { x + DASH, top }, 1.5, colour)
  end
end

local function draw_before(panel, art)
  local frames = {}
  for index, clip in ipairs(CLIPS) do
    frames[index] = rm.image.decode(("%s/%s/0.png"):format(art, clip)):scale(SCALE)
  end
  draw_canvases(panel, frames)
  draw_rulers(panel, paint.RED)
  for index, frame in ipairs(frames) do
    panel:paste(frame, PLACES[index] - math.floor(frame.width / 2), GROUND - frame.height)
  end
end

local function draw_after(panel, pack)
  draw_rulers(panel, paint.GREEN)
  for index, clip in ipairs(CLIPS) do
    local origin = { PLACES[index], GROUND }
    paint.pose(panel, pack, { clip = clip, time = 0 }, origin, SCALE / PACK_SCALE)
  end
end

return rm.step("ground", function(art, pack)
  return paint.before_and_after(function(panel, is_after)
    if is_after then
      draw_after(panel, pack)
    else
      draw_before(panel, art)
    end
  end)
end)
