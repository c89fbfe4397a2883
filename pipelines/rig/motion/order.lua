-- Orders a figure's limbs by depth. The order that was drawn holds until a limb is clearly on the other
-- side of something that it crosses. It then changes for the whole of that crossing, so that the change
-- comes while the two are apart, and never for only a moment.
local Drawing = require "pipelines.rig.motion.drawing"
local curves = require "pipelines.pack.curves"
local lens = require "pipelines.rig.motion.lens"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local runs_of = require("pipelines.verify.series").runs
local space = require "pipelines.rig.motion.space"

local CLEAR = 0.12 -- legs of depth that are beyond doubt
local TOUCH = 0.25 -- legs between two shins that cross
local ALONG = { 0.4, 0.7, 1 } -- the places on the way to a hand that may cross the trunk
local BRIEF = 0.25 -- seconds: no order holds for less

---Slots that change their place while `is_on`: they go just behind or just above another.
---@class motion.Swap
---@field slots string[]
---@field beside string
---@field is_above boolean
---@field is_on table<integer, boolean> by sample

---@param contrary number[] by sample, how far the limb is on the side where it was not drawn
---@param crosses fun(sample: integer): boolean
---@return table<integer, boolean>
local function stretches(contrary, crosses, rate)
  local function may_hold(sample)
    return contrary[sample] > (crosses(sample) and -CLEAR or 0) and 1
  end
  local is_on, brief = {}, BRIEF * rate
  local function set(run, value)
    for sample = run.first, run.last do
      is_on[sample] = value
    end
  end
  for _, run in ipairs(runs_of(#contrary, may_hold)) do
    local is_sure = false
    for sample = run.first, run.last do
      is_sure = is_sure or contrary[sample] > CLEAR and crosses(sample)
    end
    set(run, is_sure)
  end
  for _, value in ipairs { true, false } do -- fill brief gaps, and then drop brief changes
    local function differs(sample)
      return (is_on[sample] or false) ~= value and 1
    end
    for _, run in ipairs(runs_of(#contrary, differs)) do
      if run.last - run.first < brief and (run.first > 1 or run.last < #contrary) then
        set(run, value)
      end
    end
  end
  return is_on
end

local function tip_of(puppet, limb, sample)
  return puppet:place(limb.lower or limb.upper, sample, limb.tip)
end

---Whether a point is over the trunk, taken as the boxes around its bones' art.
local function is_over(puppet, boxes, sample, x, y)
  for bone, box in pairs(boxes) do
    local from_x, from_y, turn = puppet:place(bone, sample, { 0, 0 })
    local across, down = matrix.turn(matrix.of { rotation = -turn }, x - from_x, y - from_y)
    if across > box.left and across < box.right and down > box.top and down < box.bottom then
      return true
    end
  end
  return false
end

local function crosses_body(puppet, arm, boxes, sample)
  local x, y = puppet:place(arm.upper, sample, arm.root)
  local tip_x, tip_y = tip_of(puppet, arm, sample)
  for _, share in ipairs(ALONG) do
    if is_over(puppet, boxes, sample, x + share * (tip_x - x), y + share * (tip_y - y)) then
      return true
    end
  end
  return false
end

---@return motion.Swap
local function arm_swap(puppet, figure, performance, arm)
  local is_behind, boxes = arm.depth < figure.depth, {}
  for bone, points in pairs(figure.art) do
    boxes[bone] = Drawing.box_of(points)
  end
  local contrary = lists.map(performance.moments, function(moment)
    return (is_behind and 1 or -1) * lens.depth(figure, moment[arm.side].reach)
  end)
  local swap = { slots = arm.slots, is_above = is_behind }
  swap.beside = figure.slots[is_behind and figure.depth or figure.rear]
  swap.is_on = stretches(contrary, function(sample)
    return crosses_body(puppet, arm, boxes, sample)
  end, performance.rate)
  return swap
end

---@return motion.Swap
local function leg_swap(puppet, figure, performance, rear, fore)
  local contrary = lists.map(performance.moments, function(moment)
    local own, other = moment[rear.side], moment[fore.side]
    local way = space.way(space.between(other.knee, other.heel), space.between(own.knee, own.heel))
    return lens.depth(figure, way)
  end)
  local swap = { slots = rear.slots, beside = figure.slots[fore.depth], is_above = true }
  swap.is_on = stretches(contrary, function(sample)
    local apart = tip_of(puppet, rear, sample) - tip_of(puppet, fore, sample)
    return math.abs(apart) < TOUCH * figure.size
  end, performance.rate)
  return swap
end

---@return string[]|false order false for the slots' own
local function order_at(figure, swaps, sample)
  local order, is_changed = figure.slots, false
  for _, swap in ipairs(swaps) do
    local is_moved = lists.set(swap.slots)
    if swap.is_on[sample] and swap.slots[1] and not is_moved[swap.beside] then
      local moved = {}
      for _, slot in ipairs(order) do
        local is_beside = slot == swap.beside
        lists.append(moved, is_beside and not swap.is_above and swap.slots or {})
        lists.append(moved, is_moved[slot] and {} or { slot })
        lists.append(moved, is_beside and swap.is_above and swap.slots or {})
      end
      order, is_changed = moved, true
    end
  end
  return is_changed and order
end

---@param puppet motion.Puppet
---@param figure motion.Figure
---@param performance motion.Performance
---@param duration number
---@return pack.Track? track none if the order never changes
return function(puppet, figure, performance, duration)
  local swaps, rear, fore = {}, figure.legs[1], figure.legs[2]
  if rear.depth > fore.depth then
    rear, fore = fore, rear
  end
  if rear.depth < fore.depth and not performance.travel then -- a gait's legs go across the picture
    table.insert(swaps, leg_swap(puppet, figure, performance, rear, fore))
  end
  for _, arm in ipairs(figure.depth > 0 and figure.arms or {}) do
    if performance.moments[1][arm.side].reach then
      table.insert(swaps, arm_swap(puppet, figure, performance, arm))
    end
  end
  local keys, times, shown = {}, curves.sample_times(duration), ""
  for index = 1, #times - 1 do
    local order = order_at(figure, swaps, performance.first + index - 1)
    local text = order and table.concat(order, "\0") or ""
    if text ~= shown then
      table.insert(keys, { time = times[index], value = order, curve = "step" })
      shown = text
    end
  end
  return keys[1] and { channel = "order", keys = keys }
end
