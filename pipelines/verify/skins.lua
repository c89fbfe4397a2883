-- Skins share their clips, so a fault of a clip would be found once in each. This tells it once.
local rm = require "rigmill"

local skins = {}

---Tells a finding, with the skin that it was found in.
---@param finding rigmill.Finding
---@param others? integer how many more skins have it
function skins.tell(finding, others)
  if finding.skin then
    local more = (others or 0) > 0 and (" and %d more"):format(others) or ""
    finding.message = ('in skin "%s"%s, %s'):format(finding.skin, more, finding.message)
  end
  rm.finding(finding)
end

---What is the same in every skin: the figures in a message are not, but the part that it quotes is.
local function kind_of(finding)
  local part = finding.message:match '".*"' or ""
  local words =
    { finding.code, finding.severity or "", finding.variant or "", finding.bone or "", part }
  return table.concat(words, "\0")
end

---Is given, for one clip, what verify.take gave for each skin and variant.
---@type fun(checked: (rigmill.Future|verify.Measures)[])
skins.tell_once = rm.step("verify.skins", function(checked)
  local by_kind, faults = {}, {}
  for _, take in ipairs(checked) do
    local earlier = {}
    for _, finding in ipairs(take.findings or {}) do
      local kind = kind_of(finding)
      earlier[kind] = (earlier[kind] or 0) + 1
      local key = kind .. "\0" .. earlier[kind]
      if by_kind[key] then
        by_kind[key].others = by_kind[key].others + 1
      else
        by_kind[key] = { finding = finding, others = 0 }
        table.insert(faults, by_kind[key])
      end
    end
  end
  for _, fault in ipairs(faults) do
    skins.tell(fault.finding, fault.others)
  end
end, "Tells each fault of a clip once, however many skins have it.") --[[@as function]]

return skins
