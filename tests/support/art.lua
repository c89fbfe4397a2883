-- Drives pipelines.art and `rigmill extract` for tests. Options are given as "key=value".
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local with_code = require "tests.support.with_code"

local art = {}

-- Writes the clips as JSON. Each frame goes through a step, as it does in a real pipeline.
local PIPELINE = [[
local art = require "pipelines.art"
local rm = require "rigmill"

local look_at = rm.step("look_at", function(frame)
  local image = art.load(frame)
  local box = image:box()
  local seen = { box or false, art.load_for_scan(frame):box() or false }
  return { seen = seen, red = box and (image:get(box[1], box[2])) }
end)

local schema = art.with_options { source = { type = "string", default = "." } }
return rm.pipeline("clips", schema, function(options)
  local clips = {}
  for _, clip in ipairs(art.find(options.source, options).clips) do
    clips[clip.name] = { loop = clip.loop, frames = {} }
    for index, frame in ipairs(clip.frames) do
      local shown = { file = frame.file, name = frame.name, duration = frame.duration }
      local look = rm.get(look_at(frame))
      shown.pivot, shown.boxes, shown.seen = frame.pivot, frame.boxes, look.seen
      shown.red, shown.events = look.red, frame.events
      clips[clip.name].frames[index] = shown
    end
  end
  rm.write("clips.json", rm.json.encode(clips))
end)
]]

local function settings(...)
  local words = {}
  for _, option in ipairs { ... } do
    table.move({ "--set", option }, 1, 2, #words + 1, words)
  end
  return unpack(words)
end

function art.project(files)
  local project = Project(files)
  project:write("pipeline.lua", PIPELINE)
  return project
end

-- The clips by name, and the build's summary. A frame's `seen` is its box, and the scan's.
-- Its `red` is that at the top left of the box.
function art.find(project, ...)
  local summary = project:build(settings(...))
  return json.decode(project:read "out/clips.json"), summary
end

-- For each clip, the ends of its frames' names: "0 1 2".
function art.outline(clips)
  local outline = {}
  for name, clip in pairs(clips) do
    local ends = {}
    for index, frame in ipairs(clip.frames) do
      ends[index] = frame.name:match "[^#]*$"
    end
    outline[name] = table.concat(ends, " ")
  end
  return outline
end

-- The first finding with a code.
function art.finding(summary, code)
  return with_code(summary, code)[1]
end

-- The pictures that `extract` writes, and what it prints.
function art.extract(project, path, ...)
  local listing, frames = project:json("extract", path, "-o", "extracted", settings(...)), {}
  for index = 1, #listing.frames do
    frames[index] = png.decode(project:read(("extracted/%04d.png"):format(index - 1)))
  end
  project:remove "extracted"
  return frames, listing
end

-- A picture as text: the red of each pixel, "." where it is transparent, and "/" between rows.
function art.reds(picture)
  local words = {}
  for y = 0, picture.height - 1 do
    words[#words + 1] = y > 0 and "/" or nil
    for x = 0, picture.width - 1 do
      local red, _, _, alpha = picture:get(x, y)
      words[#words + 1] = alpha > 0 and red or "."
    end
  end
  return table.concat(words, " ")
end

-- The same for each frame of a file.
function art.reds_of(name, content, ...)
  local frames = art.extract(Project { [name] = content }, name, ...)
  for index, frame in ipairs(frames) do
    frames[index] = art.reds(frame)
  end
  return frames
end

return art
