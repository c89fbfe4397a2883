-- Tells effects from the figure. A flash, a spark or the shards of a burst come, go and leap about
-- on purpose, so most checks leave them out.
local effects = {}

---The count of a slot's pixels, in a frame that does not draw it.
effects.NOT_DRAWN = -1

local IS_LIGHT = { additive = true, screen = true }

---@param slot pack.Slot
---@return boolean
function effects.shows_at_rest(slot)
  return slot.look ~= nil and (slot.colour and slot.colour[4] or 1) > 0
end

---@param visible integer[] a slot's pixels, by frame
---@return boolean
function effects.comes_and_goes(visible)
  for _, count in ipairs(visible) do
    if count == effects.NOT_DRAWN then
      return true
    end
  end
  return false
end

---By slot, whether it is an effect in a take: it adds light, or it is absent at rest and shows for
---only a part of the clip.
---@param slots pack.Slot[]
---@param counts integer[][] visible pixels, by slot and frame
---@return boolean[]
function effects.find(slots, counts)
  local found = {}
  for index, slot in ipairs(slots) do
    local is_passing = not effects.shows_at_rest(slot) and effects.comes_and_goes(counts[index])
    found[index] = IS_LIGHT[slot.blend] or is_passing
  end
  return found
end

---@param slots pack.Slot[]
---@param counts integer[][]
---@return integer[] pixels that effects show, by frame
function effects.pixels(slots, counts)
  local pixels = {}
  for index, is_effect in ipairs(effects.find(slots, counts)) do
    for frame, count in ipairs(counts[index]) do
      pixels[frame] = (pixels[frame] or 0) + (is_effect and math.max(count, 0) or 0)
    end
  end
  return pixels
end

return effects
