local choice = require "pipelines.commands.shared.choice"
local rm = require "rigmill"

local function as_text(pose)
  local lines = { "bone                        a        b        c        d         x         y" }
  for _, bone in ipairs(pose.bones) do
    local ROW = "%-20s %8.4f %8.4f %8.4f %8.4f %9.2f %9.2f"
    lines[#lines + 1] = ROW:format(bone.name, unpack(bone.matrix))
  end
  lines[#lines + 1] =
    "\nslot                 image                        top left        bottom right"
  for _, part in ipairs(pose.draw) do
    local corners = part.corners
    local place = corners
        and ("%9.2f,%8.2f %9.2f,%8.2f"):format(corners[1], corners[2], unpack(corners, 5, 6))
      or ("a mesh of %d vertices"):format(#part.vertices / 2)
    table.insert(lines, ("%-20s %-20s %s"):format(part.slot, part.image, place))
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
