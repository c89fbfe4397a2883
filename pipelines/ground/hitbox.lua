-- The box that a character's body has in the game, stored in its pack as the mark "hitbox". It
-- stands on the origin and is centred there, so it is the same in a mirror.
local canvas = require "pipelines.pack.canvas"
local complete = require "pipelines.pack.complete"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local takes = require "pipelines.pack.takes"

local hitbox = {}

local NAME, OPAQUE = "hitbox", 128
local MOST_PIXELS = 256 -- a larger figure is measured at this size

local THIN = 0.4 -- of the usual row: a narrower one at the top is a feather or a blade
local FEET = 0.1 -- of the height

-- The box may stick out on each side by the larger of these shares of the stance and the height.
local OVERHANG_OF_STANCE, OVERHANG_OF_HEIGHT = 0.5, 0.15

local function size(summary)
  return { type = "number", min = 1, max = 65536, summary = summary }
end

---@type rigmill.Option
hitbox.OPTION = {
  type = "boolean|table",
  default = false,
  summary = 'Whether to store the mark "hitbox", derived from the art; or its size.',
  fields = { width = size "In pixels of the pack.", height = size "In pixels of the pack." },
}

---@return { y: integer, count: integer, left: integer, right: integer }[] rows that show anything
local function rows_of(image)
  local rows = {}
  for y = 0, image.height - 1 do
    local row = { y = y, count = 0 }
    for x = 0, image.width - 1 do
      if select(4, image:get(x, y)) >= OPAQUE then
        row.count, row.left, row.right = row.count + 1, row.left or x, x + 1
      end
    end
    if row.left then
      table.insert(rows, row)
    end
  end
  return rows
end

local function stance_of(rows)
  local left, right = math.huge, 0
  for index = #rows - math.ceil(FEET * #rows) + 1, #rows do
    left, right = math.min(left, rows[index].left), math.max(right, rows[index].right)
  end
  return right - left
end

---The figure at rest, with the bones of a tool switched off.
---@type fun(take: pack.Take, off: string[]): rigmill.Future of { width, height, stance }, or nil
local measure = rm.step("ground.measure", function(take, off)
  local packed, poses = takes.open(take, { 0 })
  poses.off = off
  local box = rm.bake.bounds(packed, poses) or { 0, 0, 1, 1 }
  local view = canvas.around(box, { scale = math.min(1, MOST_PIXELS / canvas.longer_side(box)) })
  local rows = rows_of(rm.bake.draw(packed, poses, view)[1])
  if #rows == 0 then
    return nil
  end
  local usual, top = lists.median(lists.pluck(rows, "count")), 1
  while rows[top].count < THIN * usual do
    top = top + 1
  end
  local height = (view.origin[2] - rows[top].y) / view.scale
  return { width = usual / view.scale, height = height, stance = stance_of(rows) / view.scale }
end, "Measures the body of a rig at rest.") --[[@as function]]

local function tool_bones(rig)
  local tool = (rig.optional.tool or {})[1]
  return tool and { lists.by_name(rig.slots)[tool.slot].bone } or {}
end

local function is_still(rig, bone)
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      if track.bone == bone.name then
        return false
      end
    end
  end
  local placed = table.concat(matrix.tidy(matrix.of(bone)), " ")
  return not bone.parent and placed == table.concat(matrix.IDENTITY, " ")
end

---The name of a bone that stays at the origin, which is added if there is none.
local function still_bone(rig)
  local name, taken = NAME, {}
  for _, bone in ipairs(rig.bones) do
    if is_still(rig, bone) then
      return bone.name
    end
    taken[bone.name] = true
  end
  while taken[name] do
    name = name .. "_"
  end
  table.insert(rig.bones, { name = name })
  return name
end

local function own_mark(rig)
  for _, mark in ipairs(rig.marks) do
    if mark.name == NAME and mark.shape == "box" then
      return mark
    end
  end
end

local function warn_of_hovering(width, widest, stance, file)
  local MESSAGE = "the hitbox is %g px wide and the stance %g, so the character would hover %g px "
    .. "off a ledge; set hitbox.width to %d or less"
  stance = matrix.round(stance, 1)
  local message = MESSAGE:format(width, stance, (width - stance) / 2, widest)
  rm.finding { code = "hover", message = message, file = file, value = width, threshold = widest }
end

---In a plan. A box that the rig already has under that name is kept, and checked.
---@param rig pack.Rig complete; it is changed in place
---@param given table|true the option
---@param file string what findings name
function hitbox.add(rig, given, file)
  local art, mark = measure(takes.plain(rig), tool_bones(rig)):get(), own_mark(rig)
  if not art or art.height < 1 then
    local MESSAGE = "nothing stands above the origin at rest, so it has no hitbox; move the origin"
    return rm.fail { code = "option", file = file, message = MESSAGE }
  end
  local overhang = math.max(OVERHANG_OF_STANCE * art.stance, OVERHANG_OF_HEIGHT * art.height)
  local widest = math.floor(art.stance + 2 * overhang)
  if not mark then
    given = given ~= true and given or {}
    local width = given.width or math.max(2, 2 * math.floor(math.min(art.width, widest) / 2))
    local height = given.height or matrix.round(art.height, 0)
    mark = { name = NAME, shape = "box", x = -width / 2, y = -height, width = width }
    mark.bone, mark.height = still_bone(rig), height
    table.insert(rig.marks, mark)
    complete(rig)
  end
  if mark.width > math.max(widest, 2) then
    warn_of_hovering(mark.width, widest, art.stance, file)
  end
end

return hitbox
