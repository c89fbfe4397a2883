-- A test figure that stands on a point: head, torso and two legs, each with marks to register by.
-- At size 1 it is 100 high and counts as pixel art; at a fractional size above 2 it does not.
local png = require "tests.support.png"

-- Left, top, width and height from the point between the feet, and then the colour.
local BODY = {
  { -13, -100, 27, 29, 240, 200, 160 },
  { -13, -100, 27, 9, 110, 50, 20 },
  { -13, -91, 7, 13, 110, 50, 20 },
  { 5, -87, 5, 5, 20, 20, 90 },
  { 3, -77, 9, 2, 200, 40, 40 },
  { -11, -71, 22, 36, 40, 120, 200 },
  { 2, -66, 5, 18, 250, 250, 250 },
  { -11, -42, 22, 4, 90, 60, 20 },
}

local function legs(apart, lift)
  return {
    { -apart - 7, -35, 7, 35, 30, 90, 40 },
    { apart, -35, 7, 35 - lift, 30, 90, 40 },
  }
end

-- pose: canvas = { w, h }, at = { x, y }, and optionally size, apart and lift (of the legs), drop (of
-- the body), mirrored, lying, legless, and under and over: more rectangles, which may have an alpha.
return function(pose)
  local picture, size = png.picture(unpack(pose.canvas)), pose.size or 1
  local function draw(rectangles, drop)
    for _, rectangle in ipairs(rectangles or {}) do
      local x, y, width, height = unpack(rectangle)
      y = y + drop
      if pose.lying then
        x, y, width, height = -y - height - 50, x - 14, height, width
      end
      x = pose.mirrored and -x - width or x
      local left, top = math.floor(x * size + 0.5), math.floor(y * size + 0.5)
      local right, bottom =
        math.floor((x + width) * size + 0.5), math.floor((y + height) * size + 0.5)
      picture:fill(
        pose.at[1] + left,
        pose.at[2] + top,
        right - left,
        bottom - top,
        unpack(rectangle, 5)
      )
    end
  end
  draw(pose.under, 0)
  draw(not pose.legless and legs(pose.apart or 3, pose.lift or 0), 0)
  draw(BODY, pose.drop or 0)
  draw(pose.over, 0)
  return picture:encode()
end
