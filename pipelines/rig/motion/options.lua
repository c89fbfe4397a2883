-- The rig pipeline's option `motion`.
local gaits = require "pipelines.gait"
local humanoid = require "pipelines.humanoid"

local LONGEST_LIMB = 3

local function limb(summary)
  local function check(bones)
    return (#bones == 0 or #bones > LONGEST_LIMB) and "one to three bones, from the body outwards"
  end
  return { type = "list", check = check, summary = summary }
end

local ACTOR = {}
for _, role in ipairs(humanoid.ROLES) do
  ACTOR[role] =
    { type = "string|list", summary = "Its name, or one for each of several skeletons." }
end

local CLIP = {
  file = { type = "string", summary = "The motion file; by default the one with the clip's name." },
  take = { type = "string|number", summary = "Which of the file's takes." },
  window = gaits.options().window,
  loop = { type = "boolean", summary = "Whether it loops; by default, a gait or an idle does." },
  in_place = { type = "boolean", summary = "Takes the travel out of a clip that plays once." },
}
CLIP.window.summary = "The first and last second of the take to use."

local function is_only_false(value)
  return value == true and "false, or a table of options"
end

---@type rigmill.Option
return {
  type = "table|boolean",
  summary = "How motion files beside a rig become its clips; false leaves them out.",
  fields = {
    source = {
      type = "string",
      holds = "path",
      summary = "A folder of motion files; by default the rig's own.",
    },
    view = {
      type = "string",
      choices = { "side", "three_quarter", "front" },
      summary = "How the rig's figure is seen.",
    },
    facing = { type = "string", choices = { "left", "right" }, summary = "The way that it faces." },
    bones = {
      type = "table",
      summary = "The rig's bones, where they were not found.",
      fields = {
        head = { type = "string", summary = "The bone that turns with the head." },
        left_arm = limb "The upper arm, the forearm and the hand.",
        right_arm = limb "The same.",
        left_leg = limb "The thigh, the shin and the foot.",
        right_leg = limb "The same.",
      },
    },
    actor = { type = "table", fields = ACTOR, summary = "The same for the motion's bones." },
    clips = {
      type = "table",
      summary = "By the name of a clip, how it is made; false leaves it out.",
      each = { type = "table|boolean", fields = CLIP, check = is_only_false },
    },
  },
}
