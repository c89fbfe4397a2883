-- GIF and WebP are made to look right in a browser, so they are timed as browsers time them.
local browsers = {}

local TOO_SHORT, INSTEAD = 0.01, 0.1 -- seconds

---@param reel art.Reel changed in place
---@return art.Reel
function browsers.retime(reel)
  for _, frame in ipairs(reel.frames) do
    if frame.duration and frame.duration <= TOO_SHORT then
      frame.duration = INSTEAD
    end
  end
  return reel
end

return browsers
