-- A few points round the art that could be driven into the ground: the trunk, the head, each foot,
-- each hand with what it holds, and each tail or cape.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"

local outlines = {}

local GRID = 80 -- samples along the longer side of a piece
local VISIBLE = 64 -- alpha
local WAYS = 12 -- in which the furthest point is taken
local STRAY = 1.5 -- radii of a limb
local ALIKE = 0.04 -- of the figure's longer side: points that are closer count as one

---@param piece cut.Piece
local function solid_points(piece)
  local points, image = {}, assert(piece.image)
  local step = math.ceil(math.max(image.width, image.height) / GRID)
  for y = image.height - 1, 0, -step do
    for x = 0, image.width - 1, step do
      if select(4, image:get(x, y)) >= VISIBLE then
        table.insert(points, { piece.x + x, piece.y + y })
      end
    end
  end
  return points
end

local function furthest(points, angle)
  local across, down, best, most = math.sin(angle), math.cos(angle), points[1], -math.huge
  for _, point in ipairs(points) do
    local reach = point[1] * across + point[2] * down
    if reach > most then
      best, most = point, reach
    end
  end
  return { best[1] + (across > 0 and 1 or 0), best[2] + (down > 0 and 1 or 0) }
end

local function corners_of(points, alike)
  local corners = {}
  for way = 0, WAYS - 1 do
    local corner = furthest(points, 2 * math.pi * way / WAYS)
    if
      way == 0
      or math.min(matrix.distance(corner, corners[#corners]), matrix.distance(corner, corners[1]))
        > alike
    then
      table.insert(corners, corner)
    end
  end
  return corners
end

---In the finished mesh, what a limb took from far beside it goes with the trunk.
---@return number[][] own, number[][] strays
local function without_strays(limb, points, body)
  local own, strays, joints = {}, {}, limb.limb.joints
  for _, point in ipairs(points) do
    local nearest = math.huge
    for _, name in ipairs(joints) do
      nearest = math.min(nearest, matrix.distance(point, body.named[name].at))
    end
    local is_own = limb.holds or limb.is_lifted or nearest < STRAY * limb.radius + limb.length / 4
    table.insert(is_own and own or strays, point)
  end
  return own, strays
end

---@return string bone, number[][] points
local function end_of(limb, points, body)
  local joints = limb.limb.joints
  if limb.is_stiff then
    return joints[limb.kind == "arm" and 1 or math.min(#joints, 3)], points
  end
  local root, middle, last = unpack(lists.map(joints, function(name)
    return body.named[name].at
  end))
  return joints[3],
    lists.filter(points, function(point)
      local to_upper = math.min(matrix.distance(point, root), matrix.distance(point, middle))
      local is_held = limb.holds and to_upper > limb.length / 2 + limb.radius
      return is_held or 2 * matrix.distance(point, last) < to_upper
    end)
end

---@param members cut.Member[] settled
---@param body cut.Body
---@param trial cut.Outcome with a part for each member
---@return table<string, number[][]> by bone
function outlines.measure(members, body, trial)
  local by_bone, box = {}, trial.box
  local function add(bone, points)
    by_bone[bone] = by_bone[bone] or {}
    lists.append(by_bone[bone], points)
  end
  for index, member in ipairs(members) do
    local points = trial.parts[index].image and solid_points(trial.parts[index]) or {}
    if member.is_still then
      add(body.hips, points)
    elseif member.limb then
      local own, strays = without_strays(member, points, body)
      add(body.hips, strays)
      add(end_of(member, own, body))
    else
      add(member.joints[1], points)
    end
  end
  for bone, points in pairs(by_bone) do
    local alike = ALIKE * math.max(box[3] - box[1], box[4] - box[2])
    by_bone[bone] = points[1] and corners_of(points, alike)
  end
  return by_bone
end

return outlines
