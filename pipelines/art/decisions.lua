-- What rigmill decided about a folder, as plain data: what it chose, what came second, by how
-- much, why, and the option that would choose otherwise. A close call is a warning; a clear one
-- is silent. Whoever decides owns the candidates and their scores; this owns how they are told.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local decisions = {}

---Scores are on one scale, where 1 is about what one sure sign is worth. A lead of less than this
---is a close call.
decisions.CLOSE = 0.25

---A message gives only the weightiest reasons.
local MOST_REASONS = 3

---@class art.Sign
---@field weight number for the candidate, or against it if negative
---@field reason string a few words that a user can check: "the last frame leads into the first"

---@class art.Candidate
---@field label string the answer in words, to follow "taken as": "cells of 48x48", "a loop"
---@field value? any plain data for whoever asked
---@field score number
---@field evidence? string[] what speaks for it
---@field option? string|string[] what a user sets to choose it: "cell=48x48"

---@class art.Question
---@field question string a short, stable name, and the code of its warning: "cell", "loop"
---@field subject string the file or clip, as the user knows it
---@field file? string|rigmill.File where a warning points
---@field clip? string
---@field close? number in place of decisions.CLOSE

---@class art.Decision: art.Question
---@field chosen art.Candidate
---@field runner_up? art.Candidate
---@field margin? number the lead of the chosen over the runner-up, if there is one
---@field is_close boolean
---@field is_of_series? boolean its file stands for many

