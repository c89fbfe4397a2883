-- Remembers which clips of a rig file are starter clips, and what they were told of the figure. A
-- motion file replaces such a clip, and need not guess at bones that the rig file has named.
local starters = {}

---Bones by their names.
---@class motion.Stated
---@field plan? string
---@field view? string
---@field facing? string
---@field head? string
---@field neck? number
---@field pixel? number
---@field arms motion.Chain[]
---@field legs motion.Chain[]

local stated_in = setmetatable({}, { __mode = "k" })

---As pipelines.rig.moves lists them.
local function listed(limbs)
  local chains = {}
  for index, limb in ipairs(limbs) do
    chains[index] = { upper = limb[1], lower = limb[3] and limb[2], last = limb[3] or limb[2] }
    chains[index].give, chains[index].side, chains[index].sole = limb.give, limb.side, limb.sole
  end
  return chains
end

---As pipelines.rig.biped does.
local function paired(uppers, lowers, lasts)
  local chains = {}
  for index, upper in ipairs(uppers or {}) do
    chains[index] = { upper = upper, lower = (lowers or {})[index], last = (lasts or {})[index] }
  end
  return chains
end

---@param clip table as in a rig file
---@param roles table what `moves` or `biped` was given
function starters.note(clip, roles)
  local stated = { plan = roles.plan, head = roles.head, neck = roles.neck, pixel = roles.pixel }
  if roles.arms or roles.legs then
    stated.view, stated.facing = roles.view or "side", roles.facing or "right"
    stated.arms, stated.legs = listed(roles.arms or {}), listed(roles.legs or {})
  else
    stated.view = roles.facing == "front" and "front" or nil
    stated.facing = roles.facing == "left" and "left" or "right"
    stated.arms = paired(roles.arm, roles.forearm, roles.hand)
    stated.legs = paired(roles.thigh, roles.shin, roles.foot)
  end
  stated_in[clip] = stated
end

---@param clip table as in a rig file
---@return motion.Stated? stated none if the clip is the user's own
function starters.stated_in(clip)
  return stated_in[clip]
end

return starters
