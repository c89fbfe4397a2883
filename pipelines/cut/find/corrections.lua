-- Puts the joints that a user gave in place of those that were found.
local lists = require "pipelines.base.lists"
local plan = require "pipelines.cut.plan"
local rm = require "rigmill"

local corrections = {}

local TIP_SHARE = 0.35 -- of the bone before it: the length of a hand or a foot that was moved

local function refuse(file, format, ...)
  rm.fail { file = file, message = format:format(...) }
end

---@return cut.Joint
local function add(joints, named, given, name, file)
  local parent = given.parent and plan.name_of(given.parent) or plan.parent_of(name)
  if not parent then
    local MESSAGE = "no joint has a parent, so these correct the joints that were found, but "
      .. '"%s" is none of those; %s'
    local names = lists.map(joints, function(joint)
      return joint.name
    end)
    refuse(file, MESSAGE, given.name, rm.suggest(name, names))
  end
  named[name] = { name = name, parent = parent, children = {} }
  table.insert(joints, named[name])
  return named[name]
end

local function parents_first(joints, named, file)
  local ordered, states = {}, {}
  local function visit(joint)
    if states[joint] == "open" then
      refuse(file, 'the parents of joint "%s" form a cycle; give one another parent', joint.name)
    elseif joint.parent and not named[joint.parent] then
      refuse(
        file,
        'joint "%s" hangs from "%s", which was not found; give that too',
        joint.name,
        joint.parent
      )
    elseif not states[joint] then
      states[joint] = "open"
      if joint.parent then
        visit(named[joint.parent])
      end
      states[joint] = "done"
      table.insert(ordered, joint)
    end
  end
  for _, joint in ipairs(joints) do
    visit(joint)
  end
  return ordered
end

---A hand or a foot that was moved points on from its limb, unless its tip was given too.
local function renew_tip(joints, named, joint, figure)
  local name = joint.name .. "_tip"
  local tip = named[name] or { name = name, parent = joint.name, children = {} }
  if tip.confidence == 1 then
    return
  elseif not named[name] then
    table.insert(joints, tip)
  end
  local from, at = named[joint.parent].at, joint.at
  local beyond = { at[1] + (at[1] - from[1]) * TIP_SHARE, at[2] + (at[2] - from[2]) * TIP_SHARE }
  tip.at = rm.cut.snap(figure, beyond)
  local grip = named[joint.name:gsub("^hand", "held")]
  if grip ~= joint and grip and grip.confidence < 1 then
    grip.at = tip.at
  end
end

local function is_far(first, second, parent)
  local function apart(from, to)
    return math.sqrt((from[1] - to[1]) ^ 2 + (from[2] - to[2]) ^ 2)
  end
  return not first or apart(first, second) > TIP_SHARE * apart(second, parent)
end

---@param joints cut.Joint[] as found, not yet linked to their children
---@param given cut.Joint[]
---@param figure rigmill.Image
---@param file? rigmill.File
---@return cut.Joint[] joints parents first
function corrections.apply(joints, given, figure, file)
  local named, moved = {}, {}
  for _, joint in ipairs(joints) do
    named[joint.name] = joint
  end
  for _, entry in ipairs(given) do
    local name = named[entry.name] and entry.name or plan.name_of(entry.name)
    local joint = named[name] or add(joints, named, entry, name, file)
    if name:find "^hand_%a+$" or name:find "^foot_%a+$" then
      table.insert(moved, { joint = joint, from = joint.at })
    end
    joint.at, joint.confidence, joint.doubt = entry.at, 1, nil
  end
  joints = parents_first(joints, named, file)
  for _, move in ipairs(moved) do
    if is_far(move.from, move.joint.at, named[move.joint.parent].at) then
      renew_tip(joints, named, move.joint, figure)
    end
  end
  return joints
end

return corrections
