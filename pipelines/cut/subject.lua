-- What `rigmill cut` is to cut: the figure and its body, from a drawing and whatever flags say.
local figure = require "pipelines.cut.find.figure"
local find = require "pipelines.cut.find"
local joints = require "pipelines.cut.joints"
local plan = require "pipelines.cut.plan"
local rm = require "rigmill"

local subject = {}

---@class cut.Subject
---@field body cut.Body
---@field figure rigmill.Image on transparency, unless its background could not be told
---@field cleared? rigmill.Blob a PNG of the figure, if that is not the drawing under its mask
---@field has_shadow? boolean painted under its feet
---@field joints_file string where a joint's fault is to be laid

local CHOICES = { plan = { "biped", "quadruped" }, facing = { "left", "right", "front" } }

local function choice(flags, name)
  for _, word in ipairs(CHOICES[name]) do
    if flags[name] == word then
      return word
    end
  end
  if flags[name] then
    local words = table.concat(CHOICES[name], ", ")
    rm.fail { message = ('--%s is "%s"; give one of: %s'):format(name, flags[name], words) }
  end
  return nil
end

local function under_mask(picture, path)
  local mask = rm.image.decode(rm.file(path))
  if mask.width ~= picture.width or mask.height ~= picture.height then
    local MESSAGE = "it is %dx%d, but the drawing is %dx%d; save both at one size"
    rm.fail {
      file = path,
      message = MESSAGE:format(mask.width, mask.height, picture.width, picture.height),
    }
  end
  local isolated = rm.cut.isolate(picture, mask)
  if not isolated:box(128) then
    rm.fail { file = path, message = "it is blank; make the figure white and the paper black" }
  end
  return isolated
end

local function stance_of(hints)
  local is_turned = hints.plan == "quadruped" or hints.facing and hints.facing ~= "front"
  local facing = hints.facing == "left" and "left" or "right"
  return { kind = hints.plan or "biped", view = is_turned and "side" or "front", facing = facing }
end

---@param drawing rigmill.File
---@param flags { joints: string?, mask: string?, plan: string?, facing: string? }
---@return cut.Subject
function subject.read(drawing, flags)
  local hints = { plan = choice(flags, "plan"), facing = choice(flags, "facing") }
  local joints_file, is_whole = flags.joints and rm.file(flags.joints), false
  if joints_file then
    hints.joints, is_whole = joints.read(joints_file, rm.image.size(drawing))
  end

  local image, is_changed = rm.image.decode(drawing), false
  if flags.mask then
    image = under_mask(image, flags.mask)
  elseif is_whole then
    image, is_changed = figure.clear(image, drawing)
  else
    image, is_changed = figure.find(image, drawing)
  end
  local cleared, parted = is_changed and image:encode() or nil, rm.figure.shadow(image)
  image = parted and parted.figure or image
  return {
    body = is_whole and plan.body(hints.joints, stance_of(hints))
      or find.body(image, drawing, hints, joints_file),
    figure = image,
    cleared = cleared,
    has_shadow = parted and true,
    joints_file = flags.joints or drawing.path,
  }
end

---@param body cut.Body
---@return string such as "a biped facing left"
function subject.describe(body)
  if body.kind == "other" then
    return "by its own skeleton"
  end
  local way = body.view == "front" and "from the front" or "facing " .. body.facing
  return ("a %s %s"):format(body.kind, way)
end

---For --json. Its joints have the form of a joints file.
---@param body cut.Body
---@return table
function subject.summary(body)
  local list = {}
  for index, joint in ipairs(body.joints) do
    list[index] = {
      name = joint.name,
      parent = joint.parent,
      at = joint.at,
      confidence = joint.confidence or 1,
    }
  end
  return { plan = body.kind, view = body.view, facing = body.facing, joints = list }
end

return subject
