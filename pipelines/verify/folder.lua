-- Checks a folder of frames, taken as a baked sheet.
local Subject = require "pipelines.verify.subject"
local art = require "pipelines.art"
local changes = require "pipelines.verify.changes"
local choose_loops = require "pipelines.pack.loops"
local figure = require "pipelines.verify.figure"
local lists = require "pipelines.base.lists"
local pixels = require "pipelines.verify.pixels"
local rm = require "rigmill"

local BOTTOM = 4

-- A figure on a canvas that was cropped to it is usually at least this share of its height.
local SNUG = 0.7
local MOST_SIDES = 3

local measure = rm.step("verify.frames", function(frames)
  local measured, last = {}, art.load(frames[#frames])
  local before = last
  for index, frame in ipairs(frames) do
    local image = index == #frames and last or art.load(frame)
    measured[index], before = rm.verify.frame(image, before), image
    measured[index].fill = measured[index].height / image.height
  end
  return measured
end, "Measures the frames of one clip.")

---Art that was cropped to fit fills its canvas and touches most sides of it, or stands on its
---bottom edge, with nothing cut off.
local function is_cropped(clips)
  local touched, standing, fills = { 0, 0, 0, 0 }, 0, {}
  for _, frames in ipairs(clips) do
    for _, frame in ipairs(frames) do
      for side, length in ipairs(frame.edges) do
        touched[side] = length > 0 and 1 or touched[side]
      end
      standing = standing + (frame.edges[BOTTOM] > 0 and 1 or 0)
      table.insert(fills, frame.fill)
    end
  end
  local sides = touched[1] + touched[2] + touched[3] + touched[4]
  return sides >= MOST_SIDES and lists.median(fills) >= SNUG or standing > #fills / 2
end

---A check that was not made must not pass for one that found nothing.
local function note_sizes(subject)
  for frame = 2, subject.count do
    if not subject.frames[frame].change then
      local message = "its size is not that of the frame before, so no pop or stall can be seen "
        .. "between such frames; export all on one canvas"
      return subject:report(frame, { code = "size", severity = "note", message = message })
    end
  end
end

---In a plan.
---@param path string
---@param settings verify.Settings
return function(path, settings)
  local clips, measured = art.find(path, settings).clips, {}
  choose_loops(clips, settings.loop)
  for index, clip in ipairs(clips) do
    measured[index] = measure(clip.frames)
  end
  measured = rm.get(measured)
  local clipping = is_cropped(measured) and "warning" or "error"
  for index, clip in ipairs(clips) do
    local subject = Subject {
      frames = measured[index],
      loop = clip.loop,
      settings = settings,
      names = { clip = clip.name },
      files = lists.pluck(clip.frames, "file"),
    }
    pixels.empty(subject, "error")
    pixels.clipped(subject, clipping)
    pixels.coverage(subject, "warning")
    changes.pop(subject, "warning")
    changes.stall(subject, "warning")
    figure(subject)
    note_sizes(subject)
  end
end
