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
local LIFT, FLAP, DIP = 20, 30, 5 -- degrees

local function quote(text)
  return (("%q"):format(text):gsub("\\\n", "\\n"))
end

local function point(at)
  return ("{ %.10g, %.10g }"):format(at[1], at[2])
end

---The end of the limb to wave: a hand by its name, or else what reaches farthest out and up.
---@param joints cut.Joint[]
---@return cut.Joint
local function find_hand(joints)
  local root, best, best_score = joints[1], nil, -math.huge
  local NAMED = 1e6
  for _, joint in ipairs(joints) do
    local name = joint.name:lower()
    local score = math.abs(joint.at[1] - root.at[1]) + (root.at[2] - joint.at[2]) / 2
    score = score + ((name:find "hand" or name:find "wrist") and NAMED or 0)
    if joint.parent and #joint.children == 0 and score > best_score then
      best, best_score = joint, score
    end
  end
  return best --[[@as cut.Joint]]
end

local function wave(joints)
  local named = {}
  for _, joint in ipairs(joints) do
    named[joint.name] = joint
  end
  local hand = find_hand(joints)
  local elbow = named[hand.parent]
  local shoulder = elbow.parent and named[elbow.parent]
  local is_arm = shoulder and shoulder.parent and #shoulder.children == 1
  local up = hand.at[1] < (is_arm and shoulder or elbow).at[1] and 1 or -1
  local lines = { LOWER_TRACK:format(quote(elbow.name), up * FLAP, -up * DIP, up * FLAP) }
  if is_arm then
    table.insert(lines, 1, UPPER_TRACK:format(quote(shoulder.name), up * LIFT))
  end
  return lines
end

---@class cut.Start
---@field joints cut.Joint[] parents first
---@field origin number[]
---@field files table<string, string> the fields of `cut` that name a file
---@field parts { [1]: string, colour: string? }[]

---@param start cut.Start
---@return string
function starter.text(start)
  local lines = { origin = { point(start.origin) }, bones = {}, files = {}, parts = {} }
  lines.wave = wave(start.joints)
  for index, joint in ipairs(start.joints) do
    local parent = joint.parent and (", parent = " .. quote(joint.parent)) or ""
    lines.bones[index] = ("    { %s%s, at = %s },"):format(
      quote(joint.name),
      parent,
      point(joint.at)
    )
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