---Adds up signs, and gives the reasons of those in favour, the weightiest first.
---@param signs art.Sign[]
---@return number score, string[] evidence
function decisions.weigh(signs)
  local score, in_favour = 0, {}
  for _, sign in ipairs(signs) do
    score = score + sign.weight
    if sign.weight > 0 then
      table.insert(in_favour, { score = sign.weight, reason = sign.reason })
    end
  end
  return score, lists.pluck(decisions.best(in_favour, #in_favour), "reason")
end

---A list of signs that grows by `signs:add(holds, weight, reason)`.
---@class art.Signs
---@field [integer] art.Sign
local Signs = {}
Signs.__index = Signs

---Signs with one reason are one sign.
---@param holds any the sign counts only if this is true; a number from 0 to 1 is how far it shows
---@param weight number
---@param reason string
---@return art.Signs
function Signs:add(holds, weight, reason)
  if not holds or holds == 0 then
    return self
  end
  weight = type(holds) == "number" and holds * weight or weight
  for index, sign in ipairs(self) do
    if sign.reason == reason then
      self[index] = { weight = sign.weight + weight, reason = reason }
      return self
    end
  end
  table.insert(self, { weight = weight, reason = reason })
  return self
end

---@param label string
---@param value any
---@param option? string
---@return art.Candidate
function Signs:candidate(label, value, option)
  local score, evidence = decisions.weigh(self)
  return { label = label, value = value, option = option, score = score, evidence = evidence }
end

---@param ... art.Sign[] lists of signs to start from
---@return art.Signs
function decisions.signs(...)
  local signs = setmetatable({}, Signs)
  for _, list in ipairs { ... } do
    for _, sign in ipairs(list) do
      signs:add(true, sign.weight, sign.reason)
    end
  end
  return signs
end

---The best few, best first; equals keep their order.
---@generic T: { score: number }
---@param candidates T[]
---@param count integer
---@return T[]
function decisions.best(candidates, count)
  local best = {}
  for _, candidate in ipairs(candidates) do
    local place = #best + 1
    while place > 1 and best[place - 1].score < candidate.score do
      place = place - 1
    end
    table.insert(best, place, candidate)
    best[count + 1] = nil
  end
  return best
end

---The two answers to a question of yes or no, whose margin is the sum of the signs. Their values
---are true and false, and a tie is a no.
---@param signs art.Sign[] for yes, or if negative for no
---@param yes { label: string, option: string|string[]|nil }
---@param no { label: string, option: string|string[]|nil }
---@return art.Candidate[]
function decisions.either(signs, yes, no)
  local candidates = {}
  for index, answer in ipairs { no, yes } do
    local own, side = {}, answer == yes and 1 or -1
    for _, sign in ipairs(signs) do
      table.insert(own, { weight = math.max(side * sign.weight, 0), reason = sign.reason })
    end
    local candidate = { label = answer.label, option = answer.option, value = answer == yes }
    candidate.score, candidate.evidence = decisions.weigh(own)
    candidates[index] = candidate
  end
  return candidates
end

---Where a measure lies between two marks: 0 at the first or beyond it, and 1 at the second.
---@param measure number
---@param from number
---@param to number
---@return number
function decisions.ramp(measure, from, to)
  return math.max(0, math.min((measure - from) / (to - from), 1))
end

---Chooses the candidate with the highest score; of equals, the first. Says nothing.
---@param question art.Question
---@param candidates art.Candidate[] at least one
---@return art.Decision
function decisions.choose(question, candidates)
  local chosen, runner_up = unpack(decisions.best(candidates, 2))
  local margin = runner_up and chosen.score - runner_up.score
  local file = question.file
  return {
    question = question.question,
    subject = question.subject,
    file = type(file) == "table" and file.path or file,
    clip = question.clip,
    chosen = chosen,
    runner_up = runner_up,
    margin = margin,
    is_close = margin ~= nil and margin < (question.close or decisions.CLOSE),
  }
end

---@param decision art.Decision
---@return string
function decisions.describe(decision)
  local chosen, runner_up = decision.chosen, decision.runner_up
  local text = "taken as " .. chosen.label
  if chosen.evidence and #chosen.evidence > 0 then
    local reasons = table.concat(chosen.evidence, "; ", 1, math.min(#chosen.evidence, MOST_REASONS))
    text = ("%s (%s)"):format(text, reasons)
  end
  if runner_up then
    local form = decision.is_close and "%s, but it may be %s" or "%s, rather than %s"
    text = form:format(text, runner_up.label)
  end
  return text
end

---The way to settle a warning that leaves the result as it is.
---@param option? string|string[] with none, the warning is accepted
---@return rigmill.Settlement
function decisions.keeping(option)
  return { option = option, lead = "to keep it", is_kept = true }
end

---The host turns each into a `rigmill set` command. A guess that no option states is accepted; so is
---one about a series, since an option for all files would reach the sheets beside it too.
---@param decision art.Decision
---@return rigmill.Settlement[]
local function settlements(decision)
  local is_general = decision.is_of_series
  local ways = { decisions.keeping(not is_general and decision.chosen.option or nil) }
  if decision.runner_up and decision.runner_up.option then
    table.insert(
      ways,
      1,
      { option = decision.runner_up.option, lead = "for that", is_general = is_general }
    )
  end
  return ways
end

---Puts a decision on record, in a plan or in a step. Record only those that the result rests on.
---@param decision art.Decision
function decisions.record(decision)
  local function told(candidate)
    return candidate
      and { label = candidate.label, evidence = candidate.evidence, option = candidate.option }
  end
  rm.decision {
    question = decision.question,
    subject = decision.subject,
    message = decisions.describe(decision),
    file = decision.file,
    clip = decision.clip,
    chosen = told(decision.chosen),
    runner_up = told(decision.runner_up),
    margin = decision.margin,
    is_close = decision.is_close,
    settle = settlements(decision),
  }
  if decision.is_close then
    rm.finding {
      code = decision.question,
      file = decision.file,
      clip = decision.clip,
      message = decisions.describe(decision),
      settle = settlements(decision),
    }
  end
end

---Chooses and records.
---@param question art.Question
---@param candidates art.Candidate[] at least one
---@return art.Candidate chosen
function decisions.make(question, candidates)
  local decision = decisions.choose(question, candidates)
  decisions.record(decision)
  return decision.chosen
end

return decisions
