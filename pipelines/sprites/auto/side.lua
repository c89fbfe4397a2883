-- Where a clip stands, sideways: each part of the body that is found again votes for a place.
local ballot = require "pipelines.sprites.auto.ballot"
local lists = require "pipelines.base.lists"

local side = { CHANCE = 0.15 } -- the share of a figure that is found in any other of its colours

---A part's vote is `weight * share ^ power`. Feet that are found again stand where they stood, but
---any leg is somewhat like a foot, so only a close likeness counts. A head leans, and counts for
---little. The last two need no likeness, and decide when nothing is recognised.
local VOTERS = {
  feet = { weight = 4, power = 4, words = "planted feet" },
  foot = { weight = 1, power = 6, words = "planted foot" },
  hips = { weight = 1.5, power = 2, words = "hips" },
  body = { weight = 0.5, power = 2, words = "body" },
  middle = { weight = 0.2, power = 0, words = "middle of the feet" },
  balance = { weight = 0.2, power = 0, words = "middle of the legs" },
}

local IN_ACTION = { "feet", "hips", "body", "middle", "balance" }
local IN_CYCLE = { "hips", "body", "middle", "balance" }

-- An action begins where the idle stands and often ends there. In between it may be anywhere,
-- and more so once it has fallen to less than this share of its height.
local FRAME_WEIGHT = { first = 1, last = 0.5, between = 0.25, fallen = 0.25 }
local FALLEN = 0.7

local PLANTED = 0.7 -- the share of both feet that is found when neither has moved

---@return number[] by match; they add up to 1
local function weights_of(matches, height)
  local weights, total = { FRAME_WEIGHT.first }, FRAME_WEIGHT.first
  for index = 2, #matches do
    local pose = matches[index].pose
    weights[index] = index == #matches and FRAME_WEIGHT.last or FRAME_WEIGHT.between
    if pose.sole - pose.head < FALLEN * height then
      weights[index] = weights[index] * FRAME_WEIGHT.fallen
    end
    total = total + weights[index]
  end
  for index, weight in ipairs(weights) do
    weights[index] = weight / total
  end
  return weights
end

---@param sighting { x: number, share: number }
---@return sprites.Vote
local function vote_of(voter, sighting)
  return {
    x = sighting.x,
    weight = voter.weight * sighting.share ^ voter.power,
    words = voter.words,
  }
end

---In a lunge one foot stays as it was. As far as both are found, though, either may have stepped, and
---they vote for the place between them.
---@param match sprites.Match
---@return sprites.Vote[]
local function votes_in(match)
  local better, worse = vote_of(VOTERS.foot, match.left), vote_of(VOTERS.foot, match.right)
  if worse.weight > better.weight then
    better, worse = worse, better
  end
  local votes = {
    { x = better.x, weight = better.weight - worse.weight, words = better.words },
    { x = (better.x + worse.x) / 2, weight = worse.weight, words = VOTERS.middle.words },
  }
  for _, part in ipairs(IN_ACTION) do
    table.insert(votes, vote_of(VOTERS[part], match[part]))
  end
  return votes
end

---@return sprites.Vote[]
local function votes_of_action(matches, height)
  local weights, votes = weights_of(matches, height), {}
  for index, match in ipairs(matches) do
    for _, vote in ipairs(votes_in(match)) do
      vote.weight = vote.weight * weights[index]
      vote.words = ("%s in frame %d"):format(vote.words, match.pose.index - 1)
      table.insert(votes, vote)
    end
  end
  return votes
end

---The frame in which both feet are as the reference's: the first, else the last, else any.
---@return sprites.Match?
local function find_planted(matches)
  for _, match in ipairs { matches[1], matches[#matches], unpack(matches, 2) } do
    if match.feet.share >= PLANTED then
      return match
    end
  end
end

---Two planted feet settle it. Else the vote says roughly where the clip stands, but it is blurred by
---frames that have moved a little; the parts of the frame that is nearest the reference say exactly.
---@param matches sprites.Match[] from the first frame to the last
---@param nearest sprites.Match
---@param height number the character's, at this clip's size
---@return sprites.Verdict
function side.of_action(matches, nearest, height)
  local votes, planted = votes_of_action(matches, height), find_planted(matches)
  if planted then
    local verdict = ballot.elect(votes, height, planted.feet.x)
    verdict.evidence = ("%s in frame %d"):format(VOTERS.feet.words, planted.pose.index - 1)
    return verdict
  end
  local verdict, places = ballot.elect(votes, height), {}
  for index, part in ipairs(IN_ACTION) do
    places[index] = nearest[part].x
  end
  local exact = lists.median(places)
  verdict.at = math.abs(exact - verdict.at) < ballot.reach(height) and exact or verdict.at
  return verdict
end

---A cycle swings about its place, and its feet slide, so each other part votes once, for the middle
---of its swing. The head leans ahead and the legs trail, so the place between them is taken.
---@param matches sprites.Match[]
---@param height number
---@param middle number where the feet of all its frames put it, on average
---@return sprites.Verdict
function side.of_cycle(matches, height, middle)
  local votes, swings = {}, {}
  for index, part in ipairs(IN_CYCLE) do
    local sightings = lists.pluck(matches, part)
    local x = part == "middle" and middle or lists.median(lists.pluck(sightings, "x"))
    swings[part] = { x = x, share = lists.mean_of(sightings, "share") }
    votes[index] = vote_of(VOTERS[part], swings[part])
  end
  if swings.body.share < side.CHANCE then
    return ballot.elect(votes, height)
  end
  local verdict = ballot.elect(votes, height, lists.median { swings.body.x, swings.hips.x, middle })
  verdict.evidence = "body over the cycle"
  return verdict
end

return side
