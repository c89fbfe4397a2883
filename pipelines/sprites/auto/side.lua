-- Where a clip stands, sideways: parts of the body each vote for a place, in a few of its frames.
-- The weights were chosen on tests/corpus/alignment, so score any change there.
local ballot = require "pipelines.sprites.auto.ballot"
local compare = require "pipelines.sprites.auto.compare"
local lists = require "pipelines.base.lists"
local placement = require "pipelines.sprites.placement"

local side = {}

---@class sprites.Voter
---@field part string of a sprites.Match
---@field weight number
---@field words string
---@field if_found? boolean it counts only as far as the part is found again

local FOUND, MIDDLE = 12, 4 -- the weights of a part that is found whole, and of a mere middle

---An action is played on the spot, so what is not redrawn has not moved.
---@type sprites.Voter[]
local IN_ACTION = {
  { part = "feet", weight = FOUND, if_found = true, words = "feet" },
  { part = "left", weight = FOUND, if_found = true, words = "planted foot" },
  { part = "right", weight = FOUND, if_found = true, words = "planted foot" },
  { part = "hips", weight = FOUND, if_found = true, words = "hips" },
  { part = "footing", weight = MIDDLE, words = "middle of the feet" },
}

---In a cycle no foot stays. The head leans ahead and the legs trail, and the place is between them.
---@type sprites.Voter[]
local IN_CYCLE = {
  { part = "balance", weight = MIDDLE, words = "middle of the legs" },
  { part = "middle", weight = MIDDLE, words = "middle of the feet" },
  { part = "hips", weight = MIDDLE, words = "hips" },
  { part = "hips", weight = FOUND, if_found = true, words = "hips" },
  { part = "body", weight = FOUND, if_found = true, words = "body" },
}

---Off its feet a body turns about its centre of weight, and where the feet are says nothing.
---@type sprites.Voter[]
local OFF_THE_FEET = {
  { part = "weight", weight = 2 * MIDDLE, words = "centre of weight" },
  { part = "hips", weight = FOUND, if_found = true, words = "hips" },
  { part = "body", weight = FOUND, if_found = true, words = "body" },
}

local FIRST_FRAME = 3 -- an action begins where the idle stands, so that frame counts as this many
local PLANTED = 0.7 -- the share of both feet that is found when neither has moved

-- What is left of the logarithm of the count's odds, what likeness adds to that, and the likeness
-- that adds nothing. With these, about 4 in 100 right clips are warned of.
local MODESTY, TRUST, MIDDLING = 1 / 3, 3, 0.49

---@param voters sprites.Voter[]
---@param matches sprites.Match[]
---@param first_frame number how many frames the first counts as
---@return sprites.Vote[]
local function votes_of(voters, matches, first_frame)
  local votes, frames = {}, #matches - 1 + first_frame
  for index, match in ipairs(matches) do
    for _, voter in ipairs(voters) do
      local sighting = match[voter.part]
      local weight = voter.weight * (index == 1 and first_frame or 1) / frames
      table.insert(votes, {
        x = sighting.x,
        weight = voter.if_found and weight * sighting.share ^ 2 or weight,
        words = ("%s in frame %d"):format(voter.words, match.pose.index - 1),
      })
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

---Two feet that are both found whole have been moved without being redrawn, and neither is the more
---likely to have stayed.
---@param match sprites.Match
local function join_spread_feet(match)
  local left, right = match.left, match.right
  if math.min(left.share, right.share) >= compare.SAME_PART then
    left.x = (left.x + right.x) / 2
    right.x = left.x
  end
end

---Frames repeat each other's errors, so the count is too sure of itself, and the more so if even the
---best of them is little like the reference.
---@param matches sprites.Match[]
---@param choice? number a place that is already chosen
---@return sprites.Verdict
local function elect(votes, matches, height, choice)
  local verdict = ballot.elect(votes, height, choice)
  local likeness = math.max(unpack(lists.pluck(matches, "likeness")))
  local backing = verdict.confidence ^ MODESTY * math.exp(TRUST * (likeness - MIDDLING))
  verdict.confidence = backing / (backing + (1 - verdict.confidence) ^ MODESTY)
  return verdict
end

---Whether a foot and the hips are both the reference's, and put the clip in different places.
---@param match sprites.Match
local function is_torn(match, height)
  local foot = match.left.share > match.right.share and match.left or match.right
  return math.min(foot.share, match.hips.share) >= compare.SAME_PART
    and math.abs(foot.x - match.hips.x) > 2 * placement.tolerance(height).side
end

---Two planted feet settle it, and the vote then only says how sure that is.
---@param matches sprites.Match[] from the first frame to the last
---@param height number the character's, at this clip's size
---@return sprites.Verdict
function side.of_action(matches, height)
  for _, match in ipairs(matches) do
    join_spread_feet(match)
  end
  local planted = find_planted(matches)
  local votes = votes_of(IN_ACTION, matches, FIRST_FRAME)
  local verdict = elect(votes, matches, height, planted and planted.feet.x)
  if planted and planted ~= matches[1] and verdict.confidence < placement.LOW_CONFIDENCE then
    local counted = elect(votes, matches, height) -- the feet may have come together after a step
    verdict.at, verdict.evidence = counted.at, counted.evidence
  elseif planted then
    verdict.evidence = ("planted feet in frame %d"):format(planted.pose.index - 1)
  elseif is_torn(matches[1], height) then
    verdict.confidence = math.min(verdict.confidence, placement.DOUBTFUL)
  end
  return verdict
end

---@param matches sprites.Match[]
---@param height number
---@return sprites.Verdict
function side.of_cycle(matches, height)
  local verdict = elect(votes_of(IN_CYCLE, matches, 1), matches, height)
  verdict.evidence = "body over the cycle"
  return verdict
end

---No likeness is to be expected of a figure that flies or tumbles, so the count alone is believed.
---@param matches sprites.Match[]
---@param height number
---@return sprites.Verdict
function side.off_the_feet(matches, height)
  local verdict = ballot.elect(votes_of(OFF_THE_FEET, matches, 1), height)
  verdict.evidence = "centre of weight"
  return verdict
end

return side
