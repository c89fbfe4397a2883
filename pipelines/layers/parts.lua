-- Turns layers into the parts and bones of a rig. docs/layers.md gives the rules.
local document = require "pipelines.layers.document"
local drop_background = require "pipelines.layers.background"
local markers = require "pipelines.layers.markers"
local rm = require "rigmill"

---@class layers.Options
---@field hide_layers? string[]
---@field show_layers? string[]
---@field split? string[] groups whose layers are each a part
---@field join? string[] groups that are one part, although they hold groups

local ROOT = "root"
local BONE_LIMIT = 64 -- of a slot that bends
local SLOT_BLENDS = {
  normal = "normal",
  additive = "additive",
  plus = "additive",
  multiply = "multiply",
  screen = "screen",
}

local key_of = document.key_of

local function joined(first, second)
  return table.move(second, 1, #second, #first + 1, table.move(first, 1, #first, 1, {}))
end

---Lists of a visible layer and of those clipped to it. A layer that inherits alpha lies on all that
---is below it in its group, so it is among the `overlays` of each of those stacks.
---@param overlays layers.Layer[] those that lie on the whole group
local function stacks_of(layers, overlays)
  local stacks, shown = {}, {}
  for _, layer in ipairs(layers) do
    if #stacks == 0 or not (layer.clipped or layer.atop) then
      table.insert(stacks, { layer, overlays = {} })
    elseif layer.clipped then
      table.insert(stacks[#stacks], layer)
    else
      for _, stack in ipairs(stacks) do
        table.insert(stack.overlays, layer)
      end
    end
  end
  for _, stack in ipairs(stacks) do
    stack.overlays = joined(stack.overlays, overlays)
    shown[#shown + 1] = stack[1].visible and stack or nil
  end
  return shown
end

local function groups_named(read, names, option, file)
  local groups, known, chosen = {}, {}, {}
  for _, layer in ipairs(document.all(read.layers)) do
    if layer.layers then
      groups[#groups + 1], known[#known + 1] = layer, layer.name
    end
  end
  for _, name in ipairs(names or {}) do
    local found = false
    for _, group in ipairs(groups) do
      if key_of(group.name) == key_of(name) then
        chosen[group], found = true, true
      end
    end
    if not found then
      local message = ('%s: it has no group "%s"; %s'):format(option, name, rm.suggest(name, known))
      rm.fail { code = "option", file = file, message = message }
    end
  end
  return chosen
end

---@class layers.Builder
---@field file rigmill.File
---@field parts rig.SuppliedPart[]
---@field bones table[]
---@field taken table<string, integer> how often each name has been asked for
---@field warned table<string, true> by problem, since an overlay is in many parts
---@field split table<layers.Layer, true>
---@field join table<layers.Layer, true>
local Builder = {}
Builder.__index = Builder

function Builder:add_bone(layer, parent)
  local base = document.tidy(layer.name)
  local name = base
  while self.taken[name] do
    self.taken[base] = self.taken[base] + 1
    name = ("%s %d"):format(base, self.taken[base])
  end
  self.taken[name] = 1
  table.insert(self.bones, { name, parent = parent, at = layer.pivot })
  return self.bones[#self.bones]
end

---A bone for each of a layer's joints, each hanging from the one before.
---@return string[]? bend the bones of its part, if that bends
function Builder:add_joints(layer, bone)
  if not layer.joints then
    return nil
  elseif not layer.pivot then
    self:refuse_joints(layer, "has no pivot to say which end holds on; add a `$pivot` there")
    return nil
  elseif #layer.joints >= BONE_LIMIT then
    self:refuse_joints(
      layer,
      ("has over %d of them; paint one dot for each"):format(BONE_LIMIT - 1)
    )
    return nil
  end
  local bend = { bone[1] }
  for index, joint in ipairs(markers.in_order(layer.pivot, layer.joints)) do
    bend[index + 1] = self:add_bone({ name = bone[1] .. " joint", pivot = joint }, bend[index])[1]
  end
  return bend
end

function Builder:refuse_joints(layer, cause)
  local message = ('"%s" does not bend at its joints: it %s'):format(layer.name, cause)
  rm.finding { code = "layer", file = self.file, message = message }
end

function Builder:add_part(stack, parent)
  local base, layers = stack[1], joined(stack, stack.overlays)
  local blend, problems = base.blend, document.problems(layers)
  if not SLOT_BLENDS[blend] then
    table.insert(problems, ('part "%s" has the blend mode "%s"'):format(base.name, blend))
  end
  for _, problem in ipairs(problems) do
    if not self.warned[problem] then
      document.warn(self.file, { problem })
      self.warned[problem] = true
    end
  end
  base.blend, base.clipped, base.atop = "normal", nil, nil
  local piece = rm.layers.flatten(layers)
  if not piece.image then
    return
  end
  local bone = self:add_bone(base, parent)
  bone.at = bone.at or markers.centre(piece)
  table.insert(self.parts, {
    name = bone[1],
    picture = { image = piece.image, left = 0, top = 0 },
    width = piece.image.width,
    height = piece.image.height,
    at = { piece.left, piece.top },
    blend = SLOT_BLENDS[blend],
    bend = self:add_joints(base, bone),
  })
end

---The box around the parts from the `first` on.
function Builder:box(first)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for index = first, #self.parts do
    local part = self.parts[index]
    left, right = math.min(left, part.at[1]), math.max(right, part.at[1] + part.width)
    top, bottom = math.min(top, part.at[2]), math.max(bottom, part.at[2] + part.height)
  end
  return left, top, right, bottom
end

function Builder:splits(stack)
  local group, holds_parts = stack[1], false
  for _, layer in ipairs(group.layers or {}) do
    holds_parts = holds_parts or layer.visible and (layer.pivot or layer.layers and not group.pivot)
  end
  local can_split = #stack == 1 and document.is_plain(group) and not group.problem
  if self.split[group] and not can_split then
    local MESSAGE = 'group "%s" cannot be split: it has an opacity, mask, blend mode, effect or '
      .. "clipped layer of its own; move that to its layers"
    rm.fail { code = "option", file = self.file, message = MESSAGE:format(group.name) }
  end
  return self.split[group] or (can_split and holds_parts and not self.join[group])
end

function Builder:add_group(group, overlays, parent)
  local first, bone = #self.parts + 1, self:add_bone(group, parent)
  self:add_stacks(stacks_of(group.layers, overlays), bone[1])
  if not self.parts[first] then
    table.remove(self.bones)
    return
  elseif not bone.at then
    local left, top, right, bottom = self:box(first)
    bone.at = { (left + right) / 2, (top + bottom) / 2 }
  end
  if group.joints then
    self:refuse_joints(group, "is made of several parts; name one, as in `$joint arm`")
  end
end

function Builder:add_stacks(stacks, parent)
  for _, stack in ipairs(stacks) do
    if self:splits(stack) then
      self:add_group(stack[1], stack.overlays, parent)
    else
      self:add_part(stack, parent)
    end
  end
end

---In a step. It changes the document.
---@param read layers.Document
---@param file rigmill.File
---@param options layers.Options
---@return rig.Supply
return function(read, file, options)
  local builder =
    setmetatable({ file = file, parts = {}, bones = {}, taken = {}, warned = {} }, Builder)
  builder.split = groups_named(read, options.split, "split", file)
  builder.join = groups_named(read, options.join, "join", file)
  local top = { name = ROOT, layers = read.layers }
  markers.lift(top, file)
  local root, stacks = builder:add_bone(top), stacks_of(top.layers, {})
  drop_background(stacks, read, file, options)
  builder:add_stacks(stacks, ROOT)
  if top.joints then
    builder:refuse_joints(top, "is the whole file; name a layer, as in `$joint arm`")
  end
  if #builder.parts == 0 then
    rm.fail { code = "empty", file = file, message = "nothing shows in it; unhide a layer" }
  end
  local left, _, right, bottom = builder:box(1)
  root.at = root.at or { math.floor((left + right) / 2), bottom }
  return { parts = builder.parts, bones = builder.bones, origin = root.at }
end
