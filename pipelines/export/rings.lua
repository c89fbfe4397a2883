-- Reads a pack's blend rings.
---@class export.Ring
---@field name string
---@field cycle number seconds
---@field rate_cap number
---@field warp boolean
---@field spokes { clip: string, heading: number, speed: number, offset: number }[]

---@param rig pack.Rig
---@return export.Ring[]
return function(rig)
  local rings, taken = {}, 0
  for index, row in ipairs(rig.optional.ring or {}) do
    local ring = { name = row.name or "", cycle = row.cycle, rate_cap = row.rate_cap }
    ring.warp, ring.spokes =
      row.warp ~= 0, { unpack(rig.optional.spoke, taken + 1, taken + row.spokes) }
    rings[index], taken = ring, taken + row.spokes
  end
  return rings
end
