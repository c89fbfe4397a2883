-- Fits the plan of a biped to a shape.
local Shape = require "pipelines.cut.find.shape"
local Torso = require "pipelines.cut.find.torso"
local arms = require "pipelines.cut.find.arms"
local doubts = require "pipelines.cut.find.doubts"
local facing = require "pipelines.cut.find.facing"
local head = require "pipelines.cut.find.head"
local legs = require "pipelines.cut.find.legs"
local line = require "pipelines.cut.find.line"
local lists = require "pipelines.base.lists"
local stubs = require "pipelines.cut.find.stubs"
local trailing = require "pipelines.cut.find.trailing"

local biped = {}

local OFF_CENTRE, BULK, THIN_ASIDE = -0.6, 1.2, 4 -- as head.middle takes them
local LOWEST_NECK, SHORTEST_TORSO = 0.28, 0.2 -- of the height: above the ground, and the crotch
local TURNS = { left = -1, front = 0, right = 1 }

---@return cut.Torso, number clarity of its neck
local function torso_of(shape)
  local top = head.middle(shape, shape.centre, OFF_CENTRE, BULK, THIN_ASIDE)
  local spine, toes = legs.choose(shape, top)
  local leg_branches = lists.map(toes, function(toe)
    return Shape.branch(spine, toe)
  end)
  local lowest = math.min(
    shape.ground - LOWEST_NECK * shape.height,
    legs.crotch(shape, spine) - SHORTEST_TORSO * shape.height
  )
  local neck, middle, clarity = head.neck(shape, spine, leg_branches, lowest)
  return Torso.new(shape, spine, toes, neck, middle), clarity
end

local function trail_kind(branch, torso, turn)
  local entry, chest = branch.free[1], torso.chest
  local is_behind = (branch.tip.x - chest.x) * turn <= 0
  if torso:is_on_head(branch) then
    return "ear"
  elseif not is_behind then
    return nil
  elseif entry.y > (chest.y + torso.hips.y) / 2 or torso:is_tail(branch) then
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

---Seen from the front, a figure goes towards the longest thing that it holds.
local function armed_side(found)
  local side = line.best({ 1, -1 }, function(side)
    local arm = found[side][1]
    return arm and arm.held and line.distance(arm.points[4], arm.held[1]) or 0
  end)
  return side
end

---@param shape cut.Shape
---@param way? "left"|"right"|"front"
---@return cut.Fitted
function biped.fit(shape, way)
  local torso, clarity = torso_of(shape)
  local branches = shape:branches(torso.trunk, { torso.legs[1].branch, torso.legs[2].branch })
  local found = arms.free(shape, torso, branches)

  local turn = TURNS[way] or facing.turn(shape, torso, found, branches)
  arms.add_hidden(shape, torso, branches, found, turn)

  local fitted = {
    stance = {
      kind = "biped",
      view = view_of(torso, found, turn),
      facing = (turn ~= 0 and turn or armed_side(found)) < 0 and "left" or "right",
    },
    hips = torso.hips,
    chest = line.between(torso.neck, torso.hips, 0.45),
    neck = torso.neck,
    crown = head.crown(shape, torso.neck, torso.head),
    neck_confidence = line.clamp(clarity, 0.1, 0.95),
    arms = { right = found[-1], left = found[1] },
    legs = { right = { torso.legs[1] }, left = { torso.legs[2] } },
  }
  fitted.trails = trailing.among(shape, branches, fitted, function(branch)
    return trail_kind(branch, torso, turn)
  end)
  stubs.add_ties(shape, fitted)
  doubts.add(shape, fitted, turn)
  return fitted
end

return biped
