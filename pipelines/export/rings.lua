-- Reads a pack's blend rings as the runtime takes them. One that it would not play is left out.
local DEFAULT_RATE_CAP = 1.8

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
  for _, row in ipairs(rig.optional.ring or {}) do
    if row.spokes > 0 and row.cycle > 0 then
      table.insert(rings, {
        name = row.name or "",
        cycle = row.cycle,
        rate_cap = row.rate_cap > 0 and row.rate_cap or DEFAULT_RATE_CAP,
        warp = row.warp ~= 0,
        spokes = { unpack(rig.optional.spoke, taken + 1, taken + row.spokes) },
      })
    end
    taken = taken + row.spokes
  end
  return rings
end
