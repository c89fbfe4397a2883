-- Meshes that fold over on themselves, or that are stretched far out of shape.

-- Of the figure's area. A fault in less art than this is hidden, or too small to see.
local LEAST_SHARE = 0.005

local KINDS = {
  {
    code = "flip",
    list = "flips",
    factor = 100,
    is_share = true,
    message = '%.0f%% of "%s" is folded over%s; bend it less, or spread its weights more widely',
  },
  {
    code = "stretch",
    list = "stretches",
    factor = 1,
    message = 'an edge is %.1f times its length in "%s"%s; see its weights, and this bone\'s keys',
  },
}

---For each slot, where it first passes the limit, and the worst that it gets.
---@return { first: integer, worst: table }[]
local function gather(kind, limit, measured)
  local by_slot, list = {}, {}
  for _, entry in ipairs(measured[kind.list] or {}) do
    local pixels = measured.parts[entry.slot][entry.frame + 1]
      * (kind.is_share and entry.value or 1)
    if entry.value > limit and pixels > LEAST_SHARE * measured.frames[entry.frame + 1].coverage then
      if not by_slot[entry.slot] then
        by_slot[entry.slot] = { first = entry.frame, worst = entry }
        table.insert(list, by_slot[entry.slot])
      elseif entry.value > by_slot[entry.slot].worst.value then
        by_slot[entry.slot].worst = entry
      end
    end
  end
  return list
end

---@type verify.Check
return function(subject, film, measured)
  for _, kind in ipairs(KINDS) do
    local limit = subject.settings[kind.code]
    for _, fault in ipairs(gather(kind, limit, measured)) do
      local worst = fault.worst
      local slot = film.take.rig.slots[worst.slot].name
      local when = worst.frame > fault.first and (" by frame %d"):format(worst.frame) or ""
      subject:report(fault.first + 1, {
        code = kind.code,
        message = kind.message:format(kind.factor * worst.value, slot, when),
        bone = worst.bone,
        value = worst.value,
        threshold = limit,
      })
    end
  end
end
