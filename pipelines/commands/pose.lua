local choice = require "pipelines.commands.shared.choice"
local rm = require "rigmill"

---A rigid part's own corners, which turn with it; or those of the box about a mesh.
local function corners_of(part)
  if part.corners then
    return part.corners[1], part.corners[2], part.corners[5], part.corners[6]
  end
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for index = 1, #part.vertices, 2 do
    local x, y = part.vertices[index], part.vertices[index + 1]
    if type(x) == "number" and x == x then -- not so if it follows a bone that is off
      left, right = math.min(left, x), math.max(right, x)
      top, bottom = math.min(top, y), math.max(bottom, y)
    end
  end
  return left, top, right, bottom
end

local function part_as_text(part)
  local ROW = "%-20s %-20s %9.2f,%8.2f %9.2f,%8.2f"
  local words = { ROW:format(part.slot, part.image, corners_of(part)) }
  if part.vertices then
    table.insert(words, ("mesh of %d vertices"):format(#part.vertices / 2))
  end
  if part.clipped then
    table.insert(words, "clipped")
  end
  return table.concat(words, "  ")
end

local function as_text(pose)
  local lines = { "bone                        a        b        c        d         x         y" }
  for _, bone in ipairs(pose.bones) do
    local ROW = "%-20s %8.4f %8.4f %8.4f %8.4f %9.2f %9.2f"
    lines[#lines + 1] = ROW:format(bone.name, unpack(bone.matrix))
  end
  lines[#lines + 1] =
    "\nslot                 image                        top left        bottom right"
  for _, part in ipairs(pose.draw) do
    table.insert(lines, part_as_text(part))
  end
  return table.concat(lines, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Prints one pose of a pack, through the runtime.",
  usage = "PACK [--clip NAME] [--time SECONDS] [--skin NAME] [--off BONE]...",
  arguments = { 1, 1 },
  flags = choice.flags(),
  options = {},
  examples = { "rigmill pose out/hero.rigpack --clip walk --time 0.25 --off left_arm" },
  direct = true,
  run = function(call)
    local file = rm.file(call.arguments[1])
    local pose = rm.pack.pose(file, choice.options(file, call.flags))
    return { data = pose, text = as_text(pose) }
  end,
}
