-- Compares measured gaits, and says what is wrong with one.
local find_named = require "pipelines.base.find_named"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local gaits = {}

---docs/locomotion.md defines the fields. Those from `speed` on are there only for a gait.
---@class gait.Gait
---@field duration_s number
---@field key_rate_hz? number
---@field loop "closed"|"open"|"no"
---@field cycle_s? number
---@field in_place boolean
---@field leg_length number
---@field confidence number
---@field speed? number
---@field heading_deg? number
---@field swing_along? number
---@field swing_across? number
---@field left? locomotion.Foot
---@field right? locomotion.Foot
---@field sides? "undecided" a silhouette does not show which foot is which
---@field cut? table for rm.motion.cut
---@field [string] any

---@class locomotion.Foot
---@field plant number
---@field mid_stance number
---@field by_harmonic number
---@field by_contact? number
---@field stance? number
---@field slides? boolean
---@field height? number[] over the cycle
---@field along? number[]

local MISNAMED_DEGREES = 22.5
local SHUFFLE_SHARE = 0.5

---The field of a foot that each marker goes by.
local MARKERS = { stance = "mid_stance", harmonic = "by_harmonic", plant = "plant" }

---@alias gait.Marker "stance"|"harmonic"|"plant"

---The options that say how to measure.
---@param marker? gait.Marker the default, if not "harmonic"
---@return rigmill.Schema
function gaits.options(marker)
  return {
    reference = { type = "string|number", summary = "The clip that the others are held to." },
    marker = {
      type = "string",
      choices = { "stance", "harmonic", "plant" },
      default = marker or "harmonic",
      summary = "What is aligned: both mid-stances, the left foot's whole swing, or its landing.",
    },
    feet = {
      type = "list",
      check = function(feet)
        return #feet ~= 0 and #feet ~= 2 and "two bones: the left, then the right"
      end,
      summary = "The left and the right ankle, if names do not tell.",
    },
    window = {
      type = "list",
      of = "number",
      check = function(window)
        return not (#window == 0 or #window == 2 and window[1] < window[2])
          and "two times, in order"
      end,
      summary = "The first and last second of a take to use; by default its steadiest stretch.",
    },
  }
end

---@param number number
---@param period number
---@return number from -period / 2 up to period / 2
function gaits.centred(number, period)
  return (number + period / 2) % period - period / 2
end

---How much later a gait does what the reference does.
---@param gait gait.Gait
---@param reference gait.Gait
---@param marker gait.Marker
---@return number
function gaits.offset(gait, reference, marker)
  local field = MARKERS[marker]
  local period = (gait.sides or reference.sides) and 0.5 or 1
  local offset = gaits.centred(gait.left[field] - reference.left[field], period)
  if marker == "stance" then -- halfway to what the right foot says
    local by_right = gait.right[field] - reference.right[field]
    offset = offset + gaits.centred(by_right - offset, period) / 2
  end
  return gaits.centred(offset, period)
end

local function height_gaps(gait)
  local gaps = {}
  for index, height in ipairs(gait.left.height) do
    gaps[index] = height - gait.right.height[index]
  end
  return gaps
end

---The same by a method that shares nothing with the markers: the lag at which the differences in
---height between the feet agree best. Both gaits must be of whole loops.
---@param gait gait.Gait
---@param reference gait.Gait
---@return number
function gaits.offset_by_heights(gait, reference)
  local own, wanted, scores, best = height_gaps(gait), height_gaps(reference), {}, 0
  local count = #own
  for lag = 0, count - 1 do
    scores[lag] = 0
    for index, gap in ipairs(wanted) do
      scores[lag] = scores[lag] + gap * own[(index + lag - 1) % count + 1]
    end
    best = scores[lag] > scores[best] and lag or best
  end
  local before, after = scores[(best - 1) % count], scores[(best + 1) % count]
  local bend = 2 * scores[best] - before - after
  return gaits.centred((best + (bend > 0 and (after - before) / bend / 2 or 0)) / count, 1)
end

---The clip that an option names, which must be a gait.
---@generic T: { name: string, gait: gait.Gait }
---@param clips T[]
---@param name any
---@param option string
---@return T
function gaits.named(clips, name, option)
  local clip = find_named(clips, name, option)
  if not clip.gait.left then
    local MESSAGE = 'option "%s" names "%s", which shows no gait (confidence %.2f); '
      .. "name a walk or a run"
    local message = MESSAGE:format(option, clip.name, clip.gait.confidence)
    rm.fail { code = "option", clip = clip.name, message = message }
  end
  return clip
end

---@param clip { name: string, gait: gait.Gait, source: { file: rigmill.File }? }
---@param on_screen? boolean
---@return rigmill.Finding[]
function gaits.faults(clip, on_screen)
  local gait, faults = clip.gait, {}
  local function add(code, value, threshold, message)
    local fault = { severity = "warning", code = code, clip = clip.name, message = message }
    fault.value, fault.threshold = value, threshold
    fault.file = clip.source and clip.source.file.path
    faults[#faults + 1] = fault
  end
  local claimed = gait.heading_deg and vocabulary.heading(clip.name, on_screen)
  local off = claimed and math.abs(gaits.centred(gait.heading_deg - claimed, 360))
  if off and off > MISNAMED_DEGREES then
    local MESSAGE = '"%s" is named for a heading of %.0f degrees, but travels at %.0f; rename it'
    add("heading", off, MISNAMED_DEGREES, MESSAGE:format(clip.name, claimed, gait.heading_deg))
  end
  if gait.swing_across and gait.swing_across > SHUFFLE_SHARE * gait.swing_along then
    local MESSAGE = '"%s" is a shuffle: its feet swing %.2f along its heading and %.2f across; '
      .. "leave it out, and warp the others"
    local message = MESSAGE:format(clip.name, gait.swing_along, gait.swing_across)
    add("shuffle", gait.swing_across / gait.swing_along, SHUFFLE_SHARE, message)
  end
  if gait.left and (gait.left.slides or gait.right.slides) then
    local MESSAGE = 'a foot of "%s" never stands still on the ground; match its root to its steps'
    add("slide", nil, nil, MESSAGE:format(clip.name))
  end
  return faults
end

return gaits
