-- Finds the joints of a figure: fits a body plan to its shape, and names them as the plan does.
local Shape = require "pipelines.cut.find.shape"
local biped = require "pipelines.cut.find.biped"
local corrections = require "pipelines.cut.find.corrections"
local line = require "pipelines.cut.find.line"
local plan = require "pipelines.cut.plan"
local quadruped = require "pipelines.cut.find.quadruped"
local rm = require "rigmill"

local find = {}

---A plan as it lies on a shape.
---@class cut.Fitted
---@field stance { kind: string, view: string, facing: string }
---@field hips cut.Point
---@field chest cut.Point
---@field neck cut.Point
---@field crown cut.Point
---@field neck_confidence number
---@field neck_doubt? string
---@field arms table<cut.Side, cut.Fit[]>
---@field legs table<cut.Side, cut.Fit[]>
---@field trails? cut.Trail[]
---@field ties? cut.Point[] ends of the trunk that a leg would else carry off

---@class cut.Hints what the user said
---@field plan? "biped"|"quadruped"
---@field facing? "left"|"right"|"front"
---@field joints? cut.Joint[] those to put right

local SURE = 0.5
local QUADRUPED_SCORE, CLOSE_CALL = 1.05, 0.25
local LEAST_WIDTH = 16 -- pixels of the sketch
local LIMB_NAMES = {
  arms = { "shoulder", "elbow", "hand", parent = "chest" },
  legs = { "hip", "knee", "foot", parent = "hips" },
}

---@class cut.Namer
---@field shape cut.Shape
---@field figure rigmill.Image
---@field joints cut.Joint[]
---@field fits table<string, cut.Fit> by the name of a limb's first joint
local Namer = {}
Namer.__index = Namer

---@return string name
function Namer:add(name, parent, point, confidence, doubt)
  local at = rm.cut.snap(self.figure, self.shape:place(point))
  local joint = { name = name, parent = parent, at = at, children = {}, confidence = confidence }
  joint.doubt = confidence < SURE and doubt or nil
  table.insert(self.joints, joint)
  return name
end

function Namer:add_limb(names, suffix, fit)
  local parent = names.parent
  for index, name in ipairs(names) do
    parent = self:add(name .. suffix, parent, fit.points[index], fit.confidence, fit.doubt)
  end
  self:add(parent .. "_tip", parent, fit.points[4], fit.confidence)
  self.fits[names[1] .. suffix] = fit
  if fit.held then
    local grip = self:add(
      "held" .. suffix,
      parent,
      line.between(fit.points[3], fit.points[4], 0.7),
      fit.confidence
    )
    for index, tip in ipairs(fit.held) do
      self:add(grip .. (index == 1 and "_tip" or "_end"), grip, tip, fit.confidence)
    end
  end
end

function Namer:add_trails(trails)
  local counts = {}
  for _, trail in ipairs(trails) do
    counts[trail.kind] = (counts[trail.kind] or 0) + 1
    local stem = trail.kind .. ({ "", "_b", "_c", "_d" })[counts[trail.kind]]
    local parent = self:add(stem, trail.parent, trail.points[1], SURE)
    for index = 2, #trail.points do
      local suffix = index == #trail.points and "tip" or index
      parent = self:add(stem .. "_" .. suffix, parent, trail.points[index], SURE)
    end
  end
end

---@param fitted cut.Fitted
function Namer:add_all(fitted)
  local confidence = fitted.neck_confidence
  self:add("hips", nil, fitted.hips, math.max(confidence, SURE))
  self:add("chest", "hips", fitted.chest, math.max(confidence, SURE))
  local doubt = fitted.neck_doubt or "neither the outline nor a line shows a neck"
  self:add("head", "chest", fitted.neck, confidence, doubt)
  self:add("head_tip", "head", fitted.crown, confidence)
  for _, kind in ipairs { "arms", "legs" } do
    for _, side in ipairs { "left", "right" } do
      for index, fit in ipairs(fitted[kind][side]) do
        self:add_limb(LIMB_NAMES[kind], "_" .. side .. (index > 1 and "_" .. index or ""), fit)
      end
    end
  end
  self:add_trails(fitted.trails)
  for index, point in ipairs(fitted.ties or {}) do
    self:add("hips_tip" .. (index > 1 and "_" .. index or ""), "hips", point, SURE)
  end
end

local function refuse_plain_shape(shape, file)
  if math.min(shape.width, shape.height) < LEAST_WIDTH or shape:is_plain() then
    local MESSAGE = "there is no figure in it, only a shape with no head or limbs; to cut it all "
      .. "the same, give its skeleton with --joints"
    rm.fail { file = file, message = MESSAGE }
  end
