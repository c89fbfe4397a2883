-- Reads the `cut` section of a rig file, with the bones that it is cut by.
local Skeleton = require "pipelines.rig.skeleton"
local bends = require "pipelines.rig.bends"
local check = require "pipelines.rig.check"
local move_joints = require("pipelines.rig.joints").move
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local seams = require "pipelines.cut.seams"
local source = require "pipelines.rig.source"

local SECTION = {
  drawing = "string",
  silhouette = "string",
  mask = "string",
  retouched = "string",
  bleed = "size",
  lines = "boolean",
  shadow = "boolean",
  parts = "table",
}
local PART = {
  "string",
  bone = "string",
  polygon = "table",
  rectangle = "table",
  colour = "colour",
  image = "string",
  behind = "string|false",
  at = "point",
  overlap = "size",
  radius = "size",
  bend = "table",
}
local LEVELS = 255
local DECIMALS = 2 -- so that a new origin, which moves nothing, does not cut again

---@class cut.Reader
---@field folder string
---@field skeleton rig.Skeleton
---@field entries table<string, table> the bones as written, by name
local Reader = {}
Reader.__index = Reader

---@return rigmill.File?
function Reader:file(subject, key)
  local file = subject[key] and rm.file(self.folder .. subject[key]) or nil
  if file and not rm.exists(file) then
    local MESSAGE = 'there is no file "%s"; give its path from the rig file\'s folder'
    check.mistake(subject, key, MESSAGE, subject[key])
  end
  return file
end

---A point on the drawing, so far along a bone.
---@return number[]
function Reader:point(name, along)
  local x, y = matrix.apply(self.skeleton.world[name], along or 0, 0)
  local origin = self.skeleton.origin
  return { matrix.round(x + origin[1], DECIMALS), matrix.round(y + origin[2], DECIMALS) }
end

---A bone runs to its tip and to each of its children. A root that was given no place only stands
---on the ground, and runs nowhere.
---@return { bone: string, from: number[], to: number[], joint: string? }[]
function Reader:limbs()
  local limbs = {}
  local function add(bone, to, joint)
    local from, placed = self:point(bone.name), self.entries[bone.name] or {}
    local has_length = from[1] ~= to[1] or from[2] ~= to[2]
    if has_length and (bone.parent or placed.at or placed.x or placed.y) then
      table.insert(limbs, { bone = bone.name, from = from, to = to, joint = joint })
    end
  end
  for _, bone in ipairs(self.skeleton.bones) do
    add(bone, self:point(bone.name, bone.length))
    if bone.parent then
      add(self.skeleton.named[bone.parent], self:point(bone.name), bone.name)
    end
  end
  return limbs
end

---With no list of parts, each bone that runs somewhere has one, in front of its parent's.
function Reader:default_parts(section)
  local parts, runs = {}, {}
  for _, limb in ipairs(self:limbs()) do
    runs[limb.bone] = true
  end
  for _, bone in ipairs(self.skeleton.bones) do
    if runs[bone.name] then
      table.insert(parts, source.inherit({ bone.name }, self.entries[bone.name]))
    end
  end
  if #parts == 0 then
    check.mistake(section, nil, "there is nothing to cut by; add `parts`, or bones with an `at`")
  end
  return parts
end

local function polygon_of(entry)
  local points = check.list(entry.polygon, "{ x, y }")
  for index in ipairs(points) do
    check.value(points, index, "point")
  end
  if #points < 3 then
    check.mistake(entry, "polygon", "a polygon needs three points or more, each as { x, y }")
  end
  return points
end

local function rectangle_of(entry)
  local function field(index, kind, name)
    return check.value(entry.rectangle, index, kind, name .. " of { x, y, width, height }")
  end
  local left, top = field(1, "number", "the x"), field(2, "number", "the y")
  local right, bottom = left + field(3, "size", "the width"), top + field(4, "size", "the height")
  return { { left, top }, { right, top }, { right, bottom }, { left, bottom } }
end

local function colour_of(entry, section)
  if not section.mask then
    check.mistake(entry, "colour", 'a part with a colour needs a mask = "file.png" to find it in')
  end
  local colour = check.rgba(entry.colour)
  for index, level in ipairs(colour) do
    colour[index] = math.floor(level * LEVELS + 0.5)
  end
  return colour
