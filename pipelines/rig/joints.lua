-- The option `joints`, which moves bones from where a rig file has them. The result is what editing
-- each bone's `at` would give, so the cut and the clips follow.
local Skeleton = require "pipelines.rig.skeleton"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

local joints = {}

local FARTHEST = 1e6

---A tip that is nearer than this to a joint, in pixels, ends at it.
local TOUCHING = 0.01

---@type rigmill.Option
joints.OPTION = {
  each = {
    type = "list",
    of = "number",
    min = -FARTHEST,
    max = FARTHEST,
    check = function(point)
      return #point ~= 2 and "two numbers, x and y"
    end,
  },
  summary = "x,y on the drawing, by bone: moves that joint from where the rig file has it.",
}

local function touches(tip, name, skeleton)
  local x, y = matrix.apply(skeleton.world[name], 0, 0)
  x, y = x + skeleton.origin[1] - tip[1], y + skeleton.origin[2] - tip[2]
  return math.sqrt(x * x + y * y) < TOUCHING
end

---With `at`, a rotation is one on the drawing, and no longer one on the parent.
local function placed_at(entry, point, skeleton)
  local moved, world = source.copy(entry, { at = point }), skeleton.world[entry[1]]
  moved.x, moved.y = nil, nil
  if not (entry.at or entry.tip) then
    moved.rotation = matrix.round(matrix.angle(world[1], world[3]))
  end
  return moved
end

---A rig file with those of the joints moved that it has.
---@param given table
---@param places? table<string, number[]> the option
---@return table
function joints.move(given, places)
  if not (places and given.bones) then
    return given
  end
  local skeleton, bones = Skeleton.new(given.bones, given.origin), source.copy(given.bones)
  for index, entry in ipairs(given.bones) do
    bones[index] = places[entry[1]] and placed_at(entry, places[entry[1]], skeleton) or entry
    for name, point in pairs(entry.tip and places or {}) do
      local is_child = skeleton.named[name] and skeleton.named[name].parent == entry[1]
      if is_child and touches(entry.tip, name, skeleton) then
        bones[index] = source.copy(bones[index], { tip = point })
      end
    end
  end
  return source.copy(given, { bones = bones })
end

---Each name must be that of a bone of some rig.
---@param places? table<string, number[]> the option
---@param movable pack.Bone[] those of all the target's rig files
function joints.check(places, movable)
  local names = lists.pluck(movable, "name")
  local is_known = lists.set(names)
  for name in pairs(places or {}) do
    if not is_known[name] then
      local MESSAGE = 'option "joints" names the bone "%s", and no rig file has one; %s'
      rm.fail { code = "option", message = MESSAGE:format(name, rm.suggest(name, names)) }
    end
  end
end

return joints
