-- Tells a mask that is coded by colour from a silhouette, and finds each part's colour in it.
local swatches = {}

local SAMPLES = 16 -- along each bone
local LEAST_SPREAD = 48 -- between the channels; below it, a scan's grey is not a colour
local SOLID = 128

---@return string? colour none for black, white, grey and transparency
local function colour_at(mask, x, y)
  local red, green, blue, alpha = mask:get(math.floor(x), math.floor(y))
  local spread = math.max(red, green, blue) - math.min(red, green, blue)
  return alpha >= SOLID and spread >= LEAST_SPREAD and ("#%02x%02x%02x"):format(red, green, blue)
    or nil
end

---@return table<string, number> by colour, the share of a part's bones that lies on it
local function shares_of(mask, part)
  local shares, ends = {}, part.bones
  for index = 1, #ends, 2 do
    local from, to = ends[index], ends[index + 1]
    for sample = 0.5, SAMPLES do
      local along = sample / SAMPLES
      local x, y = from[1] + (to[1] - from[1]) * along, from[2] + (to[2] - from[2]) * along
      local colour = colour_at(mask, x, y)
      if colour then
        shares[colour] = (shares[colour] or 0) + 2 / (#ends * SAMPLES)
      end
    end
  end
  return shares
end

---A colour goes to the part whose bones lie on it the most, if that is over half their length.
---@param mask rigmill.Image
---@param parts cut.Part[]
---@return table<string, string> by the name of a part; empty for a silhouette
function swatches.find(mask, parts)
  local winners, colours = {}, {}
  for _, part in ipairs(parts) do
    for colour, share in pairs(shares_of(mask, part)) do
      if share > (winners[colour] and winners[colour].share or 0.5) then
        winners[colour] = { name = part.name, share = share }
      end
    end
  end
  for colour, winner in pairs(winners) do
    colours[winner.name] = colour
  end
  return colours
end

return swatches
