-- Puts clips onto a character from another file. Keys go over as they are between two exports of
-- one skeleton; between any others, the motion is worked out anew. docs/retargeting.md is its manual.
local Tree = require "pipelines.humanoid.tree"
local find_drives = require "pipelines.locomotion.drives"
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"
local namesakes = require "pipelines.locomotion.namesakes"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"

local retarget = {}

---How the clips of one file go onto the character.
---@class locomotion.Link
---@field matches (integer|false)[] for each bone, the one that takes its keys
---@field drives? locomotion.Drive[] none if the keys go over as they are

local SAME_PLACE = 0.01 -- of a bone's length
local SAME_DIRECTION = 1 -- degrees
local SAME_TURN = 0.9999 -- the cosine of half the angle
local UPRIGHT = 60 -- degrees between the trunk and the legs

local function is_humanoid(body)
  return #humanoid.missing(body.roles) == 0
end

local function has_legs_of(body, matches)
  return matches[body.hips] and matches[body.left.ankle] and matches[body.right.ankle]
end

local function lies_alike(one, other)
  local gap = {}
  for axis, length in ipairs(one.translation) do
    gap[axis] = length - other.translation[axis]
  end
  return Tree.dot(gap, gap) <= SAME_PLACE ^ 2 * Tree.dot(one.translation, one.translation) + 1e-12
end

---Whether every part follows its namesake, which lies in the same place on its parent's.
local function is_built_alike(from, onto, matches, drives)
  for _, drive in ipairs(drives) do
    local own, theirs = onto.bones[drive.bone], from.bones[drive.from]
    local hangs_alike = matches[theirs.parent] == own.parent and lies_alike(own, theirs)
    local is_alike = matches[drive.from] == drive.bone and (drive.is_loose or hangs_alike)
    if drive.role and not is_alike then
      return false
    end
  end
  return true
end

---@return { tracks: rigmill.Blob, lost: string[] }
local function copied(from, tracks, onto, matches)
  return rm.motion.retarget(from.bones, rm.motion.conform(from, tracks, onto), onto.bones, matches)
end

---Like bones may still be rolled differently, and only a trial shows that.
local function copies_well(from, tracks, onto, matches)
  local trial = copied(from, tracks, onto, matches).tracks
  local errors = rm.retarget.compare(from, tracks, onto, trial)
  return errors.limb.value < SAME_DIRECTION
end

---A bone that is no part, such as a tail's, keeps its turns if its namesake rests as it does.
local function extras_of(from, onto, matches, drives)
  local bears_part, extras = {}, {}
  for _, drive in ipairs(drives) do
    local bone = drive.bone
    while bone and not bears_part[bone] do
      bears_part[bone], bone = true, onto.bones[bone].parent
    end
  end
  for number, match in ipairs(matches) do
    local own, theirs, cosine = onto.bones[match], from.bones[number], 0
    for axis = 1, own and 4 or 0 do
      cosine = cosine + own.rotation[axis] * theirs.rotation[axis]
    end
    local hangs_alike = own and own.parent and matches[theirs.parent] == own.parent
    extras[number] = hangs_alike
        and not bears_part[match]
        and math.abs(cosine) > SAME_TURN
        and match
      or false
  end
  return extras
end

local function refuse_unless_humanoid(file, body)
  if not is_humanoid(body) then
    sources.refuse(file, body.bones, body.roles)
  elseif body.stance.lean_deg > UPRIGHT then
    local MESSAGE = "its skeleton is no humanoid: an upright spine is missing, since its trunk "
      .. "lies %.0f degrees from its legs; give it a folder of its own, with clips on that skeleton"
    rm.fail { code = "bones", file = file, message = MESSAGE:format(body.stance.lean_deg) }
  end
end

local function warn_of_lacks(file, roles, other, consequence)
  local lacking = {}
  if other.head and not roles.head then
    table.insert(lacking, "head")
  end
  for _, side in ipairs(humanoid.SIDES) do
    if other[side].upper_arm and not roles[side].upper_arm then
      lists.append(lacking, { side .. "_upper_arm", side .. "_forearm" })
    end
  end
  if #lacking > 0 then
    local MESSAGE = "its skeleton has no %s, so %s; if it does, name the bone: bones.%s=NAME"
    local message = MESSAGE:format(table.concat(lacking, ", "), consequence, lacking[1])
    rm.finding { code = "bones", file = file, message = message }
  end
end

---@alias locomotion.Figure { file: rigmill.File, body: gait.Body }

---@type fun(from: locomotion.Figure, tracks: rigmill.Blob, onto: locomotion.Figure): locomotion.Link
local link = rm.step("locomotion.link", function(source, tracks, character)
  local from, onto = source.body, character.body
  local matches = namesakes(from, onto)
  local drives = is_humanoid(from) and is_humanoid(onto) and find_drives(from, onto)
  local is_copy = has_legs_of(from, matches)
  if is_copy and drives then
    is_copy = is_built_alike(from, onto, matches, drives)
      and copies_well(from, tracks, onto, matches)
  end
  if is_copy then
    return { matches = matches }
  end
  refuse_unless_humanoid(character.file, onto)
  refuse_unless_humanoid(source.file, from)
  warn_of_lacks(source.file, from.roles, onto.roles, "its clips leave the character's at rest")
  warn_of_lacks(character.file, onto.roles, from.roles, "that part of the clips is lost")
  return { matches = extras_of(from, onto, matches, drives), drives = drives }
end, "Finds how the clips of one skeleton go onto another.") --[[@as function]]

---Gives each other file with clips its `link`, and every humanoid's body its `stance`.
---@param read locomotion.Source[]
---@param character locomotion.Source
function retarget.link_all(read, character)
  local others = lists.filter(read, function(source)
    return source ~= character and #source.clips > 0
  end)
  local all = #others > 0 and lists.append({ character }, others) or {}
  local stances = lists.map(all, function(source)
    local tracks = lists.pluck(source.clips, "tracks")
    return is_humanoid(source.body) and rm.retarget.stance(source.body, tracks)
  end)
  for index, stance in ipairs(rm.get(stances)) do
    all[index].body.stance = stance or nil
  end
  local onto = { file = character.file, body = character.body }
  local links = lists.map(others, function(source)
    return link({ file = source.file, body = source.body }, source.clips[1].tracks, onto)
  end)
  for index, each in ipairs(rm.get(links)) do
    others[index].link = each
  end
end

---Call it in a step.
---@param job locomotion.Job
---@param tracks rigmill.Blob on the job's own body
---@param loops? boolean the last key repeats the first
---@return rigmill.Blob
function retarget.apply(job, tracks, loops)
  if not job.link then
    return tracks
  elseif job.link.drives then
    local how = { drives = job.link.drives, extras = job.link.matches, loops = loops }
    return rm.retarget.transfer(job.body, tracks, job.onto, how)
  end
  local moved = copied(job.body, tracks, job.onto, job.link.matches)
  if #moved.lost > 0 then
    local MESSAGE = '"%s" moves bones that the character lacks (%d, from "%s"); '
      .. "name them alike, or their tracks are dropped"
    local finding = { code = "track", file = job.file, clip = job.name, bone = moved.lost[1] }
    finding.message = MESSAGE:format(job.name, #moved.lost, moved.lost[1])
    rm.finding(finding)
  end
  return moved.tracks
end

return retarget
