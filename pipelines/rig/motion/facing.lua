-- Which way a 2D figure is seen and faces, and so which of its limbs are its left and its right.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local words = require "pipelines.rig.motion.words"

local facing = {}

local BLUNT, POINTED = 0.08, 0.3 -- how far a foot reaches to one side of its ankle, as `pointing`
local NARROW, BROAD = 0.3, 0.6 -- from shoulder to shoulder, in lengths of the trunk
local CROOKED = 25 -- degrees of a drawn knee that tell for sure which way it bends
local ramp = decisions.ramp

local function toes_towards(legs, way)
  return ramp(math.min(way * legs[1].pointing, way * legs[2].pointing), BLUNT, POINTED)
end

local function has_depth_words(limbs)
  return #lists.filter(limbs, function(limb)
    return words(limb.upper).near or words(limb.upper).far
  end) > 0
end

local function breadth_of(figure)
  local one, other = figure.arms[1], figure.arms[2]
  if not other then
    return 0
  end
  local trunk = math.abs(figure.pelvis[2] - (one.root[2] + other.root[2]) / 2)
  return ramp(math.abs(one.root[1] - other.root[1]) / math.max(trunk, 1), NARROW, BROAD)
end

local function hides_one_arm(figure)
  local hidden = lists.filter(figure.arms, function(arm)
    return arm.depth < figure.depth
  end)
  return #hidden > 0 and #hidden < #figure.arms
end

---@return art.Candidate[]
local function views_of(figure, is_turned)
  local legs, breadth = figure.legs, breadth_of(figure)
  local together = math.max(toes_towards(legs, 1), toes_towards(legs, -1))
  local turned = decisions
    .signs()
    :add(is_turned, 4, "its starter clips face one way")
    :add(together, 1.5, "both feet point one way")
    :add(has_depth_words(legs), 1.5, "its legs are named as near and far")
    :add(hides_one_arm(figure), 0.8, "one arm is behind the trunk")
  local front = decisions.signs():add(true, 0.7, "nothing shows that it is turned")
  front:add(legs[1].pointing * legs[2].pointing < -BLUNT ^ 2, 1, "its feet point apart")
  local side = decisions.signs(turned):add(1 - breadth, 0.3, "its shoulders are in line")
  local quarter = decisions.signs(turned):add(breadth, 0.3, "its shoulders are apart")
  local function seen(signs, words_for, view)
    return signs:candidate("seen from " .. words_for, view, "motion.view=" .. view)
  end
  local is_side = breadth < 0.5 -- the two differ too little for a close call to matter
  return {
    seen(front, "the front", "front"),
    is_side and seen(side, "the side", "side") or seen(quarter, "three-quarters", "three_quarter"),
  }
end

---@return art.Candidate[]
local function ways_of(figure)
  local legs, ways = figure.legs, {}
  local toes = (legs[1].pointing + legs[2].pointing) / 2
  local crook = lists.mean(legs, function(leg)
    return matrix.shortest(leg.angles[2] - leg.angles[1])
  end)
  for index, name in ipairs { "right", "left" } do
    local way = index == 1 and 1 or -1
    ways[index] = decisions
      .signs()
      :add(ramp(way * toes, 0, POINTED), 1.5, "its toes point that way")
      :add(ramp(way * crook, 0, CROOKED), 0.6, "its knees bend that way")
      :add(way == 1, 0.3, "most figures do")
      :candidate("facing " .. name, name, "motion.facing=" .. name)
  end
  return ways
end

---Sets `view` and `forward`.
---@param figure motion.Figure
---@param stated motion.Stated
---@param options table the option `motion`
---@param file rigmill.File
function facing.decide(figure, stated, options, file)
  local function ask(question, candidates)
    local asked = { question = question, subject = file.name, file = file }
    return decisions.make(asked, candidates).value
  end
  figure.view = options.view or stated.view or ask("view", views_of(figure, stated.facing ~= nil))
  local way = options.facing or stated.facing
  way = way or figure.view == "front" and "right" or ask("facing", ways_of(figure))
  figure.forward = way == "left" and -1 or 1
end

---Above 0 if a limb is the figure's right one, and the other its left. Names may have been mirrored
---with the art, so from the side the limb in front is the near one, whatever it is called.
local function rightness(figure, limb, other, chain)
  local said = words(limb.upper)
  local named = (chain.side == "right" or said.right) and 1
    or (chain.side == "left" or said.left) and -1
    or (said.near or said.far) and (said.near and 1 or -1) * figure.forward
  if chain.is_given or chain.side then
    return chain.side == "right" and 1 or -1
  elseif figure.view == "front" then
    return -limb.outward
  end
  local nearness = limb.depth - (other and other.depth or figure.depth)
  return nearness ~= 0 and nearness * figure.forward or named or -limb.outward
end

---Sets the `side` and the `outward` of each limb of one kind.
---@param figure motion.Figure
---@param limbs motion.Limb[]
---@param chains motion.Chain[] from which they were measured
function facing.sort_sides(figure, limbs, chains)
  local is_pair = #limbs == 2
  local middle = is_pair and (limbs[1].root[1] + limbs[2].root[1]) / 2 or figure.pelvis[1]
  for index, limb in ipairs(limbs) do
    local is_level = limb.root[1] == middle
    limb.outward = (limb.root[1] > middle or is_level and index == 2) and 1 or -1
    local other = is_pair and limbs[3 - index] or nil
    limb.side = rightness(figure, limb, other, chains[index]) > 0 and "right" or "left"
  end
  if is_pair and limbs[1].side == limbs[2].side then
    limbs[2].side = limbs[1].side == "left" and "right" or "left"
  end
end

return facing
