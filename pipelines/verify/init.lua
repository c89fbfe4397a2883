-- Checks every frame of every clip of a rig. docs/checks.md is its manual.
local canvas = require "pipelines.pack.canvas"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local size_of = require "pipelines.verify.size"
local skins = require "pipelines.verify.skins"
local takes = require "pipelines.pack.takes"
local timing = require "pipelines.pack.timing"

local verify = {}

-- Unbaked frames are looked at with the figure no larger than the first, and the canvas the second.
local FIGURE_PIXELS, CANVAS_PIXELS = 160, 1024

-- A longer clip is checked at a lower rate.
local MOST_FRAMES, MOST_BONE_FRAMES = 3600, 1000000

-- The report plots a clip's first take, and its others until it holds this many frames of those.
local MOST_PLOTTED_FRAMES = 50000

local LEAST_OUTLINE_PIXELS = 8
local MARGIN = 2

local function threshold(default, summary)
  return { type = "number", min = 0, default = default, summary = summary }
end

---@type rigmill.Schema
verify.SETTINGS = {
  clipped = threshold(0, "Opaque pixels that may lie on one edge of the canvas."),
  coverage = threshold(0.14, "How far coverage may stray from the clip's median, as a share."),
  pop = threshold(0.15, "The share of the picture that may always change at once."),
  pop_ratio = threshold(3, "Beyond that, how many times the change around it."),
  stall = threshold(0, "A change of no more than this share is none."),
  height = threshold(0.08, "How far one drawn frame's height may stray from its neighbours'."),
  joint_degrees = threshold(10, "A jolt in a bone's rotation that is always allowed."),
  joint_shift = threshold(0.025, "The same for its position, as a share of the figure's size."),
  joint_ratio = threshold(6, "Beyond those, how many times the bone's median second difference."),
  gap = threshold(0.06, "The share of a joint that may be open."),
  hole = threshold(0.02, "The share of a part's area that an uncovered hole may have."),
  flip = threshold(0.05, "The share of a mesh's art that may be folded over."),
  stretch = threshold(3, "How many times its length at rest an edge of a mesh may be."),
  apart = threshold(0.0005, "The share of the figure that may come away from it."),
  outline = threshold(0.01, "The share of an outline that may be broken."),
  slide = threshold(0.03, "How far a planted foot may slide, as a share of the figure's size."),
  float = threshold(0.08, "The same for how far a foot may stay above the ground."),
  contrast = threshold(1.5, "The least contrast ratio of a part's outline with the background."),
  background = {
    type = "string",
    check = function(text)
      return not canvas.colour(text) and "a colour, such as 203040"
    end,
    summary = "The game's, as RRGGBB; turns on the contrast note.",
  },
  game_size = { type = "number", min = 1, max = 4096, summary = "The figure's height in game." },
}

---@type rigmill.Option
verify.OPTION = {
  type = "boolean|table",
  summary = "Whether to check every frame, or the thresholds to check by.",
  fields = verify.SETTINGS,
}

---The values of verify.SETTINGS, and:
---@class verify.Settings
---@field file? string what findings name
---@field every? boolean also run the checks that a stock pipeline leaves out
---@field [string] any

