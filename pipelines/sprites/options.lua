-- The options of the sprites pipeline. `rigmill feet` shares those that bear on measuring.
local art = require "pipelines.art"
local name_option = require "pipelines.base.name_option"

local options = {}

local FARTHEST = 1e6

local function coordinate(summary)
  return { type = "number", min = -FARTHEST, max = FARTHEST, summary = summary }
end

---@param y_will_do? boolean
local function point(summary, y_will_do)
  local option =
    { type = "list", of = "number", min = -FARTHEST, max = FARTHEST, summary = summary }
  function option.check(list)
    return #list ~= 2 and not (y_will_do and #list == 1) and "two numbers, x and y"
  end
  return option
end

local function scale(summary, default)
  return { type = "number", min = 0.001, max = 64, default = default, summary = summary }
end

local function fps(summary, default)
  return { type = "number", min = 0.01, max = 1000, default = default, summary = summary }
end

local function steps(stage, summary)
  return { type = "list", of = "step", default = {}, stage = stage, summary = summary }
end

local BOX = { type = "list", of = "number", min = -FARTHEST, max = FARTHEST }
function BOX.check(list)
  local is_box = #list == 4 and list[3] > 0 and list[4] > 0
  return not is_box and "four numbers: x, y, and a width and height above 0"
end

---@class sprites.Override
---@field name? string
---@field scale? number
---@field anchor? number[]
---@field anchor_x? number
---@field anchor_y? number
---@field offset_y? number
---@field airborne? boolean
---@field fps? number
---@field loop? boolean
---@field holds? table<integer|string, number>
---@field events? table<string, integer[]>
---@field boxes? table<string, table<integer|string, number[]>>

local OVERRIDE = {
  name = name_option "What the pack calls it, in place of the name that was found.",
  scale = scale "Multiplies the character's scale, in place of the measured correction.",
  anchor = point "x,y: the point of the clip's canvas that lands on the origin.",
  anchor_x = coordinate "The anchor's x alone.",
  anchor_y = coordinate "The anchor's y alone.",
  offset_y = coordinate "How far below the origin the middle of the canvas is drawn.",
  airborne = { type = "boolean", summary = "Whether it is off the ground; by default, by name." },
  fps = fps "Frames a second, even where the art has durations of its own.",
  loop = { type = "boolean", summary = "Whether it loops." },
  holds = {
    each = { type = "number", min = 0.01, max = 10000 },
    summary = "How many times as long a frame lasts, by its number from 0: { [3] = 2 }.",
  },
  events = {
    each = { type = "list", of = "integer", min = 0 },
    summary = "The frames on which each event fires: { step = { 1, 5 } }.",
  },
  boxes = {
    each = { each = BOX },
    summary = "Each box's place on the frames that have it: { hit = { [3] = { 40, 8, 20, 12 } } }.",
  },
}

---@return rigmill.Schema
function options.for_measuring()
  return art.with_options {
    reference = {
      type = "string",
      summary = "The clip that the others are fitted to; by default an idle, else the first.",
    },
    scale = scale("The size of the reference, against the art's.", 1),
    align = {
      type = "string",
      choices = { "auto", "mean", "none" },
      default = "auto",
      summary = "auto finds the artist's alignment; mean matches feet and heights; none centres.",
    },
    anchor = point "x,y: the origin on the reference's canvas. The other clips follow it.",
    reference_offset = point(
      "y or x,y: the offset that the game already draws the reference with.",
      true
    ),
    feet_alpha = {
      type = "number",
      min = 0,
      max = 1,
      default = 0.5,
      summary = "The scan takes a pixel as solid if it has more alpha than this.",
    },
    feet_share = {
      type = "number",
      min = 0,
      max = 1,
      default = 0.05,
      summary = "The scan stops at a row with solid pixels in this share of the box's width.",
    },
    pixel_art = { type = "boolean", summary = "Whether it is pixel art; by default, by its look." },
    lock = {
      type = "string|boolean",
      holds = "path",
      default = true,
      summary = "The file of saved anchors; by default anchors.lock in the source, if it is there.",
    },
    clips = { each = { fields = OVERRIDE }, default = {}, summary = "Overrides, by clip." },
  }
end

local BUILDING = {
  source = {
    type = "string",
    holds = "path",
    default = ".",
    summary = "The folder that holds the art.",
  },
  name = name_option "The pack's name; by default the target's.",
  characters = {
    type = "boolean|list",
    default = false,
    summary = "Whether to give each character in the source a pack of its own; or their names.",
  },
  fps = fps("Frames a second, where the art has no durations.", 12),
  loop = {
    type = "boolean|list",
    summary = "The clips that loop, or true or false for all; by default, by names and pixels.",
  },
  shadow_width = {
    type = "number",
    min = 0,
    max = FARTHEST,
    summary = "The width of a drop shadow, after scaling; by default, from the reference's stance.",
  },
  before_scan = steps("frame", "Steps that change each frame's canvas, before it is measured."),
  after_scale = steps("frame", "Steps that change each frame at its final size."),
  finish = steps("rig", "Steps that change the finished rig, before it is packed."),
}

---@return rigmill.Schema
function options.for_building()
  local schema = options.for_measuring()
  for name, option in pairs(BUILDING) do
    schema[name] = option
  end
  return require("pipelines.atlas").with_options(schema)
end

return options
