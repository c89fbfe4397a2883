local rm = require "rigmill"
local surface = require "pipelines.ground.surface"

local EACH_LINE = 10

---@param scanned ground.Surface
local function as_c(name, scanned)
  local heights, lines = scanned.heights, {}
  for first = 1, #heights, EACH_LINE do
    local last = math.min(first + EACH_LINE - 1, #heights)
    table.insert(lines, ("    %s,"):format(table.concat(heights, ", ", first, last)))
  end
  return table.concat({
    ("/* For a box of %d by %d pixels. */"):format(scanned.width, scanned.height),
    ("static const int32_t %s_heights[] = {"):format(name),
    table.concat(lines, "\n"),
    "};",
    ("static const rig_surface %s_surface = {%s_heights, %d, %d};"):format(
      name,
      name,
      #heights,
      scanned.stepped and 1 or 0
    ),
  }, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Prints the top edge of a terrain image, as a surface for ground contact.",
  usage = "IMAGE",
  arguments = { 1, 1 },
  options = surface.OPTIONS,
  examples = {
    "rigmill surface hill.png --set spacing=4 > hill.h",
    "rigmill surface stairs.png --set stepped=true --json",
  },
  run = function(call)
    local file = rm.file(call.arguments[1])
    local scanned = rm.get(surface.scan(file, call.options))
    local name = file.stem:gsub("[^%w]", "_"):gsub("^%f[%w_][%d_]", "terrain_%0")
    return { data = scanned, text = as_c(name, scanned) }
  end,
}