end

local function fit(shape, hints, file)
  local beast = hints.plan ~= "biped" and quadruped.survey(shape)
  if hints.plan == "quadruped" and not beast then
    local MESSAGE = "it shows no legs at two ends of a body; give its skeleton with --joints"
    rm.fail { file = file, message = MESSAGE }
  end
  local lead = beast and beast.score - QUADRUPED_SCORE or -math.huge
  if not hints.plan and math.abs(lead) < CLOSE_CALL then
    local taken, other = "biped", "quadruped"
    if lead > 0 then
      taken, other = other, taken
    end
    local message = ("taken as a %s, but it may be a %s; for that, add --plan %s"):format(
      taken,
      other,
      other
    )
    rm.finding { code = "unsure_plan", file = file, message = message }
  end
  if beast and (hints.plan or lead > 0) then
    return quadruped.fit(shape, beast, hints.facing)
  end
  return biped.fit(shape, hints.facing)
end

local function link(joints)
  local named = {}
  for _, joint in ipairs(joints) do
    named[joint.name] = joint
    if joint.parent then
      table.insert(named[joint.parent].children, joint)
    end
  end
  return joints
end

---One warning for each limb, since its joints are unsure together.
---@param joints cut.Joint[] parents first
---@param file rigmill.File
---@param folder string of the rig, as a word for a shell
function find.warn_of_doubts(joints, file, folder)
  local groups, group_of = {}, {}
  for _, joint in ipairs(joints) do
    if joint.doubt then
      local group = group_of[joint.parent]
      if not group then
        group = { first = joint, choices = {} }
        table.insert(groups, group)
      end
      group_of[joint.name] = group
      table.insert(group, ('"%s"'):format(joint.name))
      table.insert(group.choices, ("joints.%s=%g,%g"):format(joint.name, unpack(joint.at)))
    end
  end
  for _, group in ipairs(groups) do
    local MESSAGE = "unsure of %s: %s; look at owners.png, and run `rigmill set %s %s` with the "
      .. "right places, or give them with --joints, which also frees them to move in full"
    local names, choices = table.concat(group, ", "), table.concat(group.choices, " ")
    local message = MESSAGE:format(names, group.first.doubt, folder, choices)
    local finding =
      { code = "unsure_joint", file = file, bone = group.first.name, message = message }
    finding.value, finding.threshold = group.first.confidence, SURE
    rm.finding(finding)
  end
end

local function warn_of_missing(body, file)
  for _, kind in ipairs { "arms", "legs" } do
    for _, side in ipairs { "left", "right" } do
      local names = {}
      for index, name in ipairs(LIMB_NAMES[kind]) do
        names[index] = name .. "_" .. side
      end
      if not body.named[names[1]] then
        local MESSAGE = 'no limb shows for "%s", "%s" and "%s", so the rig has none; if it is '
          .. "drawn, give those three with --joints"
        local severity = body.view == "side" and side ~= body.near and "note" or "warning"
        local message = MESSAGE:format(unpack(names))
        rm.finding {
          code = "unsure_joint",
          severity = severity,
          file = file,
          bone = names[1],
          message = message,
        }
      end
    end
  end
end

---Raises a finding for each limb that it misses. A joint that it is unsure of gets a `doubt`.
---@param figure rigmill.Image on transparency
---@param file rigmill.File the drawing
---@param hints cut.Hints
---@param joints_file? rigmill.File where the hints' joints are from
---@return cut.Body
function find.body(figure, file, hints, joints_file)
  local shape = Shape.of(figure)
  refuse_plain_shape(shape, file)
  local fitted = fit(shape, hints, file)
  local namer = setmetatable({ shape = shape, figure = figure, joints = {}, fits = {} }, Namer)
  namer:add_all(fitted)
  local joints = corrections.apply(namer.joints, hints.joints or {}, figure, joints_file)
  local body = plan.body(link(joints), fitted.stance)
  for _, limbs in ipairs { body.arms, body.legs } do
    for _, limb in ipairs(limbs) do
      local found = namer.fits[limb.joints[1]]
      if found then
        limb.radius, limb.over_body = shape:measure(found.radius), found.over_body
        limb.is_half_hidden, limb.is_rootless = found.is_half_hidden, found.is_rootless
        limb.is_stub, limb.is_boot = found.is_stub, found.is_boot
      end
    end
  end
  warn_of_missing(body, file)
  return body
end

return find
