-- Fits the plan of a biped to a shape.
local arms = require "pipelines.cut.find.arms"
local head = require "pipelines.cut.find.head"
local legs = require "pipelines.cut.find.legs"
local line = require "pipelines.cut.find.line"
local trailing = require "pipelines.cut.find.trailing"

local biped = {}

local OFF_CENTRE = -0.6
local LOWEST_NECK = 0.28 -- of the height, above the ground
local SHOULDER_DROP = 0.12 -- of the stature, below the neck
local TURNED, TURNED_WITH_ARMS_SPREAD = 0.3, 1.1

local function nearest_row(nodes, row)
  return (line.best(nodes, function(node)
    return -math.abs(node.y - row)
  end))
end

local function torso_of(shape, spine, toes, neck)
  local torso = { head = spine[1], neck = neck, stature = math.max(shape.ground - neck.y, 1) }
  torso.legs, torso.trunk = legs.fit(shape, spine, toes, legs.hip_row(shape, neck))
  torso.hips = line.between(torso.legs[1].points[1], torso.legs[2].points[1], 0.5)
  local row = neck.y + SHOULDER_DROP * torso.stature
  local middle, wide =
    nearest_row(torso.trunk, row), nearest_row(torso.trunk, (row + torso.hips.y) / 2)
  local radius = math.max(middle.radius, wide.radius)
  torso.chest =
    { x = (middle.x + wide.x) / 2, y = math.min(row, (neck.y + torso.hips.y) / 2), radius = radius }
  return torso
end

---Feet point the way that a figure faces, and so does its face. From the front, feet point apart.
---@return number positive to the right
local function turn_of(shape, torso)
  local feet = 0
  for _, leg in ipairs(torso.legs) do
    local ankle, toe = leg.points[3], leg.points[4]
    local shin = line.towards(ankle, leg.points[2], -1)
    local aside = (toe.x - ankle.x) * (shin.y - ankle.y) - (toe.y - ankle.y) * (shin.x - ankle.x)
    feet = feet + line.clamp(aside / math.max(line.distance(ankle, toe), 1) / 0.6, -1, 1) / 2
  end
  return 0.7 * feet + 3 * line.clamp(head.gaze(shape, torso.head), -0.3, 0.3)
end

local function trail_kind(branch, torso, turn)
  local entry, chest = branch.free[1], torso.chest
  local is_behind = (branch.tip.x - chest.x) * turn <= 0
  if entry.y < torso.neck.y and branch.path[1].y <= torso.neck.y then
    return "ear"
  elseif not is_behind then
    return nil
  elseif entry.y > (chest.y + torso.hips.y) / 2 then
    return "tail"
  end
  return branch.tip.y > chest.y and "cape" or nil
end

local function view_of(torso, found, turn)
  if turn == 0 then
    return "front"
  end
  local first, second = found[-1][1], found[1][1]
  local apart = first and second and math.abs(first.points[1].x - second.points[1].x) or 0
  return apart > torso.chest.radius and "three_quarter" or "side"
end

---@param shape cut.Shape
---@param facing? "left"|"right"|"front"
---@return cut.Fitted
function biped.fit(shape, facing)
  local middle = head.middle(shape, shape.centre, OFF_CENTRE)
  local spine, toes = legs.choose(shape, middle)
  local index, clarity = head.neck(shape, spine, shape.ground - LOWEST_NECK * shape.height)
  local torso = torso_of(shape, spine, toes, spine[index])
  local branches = shape:branches(torso.trunk, { torso.legs[1].branch, torso.legs[2].branch })
  local found = arms.free(shape, torso, branches)

  local leaning, is_spread = turn_of(shape, torso), #found[-1] > 0 and #found[1] > 0
  local turn = ({ left = -1, front = 0, right = 1 })[facing]
  if not turn then
    local is_turned = math.abs(leaning) > (is_spread and TURNED_WITH_ARMS_SPREAD or TURNED)
    turn = is_turned and (leaning < 0 and -1 or 1) or 0
  end
  arms.add_hidden(shape, torso, branches, found, turn)

  return {
    stance = {
      kind = "biped",
      view = view_of(torso, found, turn),
      facing = turn < 0 and "left" or "right",
    },
    hips = torso.hips,
    chest = line.between(torso.neck, torso.hips, 0.45),
    neck = torso.neck,
    crown = head.crown(shape, torso.neck, middle),
    neck_confidence = line.clamp(clarity, 0.1, 0.95),
    arms = { right = found[-1], left = found[1] },
    legs = { right = { torso.legs[1] }, left = { torso.legs[2] } },
    trails = trailing.among(shape, branches, function(branch)
      return trail_kind(branch, torso, turn)
    end),
  }
end

return biped
