-- Finds the legs of a squat figure from the ground up. They are as wide as they are long, so the
-- skeleton runs to their corners, or passes them by; but the lowest rows show them plainly.
local line = require "pipelines.cut.find.line"

local boots = {}

-- As shares of the figure's height.
local HIGHEST_ROW, FAR_FOOT, SOLE_ROW = 0.12, 0.06, 0.045
local HIGHEST_CROTCH, LEAST_SHOWN, LONG_LEG = 0.17, 0.08, 0.29
local NARROWEST, BALANCED, LEVEL = 0.02, 0.2, 0.08
local TOUCHING = { shown = 0.11, widest = 0.55, notch = 0.012 }

local ALIKE = 0.45 -- the width of one foot, by the other's
local NOTCH = 0.35 -- of a foot's width: a narrower gap may close well below the crotch
local SURE = 0.9 -- the confidence in a leg that is slender enough for the skeleton
local PARTED = 0.5 -- the clarity of a line between two feet
local HIDDEN = 0.3 -- of what shows of a leg
local TOE = 0.35 -- of a foot's width, towards the other, which might else take it
local KNEE, ANKLE = 0.4, 0.85 -- of the way down

---A stretch of one row.
---@class cut.Run
---@field left number
---@field right number
---@field y number
---@field sole? number the lowest row under it

local function middle_of(run)
  return (run.left + run.right) / 2
end

local function width_of(run)
  return run.right - run.left + 1
end

local function sole_of(shape, run)
  local lowest = run.y
  for x = run.left, run.right do
    lowest = math.max(lowest, run.y + shape:reach({ x = x, y = run.y }, 0, 1))
  end
  return lowest
end

---@return cut.Run[] runs that stand on the ground, from the left
local function runs_on(shape, y)
  local runs, x = {}, 0
  while x < shape.image.width do
    if shape:holds(x, y) then
      local run = { left = x, right = x + shape:reach({ x = x, y = y }, 1, 0), y = y }
      run.sole = sole_of(shape, run)
      local stands = shape.ground - run.sole <= FAR_FOOT * shape.height
      runs[#runs + 1] = stands and width_of(run) >= NARROWEST * shape.height and run or nil
      x = run.right
    end
    x = x + 1
  end
  return runs
end

---@return number? score none if they cannot be a pair of feet
local function pair_score(shape, first, second)
  local least = math.min(width_of(first), width_of(second))
  local likeness = least / math.max(width_of(first), width_of(second))
  local aside = math.abs((middle_of(first) + middle_of(second)) / 2 - shape.centre.x)
  local balance = 1 - aside / (BALANCED * shape.height)
  local level = 1 - math.abs(first.sole - second.sole) / (LEVEL * shape.height)
  return likeness > ALIKE and balance > 0 and least * likeness * balance * level or nil
end

---@return cut.Run[]? pair, number? crotch the row above the gap between them
local function standing_apart(shape)
  local pairings = {}
  for y = shape.ground, shape.ground - HIGHEST_ROW * shape.height, -1 do
    local runs = runs_on(shape, y)
    for index, run in ipairs(runs) do
      for other = index + 1, math.min(index + 2, #runs) do
        table.insert(pairings, { run, runs[other] })
      end
    end
  end
  local pair = line.best(pairings, function(pair)
    return pair_score(shape, unpack(pair))
  end)
  if not pair then
    return nil
  end
  local crotch = pair[1].y
  for x = pair[1].right + 1, pair[2].left - 1 do
    local y = pair[1].y
    while y > 0 and not shape:holds(x, y) do
      y = y - 1
    end
    crotch = math.min(crotch, y)
  end
  local is_notch = pair[2].left - pair[1].right
    < NOTCH * math.min(width_of(pair[1]), width_of(pair[2]))
  return pair, is_notch and math.min(crotch, shape.ground - TOUCHING.shown * shape.height) or crotch
end

---Two feet that touch have a notch in the sole, or a line, between them.
---@return cut.Run[]? pair, number? crotch
local function standing_together(shape)
  local y = shape.ground - math.floor(SOLE_ROW * shape.height)
  local run = line.best(runs_on(shape, y), width_of)
  if not run or width_of(run) > TOUCHING.widest * shape.height then
    return nil
  end
  local lines, third = {}, math.floor(width_of(run) / 3)
  for x = run.left + third, run.right - third do
    table.insert(lines, { { x = x, y = 2 * y - shape.ground }, { x = x, y = shape.ground - 1 } })
  end
  local _, clarity, index = line.best(shape:edges(lines), function(strength, index)
    local x = lines[index][1].x
    local before, after =
      { left = run.left, right = x, y = y }, { left = x, right = run.right, y = y }
    local soles = math.min(sole_of(shape, before), sole_of(shape, after))
    local notch = soles - y - shape:reach({ x = x, y = y }, 0, 1)
    return strength + line.clamp((notch - 1) / (TOUCHING.notch * shape.height), 0, 1)
  end)
  if clarity < PARTED then
    return nil
  end
  local split = lines[index][1].x
  local pair =
    { { left = run.left, right = split, y = y }, { left = split, right = run.right, y = y } }
  return pair, shape.ground - TOUCHING.shown * shape.height
end

---@param fit cut.Fit changed in place
---@param inward integer the side of the picture that the other foot is on
local function stand_on(shape, fit, run, shown, inward)
  local x, sole = middle_of(run), sole_of(shape, run)
  local hip = { x = x, y = shape.ground - (1 + HIDDEN) * shown }
  local under = { x = x, y = sole - 1 }
  local toe = { x = x + inward * TOE * width_of(run), y = sole - SOLE_ROW / 2 * shape.height }
  fit.points = { hip, line.between(hip, under, KNEE), line.between(hip, under, ANKLE), toe }
  fit.radius, fit.confidence, fit.doubt, fit.train = width_of(run) / 2, 0.7, nil, nil
  fit.is_stub, fit.is_boot = true, true
end

---Legs that are long or slender, or that the lowest rows do not show as two, are left as they are.
---@param shape cut.Shape
---@param fits cut.Fit[] a pair from the picture's left, changed in place
function boots.refit(shape, fits)
  local hips = math.min(fits[1].points[1].y, fits[2].points[1].y)
  local is_plain = not fits[1].is_stub and math.min(fits[1].confidence, fits[2].confidence) > SURE
  if is_plain or shape.ground - hips > LONG_LEG * shape.height then
    return
  end
  local pair, crotch = standing_apart(shape)
  if not pair then
    pair, crotch = standing_together(shape)
  end
  local shown = (shape.ground - (crotch or 0)) / shape.height
  for side, run in ipairs(shown <= HIGHEST_CROTCH and pair or {}) do
    stand_on(shape, fits[side], run, math.max(shown, LEAST_SHOWN) * shape.height, 3 - 2 * side)
  end
end

return boots
