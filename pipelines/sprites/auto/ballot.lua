-- Counts weighted votes for places along a line. The confidence in the winner is how far it is ahead
-- of the next best place.
local ballot = {}

local RIVALRY = 2.5 -- how much a tie counts against the winner. A weak rival counts for far less.
local ABSTAINING = 0.35 -- weight that backs no place, so that a few weak votes are not a sure thing
local REACH, LEAST_REACH = 0.1, 2 -- of a vote: as a share of the height, and in pixels

---@alias sprites.Vote { x: number, weight: number, words: string }

---@class sprites.Verdict
---@field at number
---@field evidence string
---@field confidence number

---How far apart two places must be to be rivals.
---@param height number the character's
---@return number
function ballot.reach(height)
  return math.max(REACH * height, LEAST_REACH)
end

---How much a vote backs a place: in full at its own, and not at all from `reach` away.
local function backing(vote, x, reach)
  return vote.weight * math.max(1 - ((vote.x - x) / reach) ^ 2, 0) ^ 2
end

---The mean of the votes that back a place, their weight, and the words of the strongest.
---@param votes sprites.Vote[]
---@return sprites.Vote
local function count_for(votes, x, reach)
  local sum, total, strongest, words = 0, 0, 0, ""
  for _, vote in ipairs(votes) do
    local weight = backing(vote, x, reach)
    sum, total = sum + weight * vote.x, total + weight
    if weight > strongest then
      strongest, words = weight, vote.words
    end
  end
  return { x = sum / total, weight = total, words = words }
end

---The best backed place, or the best that is out of reach of another.
---@param votes sprites.Vote[]
---@param apart_from? number
---@return sprites.Vote
local function best_backed(votes, reach, apart_from)
  local best = { x = 0, weight = 0, words = "" }
  for _, vote in ipairs(votes) do
    if not apart_from or math.abs(vote.x - apart_from) > reach then
      local count = count_for(votes, vote.x, reach)
      best = count.weight > best.weight and count or best
    end
  end
  return best
end

---@param votes sprites.Vote[]
---@param height number the character's
---@param choice? number a place that is already chosen, and only needs its confidence
---@return sprites.Verdict
function ballot.elect(votes, height, choice)
  local reach = ballot.reach(height)
  local winner = choice and count_for(votes, choice, reach) or best_backed(votes, reach)
  local rival = best_backed(votes, reach, choice or winner.x)
  local closeness = rival.weight < winner.weight and rival.weight / winner.weight or 1
  local against = RIVALRY * closeness * rival.weight + ABSTAINING
  local confidence = winner.weight / (winner.weight + against)
  return { at = choice or winner.x, evidence = winner.words, confidence = confidence }
end

return ballot
