-- One-pixel details that the sampler loses. The cause is the same in every clip and skin, so each
-- slot gets one finding, at the first take that shows it.
local Subject = require "pipelines.verify.subject"

local details = {}

local FRAMES_LISTED = 12

---What one slot loses in one take.
---@class verify.Loss
---@field slot pack.Slot
---@field names table the clip, variant and skin
---@field frames integer[] from 0
---@field most integer pixels in one frame

---In a step.
---@param subject verify.Subject
---@param slots pack.Slot[]
---@param lost { frame: integer, slot: integer, count: integer }[]
---@return verify.Loss[]
function details.losses(subject, slots, lost)
  local losses, by_slot = {}, {}
  for _, entry in ipairs(lost) do
    local loss = by_slot[entry.slot]
    if not loss then
      loss = { slot = slots[entry.slot], names = subject.names, frames = {}, most = 0 }
      by_slot[entry.slot] = loss
      table.insert(losses, loss)
    end
    table.insert(loss.frames, entry.frame)
    loss.most = math.max(loss.most, entry.count)
  end
  return losses
end

---@param losses verify.Loss[] of one slot
local function report_slot(losses, settings)
  local first, most = losses[1], 0
  for _, loss in ipairs(losses) do
    most = math.max(most, loss.most)
  end
  local listed = table.concat(first.frames, ", ", 1, math.min(#first.frames, FRAMES_LISTED))
    .. (#first.frames > FRAMES_LISTED and "..." or "")
    .. (#losses > 1 and (", and in %d more of its takes"):format(#losses - 1) or "")
  local MESSAGE = 'one-pixel details of "%s" blink out in frames %s; thicken them, or bake with '
    .. "rotsprite"
  Subject({ frames = {}, names = first.names, settings = settings }):report(first.frames[1] + 1, {
    code = "coverage",
    message = MESSAGE:format(first.slot.name, listed),
    bone = first.slot.bone,
    value = most,
    threshold = 0,
  })
end

---In a plan.
---@param results { losses: verify.Loss[]? }[] one for each take
---@param settings verify.Settings
function details.report(results, settings)
  local by_slot = {}
  for _, result in ipairs(results) do
    for _, loss in ipairs(result.losses or {}) do
      by_slot[loss.slot.name] = by_slot[loss.slot.name] or {}
      table.insert(by_slot[loss.slot.name], loss)
    end
  end
  for _, losses in pairs(by_slot) do
    report_slot(losses, settings)
  end
end

return details
