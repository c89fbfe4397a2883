-- The rig file that `rigmill cut` starts an artist with: the joints, the parts, and a wave.
local starter = {}

local TEMPLATE = [[
-- Every build cuts the drawing again, so move a joint, save, and look. Places are its pixels.
return {
  origin = $origin, -- on the ground, between the feet

  bones = {
$bones
  },

  cut = {
$files
    retouched = "parts", -- an image that you paint over in this folder replaces the cut one

    -- Back to front. To overrule the bones, give a part a polygon = { { x, y }, ... }.
    parts = {
$parts
    },
  },

  clips = {
    wave = {
      duration = 1.2,
      loop = true,
      ease = "smooth",
      bones = {
$wave
      },
    },
  },
}
]]

local UPPER_TRACK = "        [%s] = { { 0, 0 }, { 0.6, %d } },"
local LOWER_TRACK = "        [%s] = { { 0, 0 }, { 0.3, %d }, { 0.6, %d }, { 0.9, %d } },"
local BONE = "    { %s%s, at = %s },"

local function quote(text)
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

local function point(at)
  return ("{ %.10g, %.10g }"):format(at[1], at[2])
end

local function wave_lines(wave)
  local lines = { LOWER_TRACK:format(quote(wave.lower), wave.flap, -wave.dip, wave.flap) }
  if wave.upper then
    table.insert(lines, 1, UPPER_TRACK:format(quote(wave.upper), wave.lift))
  end
  return lines
end

---@class cut.Start
---@field joints cut.Joint[] parents first
---@field wave cut.Wave
---@field origin number[]
---@field files table<string, string> the fields of `cut` that name a file
---@field parts { [1]: string, colour: string? }[]

---@param start cut.Start
---@return string
function starter.text(start)
  local lines = { origin = { point(start.origin) }, bones = {}, files = {}, parts = {} }
  lines.wave = wave_lines(start.wave)
  for index, joint in ipairs(start.joints) do
    local parent = joint.parent and (", parent = " .. quote(joint.parent)) or ""
    lines.bones[index] = BONE:format(quote(joint.name), parent, point(joint.at))
  end
  for key, path in pairs(start.files) do
    table.insert(lines.files, ("    %s = %s,"):format(key, quote(path)))
  end
  for index, part in ipairs(start.parts) do
    local colour = part.colour and (", colour = " .. quote(part.colour)) or ""
    lines.parts[index] = ("      { %s%s },"):format(quote(part[1]), colour)
  end
  return (TEMPLATE:gsub("%$(%a+)", function(key)
    return table.concat(lines[key], "\n")
  end))
end

return starter
