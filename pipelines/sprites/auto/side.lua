-- Where a clip stands, sideways: each part of the body that is found again votes for a place.
local ballot = require "pipelines.sprites.auto.ballot"

local side = {}

---@class sprites.Voter
---@field part string of a sprites.Match
---@field weight number
---@field words string
---@field if_found? boolean it counts only as far as the part is found again
---@field throughout? boolean all frames count alike, and not by their likeness to the reference

-- The weights were fitted to the worked characters of tests/corpus/alignment, and
-- rounded. Score any change there.

---An action is played on the spot, so its feet say most.
---@type sprites.Voter[]
local IN_ACTION = {
  { part = "feet", weight = 4, if_found = true, words = "planted feet" },
  { part = "feet", weight = 3, throughout = true, words = "feet" },
  { part = "left", weight = 5, if_found = true, throughout = true, words = "planted foot" },
  { part = "right", weight = 5, if_found = true, throughout = true, words = "planted foot" },
  { part = "footing", weight = 6, words = "middle of the feet" },
  { part = "hips", weight = 4, if_found = true, words = "hips" },
  { part = "weight", weight = 3, throughout = true, words = "middle of the body" },
}

---In a cycle no foot stays. The head leans ahead and the legs trail, and the place is between them.
---@type sprites.Voter[]
local IN_CYCLE = {
  { part = "middle", weight = 5, words = "middle of the feet" },
  { part = "balance", weight = 4, words = "middle of the legs" },
  { part = "hips", weight = 4, words = "hips" },
  { part = "body", weight = 4, if_found = true, words = "body" },
  { part = "weight", weight = 2, words = "middle of the body" },
}

local FIRST_FRAME = 3 -- an action begins where the idle stands, so that frame counts as this many
local PLANTED = 0.7 -- the share of both feet that is found when neither has moved
local NOT_ZERO = 1e-9 -- so that frames with no likeness at all still share the vote

---@return number[] by match; they add up to 1
local function shares_by_likeness(matches, first_frame)
  local shares, total = {}, 0
  for index, match in ipairs(matches) do
    shares[index] = (match.likeness ^ 2 + NOT_ZERO) * (index == 1 and first_frame or 1)
    total = total + shares[index]
  end
  for index, share in ipairs(shares) do
    shares[index] = share / total
  end
  return shares
end

---@param voters sprites.Voter[]
---@param matches sprites.Match[]
---@return sprites.Vote[]
local function votes_of(voters, matches, first_frame)
  local shares, votes = shares_by_likeness(matches, first_frame), {}
  for index, match in ipairs(matches) do
    for _, voter in ipairs(voters) do
      local sighting = match[voter.part]
      local weight = voter.weight * (voter.throughout and 1 / #matches or shares[index])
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

---Two planted feet settle it, and the vote then only says how sure that is.
---@param matches sprites.Match[] from the first frame to the last
---@param height number the character's, at this clip's size
---@return sprites.Verdict
function side.of_action(matches, height)
  local planted = find_planted(matches)
  local votes = votes_of(IN_ACTION, matches, FIRST_FRAME)
  local verdict = ballot.elect(votes, height, planted and planted.feet.x)
  if planted then
    verdict.evidence = ("planted feet in frame %d"):format(planted.pose.index - 1)
  end
  return verdict
end

---@param matches sprites.Match[]
---@param height number
---@return sprites.Verdict
function side.of_cycle(matches, height)
  local verdict = ballot.elect(votes_of(IN_CYCLE, matches, 1), height)
  verdict.evidence = "body over the cycle"
  return verdict
end

return side
