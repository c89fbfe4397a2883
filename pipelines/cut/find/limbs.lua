-- Places the joints of a limb along its middle line, where that bends.
local line = require "pipelines.cut.find.line"

local limbs = {}

limbs.SLENDER = 2.2 -- a branch with less is a corner or a bump

---A limb as it was found.
---@class cut.Fit
---@field points cut.Point[] its root, middle joint, wrist or ankle, and tip
---@field radius number
---@field confidence number
---@field doubt? string
---@field over_body? boolean
---@field is_half_hidden? boolean
---@field is_mirrored? boolean whether the other side has its like
---@field train? cut.Point the end of what trails from a leg
---@field is_rootless? boolean whether nothing shows of its upper half
---@field is_stub? boolean whether too little of a leg shows to tell its shape
---@field is_boot? boolean whether it is a leg that was found from the ground up
---@field branch? cut.Branch
---@field held? cut.Point[] the tips of what it holds

---Shares of a limb's length: where the wrist or ankle may lie, and where it usually does.
local END = { least = 0.55, most = 0.92, usual = 0.82 }
local MIDDLE = { least = 0.35, most = 0.65, usual = 0.5 } -- of the way to that
local PROPORTION_WEIGHT = 0.012 -- against how closely the bones follow the line
local FLARE = 1.5 -- times its usual width: where a limb is wider, its middle line veers to the trunk's
local ROOT_LENGTH = 36 -- pixels of the sketch
local TRIES = 12

local function tries(range, count)
  local list = {}
  for step = 0, TRIES do
    local share = range.least + (range.most - range.least) * step / TRIES
    local cost = PROPORTION_WEIGHT * (share - range.usual) ^ 2
    table.insert(list, { index = 1 + math.floor(share * (count - 1) + 0.5), cost = cost })
  end
  return list
end

---@param points cut.Point[] one for each pixel, from the root to the tip
---@return cut.Point[] joints the root, the middle joint, the wrist or ankle, and the tip
function limbs.joints(points)
  local scale, best, least = (#points) ^ 3, {}, math.huge
  for _, ending in ipairs(tries(END, #points)) do
    for _, middle in ipairs(tries(MIDDLE, ending.index)) do
      local straying = line.straying(points, 1, middle.index)
        + line.straying(points, middle.index, ending.index)
        + line.straying(points, ending.index, #points)
      local cost = straying / scale + ending.cost + middle.cost
      if cost < least then
        best, least =
          { points[1], points[middle.index], points[ending.index], points[#points] }, cost
      end
    end
  end
  return best
end

---@param branch cut.Branch
---@return boolean
function limbs.hangs(branch)
  local entry = branch.free[1]
  return branch.tip.y - entry.y > 1.2 * math.abs(branch.tip.x - entry.x)
end

---Its half-width near the trunk, where no thin sword can be taken for it.
---@param branch cut.Branch
---@return number
function limbs.root_radius(branch)
  return line.radius(line.slice(branch.free, 1, math.min(#branch.free, ROOT_LENGTH)))
end

---A limb goes on inside the trunk: by its own half-width, and if it hangs, up to a given row.
---@param branch cut.Branch
---@param row number
---@param most number the furthest that it may go on
---@return cut.Point[] points from its root to its tip
function limbs.rooted(branch, row, most)
  local radius, first = limbs.root_radius(branch), 1
  while first < 0.4 * #branch.free and branch.free[first].radius > FLARE * radius do
    first = first + 1
  end
  local free = line.slice(branch.free, first)
  local entry, further =
    free[1], line.along(free, line.clamp(branch.length * 0.35, 1, ROOT_LENGTH / 2))
  local hanging = math.max(0, (further.y - entry.y) / math.max(line.distance(entry, further), 1))
  local inner =
    line.towards(entry, further, -line.distance(entry, branch.free[1]) - math.min(radius, most))
  local rise = line.clamp(inner.y - row, 0, most) * hanging ^ 2
  local root = { x = inner.x, y = inner.y - rise }
  return line.from(root, free)
end

---@param confidence number
---@param doubt? string
---@return cut.Fit
function limbs.along(points, branch, confidence, doubt)
  local joints = limbs.joints(points)
  return {
    points = joints,
    radius = limbs.root_radius(branch),
    confidence = confidence,
    doubt = doubt,
    branch = branch,
  }
end

---Whether a limb runs along any of the free part of a branch, beyond its very start.
---@param fit cut.Fit
---@param branch cut.Branch
---@return boolean
function limbs.passes(fit, branch)
  local outer = line.slice(branch.free, math.ceil(#branch.free / 4))
  for index = 2, #fit.points do
    for _, point in ipairs(line.from(fit.points[index - 1], { fit.points[index] })) do
      if line.distance(line.nearest(outer, point), point) < fit.radius + 2 then
        return true
      end
    end
  end
  return false
end

return limbs