---Frame N of the result is what `rigmill render --frame N` draws.
local function times_of(take)
  local clip = take.rig.clips[1]
  if not clip or clip.frames > 0 then
    return clip and timing.of(clip).times or { 0 }
  end
  local count = timing.count(clip) + ((clip.loop or clip.duration == 0) and 0 or 1)
  local affordable = math.ceil(MOST_BONE_FRAMES / (#take.rig.bones + #take.rig.slots))
  return timing.spread(clip, math.min(count, MOST_FRAMES, affordable))
end

local function canvas_for(packed, poses)
  local box = rm.bake.bounds(packed, poses) or { 0, 0, 1, 1 }
  local figure = size_of(packed, poses) or canvas.longer_side(box)
  local scale = math.min(1, FIGURE_PIXELS / figure, CANVAS_PIXELS / canvas.longer_side(box))
  local chosen = canvas.around(box, { scale = scale, margin = MARGIN })
  chosen.sampling = scale < 1 and "bilinear" or "auto"
  return chosen
end

---@type fun(take: pack.Take, settings: verify.Settings, is_unwanted: true?): verify.Measures
verify.take = rm.step("verify.take", function(take, settings, is_unwanted)
  local packed, poses = takes.open(take, times_of(take))
  local film = { take = take, pack = packed, poses = poses, canvas = canvas_for(packed, poses) }
  film.kept = take.skin and {}
  local verdict = require "pipelines.verify.film"(film, settings)
  local measures = is_unwanted and {} or verdict.measures --[[@as verify.Measures]]
  measures.losses = settings.every and verdict.losses or nil
  if film.kept and #film.kept > 0 then
    measures.findings = film.kept
  end
  return measures
end, "Checks one clip in one variant and skin.") --[[@as function]]

local readability = rm.step("verify.readability", function(take, settings)
  local packed, poses = takes.open(take, { 0 })
  local box = rm.bake.bounds(packed, poses) or { 0, 0, 1, 1 }
  local height = settings.game_size or box[4] - box[2]
  local chosen = canvas.around(box, { scale = height / (box[4] - box[2]), margin = MARGIN })
  chosen.background = canvas.colour(settings.background)
  for _, part in ipairs(rm.verify.contrast(packed, poses, chosen)) do
    local slot = take.rig.slots[part.slot]
    local MESSAGE = '"%s" has a contrast of %.2f with the background at %d px; give it an outline'
    if part.outline >= LEAST_OUTLINE_PIXELS and part.contrast < settings.contrast then
      rm.finding {
        severity = "note",
        code = "readability",
        message = MESSAGE:format(slot.name, part.contrast, height),
        file = settings.file,
        bone = slot.bone,
        value = part.contrast,
        threshold = settings.contrast,
      }
    end
  end
end, "Notes the parts that are hard to see on the game's background.")

---@param option table|boolean|nil the value of verify.OPTION
---@param file string what findings name
---@return verify.Settings? settings nil if checks are off
function verify.settings(option, file)
  if option ~= false then
    local settings = rm.options(verify.SETTINGS, option ~= true and option or {})
    settings.file = file
    return settings
  end
end

---In a plan: checks the rest pose of each variant, and each take that is not among those done.
---@param rig pack.Rig complete
---@param settings verify.Settings
---@param done? table<string, verify.Measures> by the take's name
---@return verify.Measures[] measures or futures of them
function verify.run(rig, settings, done)
  local in_skins = {} -- a list for each clip, whose takes come together
  local function check(take, is_unwanted)
    local checked = verify.take(take, settings, is_unwanted)
    if take.skin then
      local last = in_skins[#in_skins]
      if not last or last.clip ~= take.clip then
        table.insert(in_skins, { clip = take.clip, takes = {} })
      end
      table.insert(in_skins[#in_skins].takes, checked)
    end
    return checked
  end
  for _, take in ipairs(takes.at_rest(rig)) do
    if #rig.slots > 1 then
      check(take, true)
    end
    if settings.background and take.first then
      readability(take, settings)
    end
  end
  local measures, clips, plotted = {}, lists.by_name(rig.clips), 0
  for _, take in ipairs(takes.list(rig)) do
    plotted = plotted + (take.first and 0 or timing.count(clips[take.clip]))
    local measured = done and done[takes.name(take)]
    if take.first or settings.every or plotted <= MOST_PLOTTED_FRAMES then
      table.insert(measures, measured or check(take))
    elseif not measured then
      check(take, true)
    end
  end
  for _, clip in ipairs(in_skins) do
    skins.tell_once(clip.takes)
  end
  if settings.every then
    require("pipelines.verify.details").report(rm.get(measures), settings)
  end
  return measures
end

return verify
