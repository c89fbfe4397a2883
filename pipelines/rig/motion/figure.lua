-- All that driving a 2D rig needs to know of it, as plain data: its limbs, its trunk, its view and
-- its ground. It depends on no clip, so one step serves all of a rig's motion files.
local Drawing = require "pipelines.rig.motion.drawing"
local facing = require "pipelines.rig.motion.facing"
local lists = require "pipelines.base.lists"
local match = require "pipelines.rig.motion.match"
local measure_limb = require "pipelines.rig.motion.anatomy"
local rm = require "rigmill"
local shapes = require "pipelines.rig.moves.shapes"

---@class motion.Figure
---@field bones pack.Bone[]
---@field slots string[] from back to front
---@field view "side"|"three_quarter"|"front"
---@field forward number 1 if it faces right, else -1
---@field legs motion.Limb[]
---@field arms motion.Limb[]
---@field size number the length of a leg
---@field height number
---@field ground number a y
---@field pelvis number[] the point between the hip joints
---@field carried string[] the bones that go wherever the pelvis goes
---@field spine { bone: string, share: number }[] with how far up the trunk the middle of each is
---@field head? string
---@field neck number how much the chest and the head turn, as in docs/moves.md
---@field pixel? number
---@field art table<string, number[][]> by bone of the trunk, points on its rim
---@field head_art table<string, number[][]> the same of the head
---@field depth number the place in the draw order of the trunk's foremost slot
---@field rear number and of its rearmost

local AIRBORNE = 0.15 -- legs above the origin, past which the feet were not drawn to stand on it
local SHOULDER = 0.04 -- half the thickness of one, in the figure's heights
local LOW_ROOT = 0.5 -- legs below the hips: a bone that is lower stands on the ground

local function lowest_fork(drawing, numbers)
  local fork = numbers[1]
  for _, number in ipairs(numbers) do
    fork = drawing:fork(fork, number)
  end
  return fork
end

---The bone that carries the whole body. Where that is a root on the ground, which may hold a shadow
---and other things that stay, its branches that lead to the body.
local function carried_bones(drawing, figure, ends)
  local base = lowest_fork(drawing, ends)
  if base and drawing:joint(base)[2] < figure.pelvis[2] + LOW_ROOT * figure.size then
    return { base }
  end
  return drawing:live_children(base)
end

---@return { bone: string, share: number }[]
local function spine_of(drawing, figure, carried, top)
  local first = lists.filter(carried, function(number)
    return drawing:holds(number, top)
  end)[1]
  local line = first and drawing:between(drawing:parent(first), top) or {}
  local rise = top and figure.pelvis[2] - drawing:joint(top)[2] or 0
  local function share_of(number)
    local height = figure.pelvis[2] - drawing:joint(number)[2]
    return rise > 0 and shapes.clamp(height / rise, 0, 1) or 0
  end
  local spine = {}
  for index = 1, #line - 1 do
    local share = (share_of(line[index]) + share_of(line[index + 1])) / 2
    spine[index] = { bone = drawing:name(line[index]), share = share }
  end
  return spine
end

local function shoulder_at(joint, height)
  local radius = SHOULDER * height
  return { { joint[1] - radius, joint[2] }, { joint[1] + radius, joint[2] } }
end

local function add_trunk_art(drawing, figure, found, carried)
  local is_trunk = lists.set(carried)
  for _, link in ipairs(figure.spine) do
    is_trunk[drawing.numbers[link.bone]] = true
  end
  for _, leg in ipairs(found.legs) do
    is_trunk[leg.upper] = nil
  end
  figure.art, figure.depth, figure.rear = {}, 0, #drawing.rig.slots
  for number in pairs(is_trunk) do
    figure.art[drawing:name(number)] = drawing.art[number]
  end
  for _, arm in ipairs(found.arms) do
    local carrier, joint = drawing:name(drawing:parent(arm.upper)), drawing:joint(arm.upper)
    if figure.art[carrier] then -- a figure that lies on its side lies on its shoulder
      figure.art[carrier] = lists.append(shoulder_at(joint, figure.height), figure.art[carrier])
    end
  end
  for place, slot in ipairs(drawing.rig.slots) do
    for number in pairs(drawing.slots[slot.name] or {}) do
      if is_trunk[number] then
        figure.depth, figure.rear = place, math.min(figure.rear, place)
      end
    end
  end
  figure.head_art = found.head and { [figure.head] = drawing.art[found.head] } or {}
end

local function add_trunk(drawing, figure, found)
  local ends = lists.pluck(lists.append(lists.append({}, found.legs), found.arms), "upper")
  table.insert(ends, found.head)
  local carried = carried_bones(drawing, figure, ends)
  figure.carried = lists.map(carried, function(number)
    return drawing:name(number)
  end)
  figure.head = drawing:name(found.head)
  local top = found.head or found.arms[1] and found.arms[1].upper
  figure.spine = spine_of(drawing, figure, carried, top)
  add_trunk_art(drawing, figure, found, carried)
end

local function add_stance(drawing, figure)
  local one, other = figure.legs[1], figure.legs[2]
  figure.size = (one.length + other.length) / 2
  figure.pelvis = { (one.root[1] + other.root[1]) / 2, (one.root[2] + other.root[2]) / 2 }
  local bottom = math.max(one.bottom, other.bottom)
  figure.ground = (bottom > 0 or bottom < -AIRBORNE * figure.size) and bottom or 0
  figure.height = figure.size
  for _, points in ipairs(drawing.art) do
    local box = Drawing.box_of(points)
    figure.height = math.max(figure.height, box and figure.ground - box.top or 0)
  end
end

---@class motion.Request
---@field file rigmill.File the rig's
---@field scale number of the pieces
---@field stated? motion.Stated
---@field options table `view`, `facing` and `bones` of the option `motion`

---@type fun(rig: pack.Rig, pieces: table<string, atlas.Piece>, request: motion.Request): rigmill.Future
return rm.step("rig.motion.figure", function(rig, pieces, request)
  local drawing, stated = Drawing.new(rig, pieces, request.scale), request.stated
  stated = stated or { arms = {}, legs = {} }
  local found = match(drawing, stated, request.options.bones or {}, request.file)
  local figure = { bones = rig.bones, slots = lists.pluck(rig.slots, "name") }
  figure.neck, figure.pixel = stated.neck or 1, stated.pixel
  for key, kind in pairs { legs = "leg", arms = "arm" } do
    figure[key] = lists.map(found[key], function(chain)
      return measure_limb(drawing, chain, kind)
    end)
  end
  add_stance(drawing, figure)
  add_trunk(drawing, figure, found)
  facing.decide(figure, stated, request.options, request.file)
  facing.sort_sides(figure, figure.legs, found.legs)
  facing.sort_sides(figure, figure.arms, found.arms)
  return figure
end, "Finds the limbs, the view and the ground of a 2D rig.") --[[@as function]]
