-- Reads a file of joints: Lua, JSON, or YAML as in Animated Drawings' char_cfg.yaml.
local plan = require "pipelines.cut.plan"
local rm = require "rigmill"

local joints = {}

local JOINT_LIMIT = 1000
local COORDINATE_LIMIT = 65536
local FORM = 'each joint needs a name, a parent, and its place as "at": [x, y]'

local function refuse(file, format, ...)
  return rm.fail { file = file, message = format:format(...) }
end

local function decode(file)
  if file.extension == "lua" then
    return rm.load(file)
  elseif file.extension == "json" then
    return rm.json.decode(file)
  end
  return rm.yaml.decode(file)
end

local function text_of(value)
  return type(value) == "string" and value or nil
end

local function name_of(value)
  local is_name = type(value) == "number" or type(value) == "string" and value:find "^%Z+$"
  return is_name and tostring(value) or nil
end

local function coordinate(value)
  local number = (type(value) == "number" or type(value) == "string") and tonumber(value)
  return number and math.abs(number) <= COORDINATE_LIMIT and number or nil
end

---@param key any its place in the list, or its name
---@return cut.Joint
local function joint_of(file, key, entry)
  if rm.type(entry) ~= "table" then
    refuse(file, "joint %s is not a table; %s", tostring(key), FORM)
  end
  local name = name_of(entry.name or text_of(key) or text_of(entry[1]))
    or refuse(file, "joint %s has no name; %s", tostring(key), FORM)
  local place = entry.at or entry.loc or entry.position or entry
  place = rm.type(place) == "table" and place or {}
  local x, y = coordinate(place.x or place[1]), coordinate(place.y or place[2])
  if not x or not y then
    refuse(file, 'joint "%s" has no place on the drawing; %s, in pixels', name, FORM)
  elseif entry.parent and entry.parent ~= "" and not name_of(entry.parent) then
    refuse(file, 'the parent of joint "%s" is not a name; give one joint, or none', name)
  end
  return { name = name, at = { x, y }, parent = name_of(entry.parent), children = {} }
end

local function list_of(file, document)
  local entries = rm.type(document) == "table" and document or {}
  entries = entries.skeleton or entries.joints or entries.bones or entries
  local list, named = {}, {}
  for key, entry in pairs(rm.type(entries) == "table" and entries or {}) do
    local joint = joint_of(file, key, entry)
    if named[joint.name] then
      refuse(file, 'two joints are named "%s"; rename one', joint.name)
    elseif #list == JOINT_LIMIT then
      refuse(file, "it has more than %d joints; cut the figure in several goes", JOINT_LIMIT)
    end
    list[#list + 1], named[joint.name] = joint, joint
  end
  if #list == 0 then
    refuse(file, 'it lists no joints; put them under "joints", where %s', FORM)
  end
  return list, named
end

---@return cut.Joint[] roots
local function link(file, list, named)
  local roots, names = {}, {}
  for index, joint in ipairs(list) do
    names[index] = joint.name
  end
  for _, joint in ipairs(list) do
    local parent = joint.parent and named[joint.parent]
    if joint.parent and not parent then
      local MESSAGE = 'joint "%s" hangs from "%s", which is no joint; %s'
      refuse(file, MESSAGE, joint.name, joint.parent, rm.suggest(joint.parent, names))
    end
    table.insert(parent and parent.children or roots, joint)
  end
  return roots
end

local function add_with_children(ordered, siblings)
  for _, joint in ipairs(siblings) do
    table.insert(ordered, joint)
    add_with_children(ordered, joint.children)
  end
  return ordered
end

---What no root leads to hangs from a cycle.
local function check_all_reached(file, list, ordered)
  local reached = {}
  for _, joint in ipairs(ordered) do
    reached[joint] = true
  end
  for _, joint in ipairs(list) do
    if not reached[joint] then
      refuse(file, 'the parents of joint "%s" form a cycle; give one another parent', joint.name)
    end
  end
end

local function check_size(file, document, size)
  local width, height = coordinate(document.width), coordinate(document.height)
  if width and height and (width ~= size.width or height ~= size.height) then
    local MESSAGE = "its joints are for a drawing of %gx%g, but this one is %dx%d; cut the drawing "
      .. "that they were placed on"
    refuse(file, MESSAGE, width, height, size.width, size.height)
  end
end

---A whole skeleton has bones, and its own root. Corrections have no parents, or hang from joints
---that the finder names.
local function is_skeleton(list, named)
  local has_bones = false
  for _, joint in ipairs(list) do
    if
      joint.parent
      and not named[joint.parent]
      and (joint.parent == "hips" or plan.parent_of(joint.parent))
    then
      return false
    end
    has_bones = has_bones or joint.parent ~= nil
  end
  return has_bones
end

---@param file rigmill.File
---@param size { width: integer, height: integer } of the drawing
---@return cut.Joint[] joints parents first
---@return boolean is_whole false if they only put right some of those that are found
function joints.read(file, size)
  local document = decode(file)
  local list, named = list_of(file, document)
  check_size(file, document, size)
  if not is_skeleton(list, named) then
    return list, false
  end
  local ordered = add_with_children({}, link(file, list, named))
  check_all_reached(file, list, ordered)
  return ordered, true
end

return joints
