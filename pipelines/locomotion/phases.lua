-- Judges how far the written clips are out of step, by methods that did not do the shifting.
local gaits = require "pipelines.gait"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"

local phases = {}

---@alias locomotion.Sides { left: number, right: number }

-- In cycles: how far out a written clip may be.
local MARKER_TOLERANCE, STANCE_TOLERANCE, HEIGHTS_TOLERANCE = 0.001, 0.02, 0.1
local BEARS = "bears on its %s foot"
local SIDES = { "left", "right" }

---How much later each foot stands than the reference's does.
---@return locomotion.Sides
local function stance_offsets(gait, reference)
  local offsets = {}
  for _, side in ipairs(SIDES) do
    offsets[side] = gaits.centred(gait[side].by_contact - reference[side].by_contact, 1)
  end
  return offsets
end

---For each foot, the least stretch of the cycle that holds every clip's mid-stance.
---@return locomotion.Sides
local function spread_of(rows, field)
  local spread = {}
  for _, side in ipairs(SIDES) do
    local offsets = {}
    for index, row in ipairs(rows) do
      offsets[index] = row[field][side]
    end
    table.sort(offsets)
    spread[side] = offsets[#offsets] - offsets[1]
    for index = 2, #offsets do
      spread[side] = math.min(spread[side], 1 - (offsets[index] - offsets[index - 1]))
    end
  end
  return spread
end

local function when(offset)
  return ("%.3f of a cycle %s"):format(math.abs(offset), offset > 0 and "later" or "earlier")
end

local function warn(row, other, value, threshold, fault)
  local MESSAGE = '"%s" %s %s than "%s", so a blend may shuffle; try another `marker`, or keep '
    .. "the two apart with `clips`"
  local finding = { code = "phase", clip = row.name, value = value, threshold = threshold }
  finding.message = MESSAGE:format(row.name, fault, when(value), other.name)
  rm.finding(finding)
end

---@param row locomotion.Row
local function check(row, reference, marker)
  local stance = row.stance_after
  local worse = math.abs(stance.left) > math.abs(stance.right) and "left" or "right"
  if math.abs(row.offset_after) > MARKER_TOLERANCE then
    warn(row, reference, row.offset_after, MARKER_TOLERANCE, "still reaches its marker")
  elseif marker == "stance" and math.abs(stance[worse]) > STANCE_TOLERANCE then
    warn(row, reference, stance[worse], STANCE_TOLERANCE, BEARS:format(worse))
  elseif math.abs(row.check_after) > HEIGHTS_TOLERANCE then
    warn(row, reference, row.check_after, HEIGHTS_TOLERANCE, "lifts its feet")
  end
end

---Two clips may each be near enough to the reference, but on either side of it.
local function check_spread(rows, spread)
  local side = spread.left > spread.right and "left" or "right"
  local first, last = rows[1], rows[1]
  for _, row in ipairs(rows) do
    local offset = row.stance_after[side]
    if math.abs(offset) > STANCE_TOLERANCE then
      return -- that clip has its own warning
    end
    first = offset < first.stance_after[side] and row or first
    last = offset > last.stance_after[side] and row or last
  end
  if spread[side] > STANCE_TOLERANCE then
    warn(last, first, spread[side], STANCE_TOLERANCE, BEARS:format(side))
  end
end

---Gives each row its offsets from the first, and warns of those that are out of step.
---@param rows locomotion.Row[]
---@param baked locomotion.Baked[]
---@param after gait.Gait[] as measured in the written file
---@param marker gait.Marker
---@return { before: locomotion.Sides, after: locomotion.Sides } spread of the mid-stances
function phases.judge(rows, baked, after, marker)
  for index, row in ipairs(rows) do
    local before, gait = baked[index].before, after[index]
    row.offset, row.offset_after = baked[index].shift, gaits.offset(gait, after[1], marker)
    row.check = gaits.offset_by_heights(before, baked[1].before)
    row.check_after = gaits.offset_by_heights(gait, after[1])
    row.stance = stance_offsets(before, baked[1].before)
    row.stance_after = stance_offsets(gait, after[1])
    check(row, rows[1], marker)
  end
  local spread = { before = spread_of(rows, "stance"), after = spread_of(rows, "stance_after") }
  if marker == "stance" then
    check_spread(rows, spread.after)
  end
  return spread
end

---The table for the log. It leaves out the marker's own figure, which always agrees with itself.
---@param told locomotion.Details
---@return string
function phases.text(told)
  local ROW = "%-4s %7.1f %7.2f %8.3f %6.3f %8.3f %6.3f %9.3f  "
  local lines = {
    "                       stance before    stance after   heights",
    "kind heading   speed     left  right     left  right     after  clip",
  }
  for _, row in ipairs(told.clips) do
    local before, after = row.stance, row.stance_after
    local offsets = { before.left, before.right, after.left, after.right, row.check_after }
    for index, offset in ipairs(offsets) do
      offsets[index] = matrix.round(offset, 3) -- no "-0.000"
    end
    local heading = matrix.round(row.heading_deg, 1)
    local figures = ROW:format(row.kind, heading, row.speed, unpack(offsets))
    lines[#lines + 1] = figures .. row.name:gsub("%c", "?")
  end
  local SPREAD = "Mid-stances lie within %.3f of a cycle on the left and %.3f on the right; "
    .. "before, %.3f and %.3f."
  local before, after = told.stance_spread.before, told.stance_spread.after
  lines[#lines + 1] = SPREAD:format(after.left, after.right, before.left, before.right)
  return table.concat(lines, "\n")
end

return phases
