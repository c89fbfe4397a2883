-- Fits out a body as a rig: the parts that it is cut into, its springs, and what its clips must know.
local build = require "pipelines.cut.build"
local freedom = require "pipelines.cut.freedom"
local layers = require "pipelines.cut.layers"
local lists = require "pipelines.base.lists"
local outlines = require "pipelines.cut.outlines"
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

---@param member cut.Member
local function limb_roles(member, soles)
  local limb = assert(member.limb)
  local roles = { unpack(limb.joints, 1, 3) }
  if roles[3] and member.is_stiff then
    table.remove(roles, 2)
  end
  roles.side, roles.sole, roles.holds = limb.side, soles[limb], member.holds
  roles.give = member.give < 1 and member.give or nil
  roles.shrink, roles.rigid = member.shrink, member.is_rigid or nil
  return roles
end

local function moves_of(body, members, measured, pixel_size)
  ---@type table<string, any>
  local moves = { plan = body.kind == "quadruped" and body.kind or "biped" }
  moves.view, moves.facing, moves.hips, moves.chest = body.view, body.facing, body.hips, body.chest
  moves.pixel = pixel_size
  local of_limb = {}
  for _, member in ipairs(members) do
    if member.kind == "head" then
      local neck = body.named[body.head].doubt and 0 or FUSED_NECK[moves.plan]
      moves.head, moves.neck = body.head, member.is_fused and neck or nil
    elseif member.limb then
      of_limb[member.limb] = member
    end
  end
  for _, kind in ipairs { "arms", "legs" } do
    moves[kind] = {}
    for _, limb in ipairs(body[kind]) do
      if not of_limb[limb].is_still then
        table.insert(moves[kind], limb_roles(of_limb[limb], measured.soles))
      end
    end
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
  freedom.settle(members, body, trial, pixel_size)
  if pixel_size then
    chosen.parts = layers.jointed(members)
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
  chosen.moves.outlines = outlines.measure(members, body, trial)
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
  for index, area in ipairs(rm.mesh.areas(piece.image, bones)) do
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
      local radii = part.bend and part.bend.radius or {}
      for _, name in ipairs(bend) do
        if radii[name] then
          bend.radius = bend.radius or {}
          bend.radius[name] = radii[name]
        end
      end
      part.bend = #bend > 1 and bend or nil
      table.insert(kept, part)
    end
  end
  return kept
end

return outfit
