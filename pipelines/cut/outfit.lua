-- Fits out a body as a rig: the parts that it is cut into, its springs, and what its clips must know.
local build = require "pipelines.cut.build"
local layers = require "pipelines.cut.layers"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local outfit = {}

---@class cut.Outfit
---@field parts table[] as in a rig file
---@field traits table<string, table> by bone, its fields other than its place
---@field moves table as pipelines.rig.moves takes
---@field pixel_art? boolean
---@field ground? number

local SPRINGS = {
  tail = { limit = 25, air = 0.4 },
  ear = { frequency = 3.2, limit = 16, air = 0.4, hang = 0.2 },
  cape = { frequency = 1.8, limit = 18, air = 0.6 },
}
local FUSED_NECK = { biped = 0, quadruped = 0.6 }
local FUSED_ARM = 0.15
local SUPPLE = 0.2 -- half a leg's width over its length, up to which it bends fully
local STIFFEST = 0.4

---How much of a clip's motion a limb can take before it folds, or drags the body along.
local function give_of(member)
  if member.is_fused then
    return FUSED_ARM
  end
  local give = member.kind == "leg" and SUPPLE * member.length / member.radius or 1
  return give < 1 and math.max(math.floor(give * 10) / 10, STIFFEST) or nil
end

---@param member cut.Member
local function limb_roles(member, body, measured, pixel_size)
  local limb = assert(member.limb)
  local has_middle = not pixel_size or layers.has_middle_joint(member, pixel_size)
  local roles = { unpack(limb.joints, 1, 3) }
  if roles[3] and not has_middle then
    table.remove(roles, 2)
  end
  roles.side, roles.sole, roles.give = limb.side, measured.soles[limb], give_of(member)
  for _, held in ipairs(body.held) do
    roles.holds = roles.holds or lists.set(limb.joints)[held.hand]
  end
  return roles
end

local function moves_of(body, members, measured, pixel_size)
  ---@type table<string, any>
  local moves = { plan = body.kind == "quadruped" and body.kind or "biped", boxes = measured.boxes }
  moves.view, moves.facing, moves.hips, moves.chest = body.view, body.facing, body.hips, body.chest
  moves.pixel = pixel_size
  local of_limb = {}
  for _, member in ipairs(members) do
    if member.kind == "head" then
      moves.head, moves.neck = body.head, member.is_fused and FUSED_NECK[moves.plan] or nil
    elseif member.limb then
      of_limb[member.limb] = member
    end
  end
  for _, kind in ipairs { "arms", "legs" } do
    moves[kind] = lists.map(body[kind], function(limb)
      return limb_roles(of_limb[limb], body, measured, pixel_size)
    end)
  end
  return moves
end

---@param body cut.Body
---@param figure rigmill.Image on transparency
---@param try fun(parts: table[]): cut.Outcome cuts it along its lines, and lists the borders
---@return cut.Outfit
function outfit.choose(body, figure, try)
  local grain = rm.feet.scan(figure).pixel_size or 0
  local pixel_size = grain > 0 and grain or nil
  local members = layers.members(body)
  local trial = try(layers.whole(members))
  local measured = build.measure(members, body, trial)
  local chosen = { traits = {}, ground = measured.ground, pixel_art = pixel_size and true }
  layers.settle(members, body, trial)
  if pixel_size then
    chosen.parts = layers.jointed(members, pixel_size)
  else
    chosen.parts = layers.skinned(members, body)
  end
  for _, chain in ipairs(body.chains) do
    chosen.traits[chain.joints[1]] = { spring = SPRINGS[chain.kind] }
  end
  for _, member in ipairs(pixel_size and {} or members) do
    if member.limb and member.limb.joints[3] then
      chosen.traits[member.limb.joints[3]] = { rigid = true }
    elseif member.kind == "head" and body.kind == "biped" then
      chosen.traits[member.joints[1]] = { rigid = true }
    end
  end
  chosen.moves = moves_of(body, members, measured, pixel_size)
  return chosen
end

---The bones of a bend that have some of the piece nearest to them.
local function bones_on_art(bend, piece, body)
  local is_listed, bones, nearest, kept = lists.set(bend), {}, {}, {}
  for _, joint in ipairs(body.joints) do
    nearest[joint.name] = nearest[joint.parent]
    if is_listed[joint.name] then
      local at = { joint.at[1] - piece.x, joint.at[2] - piece.y }
      table.insert(bones, { name = joint.name, at = at, parent = nearest[joint.parent] })
      nearest[joint.name] = #bones
    end
  end
  for index, area in ipairs(rm.mesh.make(piece.image, bones).areas) do
    kept[bones[index].name] = area > 0
  end
  return lists.filter(bend, function(name)
    return kept[name]
  end)
end

local BONE_LIMIT = 64 -- of a mesh

---Leaves out what the drawing does not show: parts with no pixels, and bones that would bend nothing.
---@param parts table[] changed in place
---@param body cut.Body
---@param outcome cut.Outcome of those parts
---@return table[] parts
function outfit.prune(parts, body, outcome)
  local kept = {}
  for index, part in ipairs(parts) do
    local piece, bend = outcome.parts[index], { unpack(part.bend or {}, 1, BONE_LIMIT) }
    if piece.image then
      for _, art in ipairs { piece, piece.backing } do
        bend = #bend > 1 and bones_on_art(bend, art, body) or bend
      end
      part.bend = #bend > 1 and bend or nil
      table.insert(kept, part)
    end
  end
  return kept
end

return outfit