end

---@return cut.Part
function Reader:part(entry, section)
  local name = entry[1]
  local key, what = entry.bone and "bone" or 1, "`bone` in this part, and no bone named"
  check.known(entry, key, entry[key], self.skeleton.named, entry.bone and "bone" or what)
  local at = entry.at or { 0, 0 }
  if at[1] % 1 ~= 0 or at[2] % 1 ~= 0 then
    check.mistake(entry, "at", "an image must sit on whole pixels; round its `at`")
  end

  local part = { name = name, bone = entry[key], at = at, bones = {}, polygons = {} }
  part.pivot, part.overlap, part.fill = self:point(part.bone), entry.overlap, entry.behind ~= false
  part.image, part.behind = self:file(entry, "image"), self:file(entry, "behind")
  part.radius = entry.radius
  part.colour = entry.colour and colour_of(entry, section)
  part.polygons[1] = entry.polygon and polygon_of(entry)
  part.polygons[#part.polygons + 1] = entry.rectangle and rectangle_of(entry)
  return part
end

---Gives each part its parent, and the bones that run through it.
---@param parts cut.Part[]
---@return table<string, true> joints the bones that should stand on the art
function Reader:connect(parts)
  local carriers, joints = {}, {}
  for index = #parts, 1, -1 do
    local bone = parts[index].bone
    carriers[bone] = not seams.is_cut_by_bones(parts[index]) and carriers[bone] or index
  end
  for _, bone in ipairs(self.skeleton.bones) do
    carriers[bone.name] = carriers[bone.name] or carriers[bone.parent]
  end
  for _, part in ipairs(parts) do
    part.parent = carriers[self.skeleton.named[part.bone].parent]
    if part.parent and not part.image then
      joints[part.bone] = true
    end
  end
  for _, limb in ipairs(self:limbs()) do
    local part = parts[carriers[limb.bone]]
    if part then
      table.insert(part.bones, limb.from)
      table.insert(part.bones, limb.to)
    end
    if part and seams.is_cut_by_bones(part) then
      joints[limb.bone], joints[limb.joint or limb.bone] = true, true
    end
  end
  for _, part in ipairs(parts) do
    part.bones = #part.bones > 0 and part.bones or { part.pivot, part.pivot }
  end
  return joints
end

---@param given table the rig file
---@param folder string its folder, with a final slash
---@param places? table<string, number[]> the option `joints`
---@return cut.Request
return function(given, folder, places)
  given = move_joints(given, places)
  local section = check.fields(check.value(given, "cut", "table"), SECTION, "`cut`")
  check.value(section, "drawing", "string", "the drawing to cut")
  local skeleton = Skeleton.new(given.bones, given.origin)
  local _, entries = check.entries(given.bones, Skeleton.BONE, "bone")
  local reader = setmetatable({ folder = folder, skeleton = skeleton, entries = entries }, Reader)

  local plan = { parts = {}, joints = {}, pixel_art = given.pixel_art, bleed = section.bleed }
  plan.lines, plan.shadow = section.lines, section.shadow
  local bent = {}
  local sites = { parts = {}, joints = {}, drawing = source.site(section, "drawing") }
  for _, key in ipairs { "drawing", "silhouette", "mask" } do
    plan[key] = reader:file(section, key)
  end
  local written = check.entries(section.parts, PART, "part")
  for index, entry in ipairs(#written > 0 and written or reader:default_parts(section)) do
    plan.parts[index], sites.parts[index] = reader:part(entry, section), source.site(entry)
    if entry.bend then
      bends.read(entry, skeleton) -- so that a mistake is told here, with its line
      bent[entry[1]] = entry.bend
    end
  end
  for name in pairs(reader:connect(plan.parts)) do
    table.insert(plan.joints, { name = name, at = reader:point(name) })
    table.insert(
      sites.joints,
      (places or {})[name] and { is_option = true } or source.site(entries[name])
    )
  end
  return {
    plan = plan,
    bends = bent,
    sites = sites,
    origin = skeleton.origin,
    retouched = section.retouched and folder .. section.retouched,
  }
end
