-- Finds the points of a 2D rig that stand for its feet.
local legs = require "pipelines.gait.legs"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local pack = require "pipelines.pack"
local rest = require "pipelines.pack.rest"
local vocabulary = require "pipelines.base.vocabulary"

---@class gait.Feet
---@field bones table for rm.phase.measure_bones: `hips`, `left`, `right`, and whether `at_tips`
---@field pack? rigmill.Blob one with those bones, if the rig's own lacks them

-- The near side is taken for the right.
local SIDES = { front = "right", near = "right", rear = "left", back = "left", far = "left" }

local function numbered_bones(rig, keeps_names)
  local bones, numbers = {}, {}
  for number, bone in ipairs(rig.bones) do
    local sided = table.concat(vocabulary.words(bone.name), "_"):gsub("%a+", SIDES)
    bones[number] = { name = keeps_names and bone.name or sided, parent = numbers[bone.parent] }
    numbers[bone.name] = number
  end
  return bones
end

---A bone at the bottom middle of the art that a leg carries.
---@return pack.Bone?
local function sole_of(rig, leg, world)
  local box = rest.box(rig, world, function(slot)
    return slot.bone == leg.name
  end)
  local inward = matrix.invert(world[leg.name])
  if box and inward then
    local x, y = matrix.apply(inward, (box.left + box.right) / 2, box.bottom)
    return { name = leg.name .. "\tsole", parent = leg.name, x = x, y = y }
  end
end

---A pack of the bones and one clip's moves alone, with a sole under each leg.
---@return gait.Feet?
local function by_soles(rig, clip, hips, left, right)
  local world = rest.world(rig.bones)
  local left_sole, right_sole = sole_of(rig, left, world), sole_of(rig, right, world)
  if not (left_sole and right_sole) then
    return nil
  end
  local bones, tracks = table.move(rig.bones, 1, #rig.bones, 1, {}), {}
  table.insert(bones, left_sole)
  table.insert(bones, right_sole)
  for _, track in ipairs(clip.tracks) do
    if track.bone then
      table.insert(tracks, track)
    end
  end
  local moves = { name = clip.name, duration = clip.duration, loop = clip.loop, tracks = tracks }
  local packed = pack.write(pack.of_bones(bones, moves))
  return { pack = packed, bones = { hips = hips, left = left_sole.name, right = right_sole.name } }
end

---In a step: the ways to follow the feet, the most telling first. An ankle rises as a runner lands
---on the toes, so the tips of the feet come next.
---@param rig pack.Rig
---@param clip pack.Clip
---@param feet? string[] the left and the right ankle, if the user has named them
---@return gait.Feet[]
return function(rig, clip, feet)
  local bones = numbered_bones(rig, feet and #feet > 0)
  local left, right = legs.ankles(bones, feet)
  local has_ankles = left and right
  if not has_ankles then
    left, right = legs.shins(bones)
  end
  local hips = rig.bones[legs.fork(bones, left, right)]
  if not hips then
    return {}
  end
  local ends, ways = { rig.bones[left], rig.bones[right] }, {}
  local function at(tips)
    local named = { hips = hips.name, left = ends[1].name, right = ends[2].name, at_tips = tips }
    return { bones = named }
  end
  if has_ankles then
    table.insert(ways, at(false))
  end
  if math.min(ends[1].length or 0, ends[2].length or 0) > 0 then
    table.insert(ways, at(true))
  else
    lists.append(ways, { by_soles(rig, clip, hips.name, ends[1], ends[2]) })
  end
  return ways
end
