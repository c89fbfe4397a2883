-- Counts weighted votes for places along a line. The votes near a place add up to the logarithm of
-- its odds, so the count also says how likely it is that the winner is right.
local lists = require "pipelines.base.lists"
local placement = require "pipelines.sprites.placement"

local ballot = {}

local SPREAD = 0.05 -- this far from a vote, as a share of the height, half of it is left
local MARGIN = 4 -- spreads beyond the outermost votes, where none counts any longer
local PLACES_PER_SPREAD, MOST_PLACES = 10, 1000

---@alias sprites.Vote { x: number, weight: number, words: string }

---@class sprites.Verdict
---@field at number
---@field evidence string
---@field confidence number

local function backing(vote, x, spread)
  return vote.weight / (1 + ((vote.x - x) / spread) ^ 2)
end

---@param votes sprites.Vote[]
---@return { x: number, odds: number }[]
local function count(votes, spread)
  local from, to, places = math.huge, -math.huge, {}
  for _, vote in ipairs(votes) do
    from, to = math.min(from, vote.x - MARGIN * spread), math.max(to, vote.x + MARGIN * spread)
  end
  for x = from, to, math.max(spread / PLACES_PER_SPREAD, (to - from) / MOST_PLACES) do
    local total = 0
    for _, vote in ipairs(votes) do
      total = total + backing(vote, x, spread)
    end
    table.insert(places, { x = x, odds = math.exp(total) })
  end
  return places
end

local function best_of(list, value_of)
  local best = list[1]
  for _, item in ipairs(list) do
    if value_of(item) > value_of(best) then
      best = item
    end
  end
  return best
end

---The peak of the odds is pulled a little by every vote, and the median is that of one exact vote.
---@param votes sprites.Vote[]
local function median_near(votes, x, spread)
  local sorted, total = lists.append({}, votes), 0
  table.sort(sorted, function(left, right)
    return left.x < right.x
  end)
  for _, vote in ipairs(sorted) do
    total = total + backing(vote, x, spread)
  end
  local below = 0
  for _, vote in ipairs(sorted) do
    below = below + backing(vote, x, spread)
    if below >= total / 2 then
      return vote.x
    end
  end
  return x
end

---The share of the odds that lies too near a place for the difference to be seen.
local function chance_of(x, places, height)
  local reach, near, all = placement.tolerance(height).side, 0, 0
  for _, place in ipairs(places) do
    all = all + place.odds
    if math.abs(place.x - x) <= reach then
      near = near + place.odds
    end
  end
  return near / all
end

---@param votes sprites.Vote[]
---@param height number the character's
---@param choice? number a place that is already chosen, and only needs its confidence
---@return sprites.Verdict
function ballot.elect(votes, height, choice)
  local spread = SPREAD * height
  local places = count(votes, spread)
  local peak = best_of(places, function(place)
    return place.odds
  end)
  local x = choice or median_near(votes, peak.x, spread)
  local strongest = best_of(votes, function(vote)
    return backing(vote, x, spread)
  end)
  return { at = x, evidence = strongest.words, confidence = chance_of(x, places, height) }
end

return ballot
