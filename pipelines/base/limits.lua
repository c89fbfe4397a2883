-- The largest image, as rigmill_plugin.h states it. The host refuses a larger one too, but it
-- cannot say what the image was for, nor which option made it so.
local limits = { IMAGE_SIDE = 32768, IMAGE_PIXELS = 2 ^ 27 }

---@param width number
---@param height number
---@return string? words "past the limit of...", if no image can have this size
function limits.excess(width, height)
  if math.max(width, height) <= limits.IMAGE_SIDE and width * height <= limits.IMAGE_PIXELS then
    return nil
  end
  local WORDS = "past the limit of %d pixels a side and %d in all"
  return WORDS:format(limits.IMAGE_SIDE, limits.IMAGE_PIXELS)
end

return limits
