-- A project that packs a small rig from pictures made in a test, and delivers it.
--
--   local project = puppet {
--     parts = { { name = "arm", parent = "body", x = 4, y = -9, pivot = { 1, 1 }, picture = p } },
--     clips = { puppet.clip("wave", 1, true, { ["arm.rotation"] = { 0, 0, 0.5, 90, 1, 0 } }) },
--   }
--
-- Each part is a bone, a slot and an image of one name; one with no picture is a bone alone, and one
-- that is `hidden` does not show at rest.
local Project = require "tests.support.project"
local json = require "dkjson"

local PIPELINE = [[
local complete = require "pipelines.pack.complete"
local deliver = require "pipelines.deliver"
local rm = require "rigmill"

return rm.pipeline("puppet", deliver.with_options {}, function(options)
  local rig = rm.json.decode(rm.file "rig.json")
  for _, page in ipairs(rig.pages) do
    page.png = rm.blob(rm.read(page.png))
  end
  deliver.run({ name = "puppet", rig = complete(rig) }, options)
end) { report = false }
]]

local SLOT_CHANNELS = { look = true, holder = true, alpha = true }

local puppet = {}

-- Tracks are "subject.channel" = { time, value, time, value..., curve = ? }.
function puppet.clip(name, duration, loop, tracks)
  local clip, paths = { name = name, duration = duration, loop = loop, tracks = {} }, {}
  for path in pairs(tracks) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  for index, path in ipairs(paths) do
    local subject, channel = path:match "^(.*)%.(.*)$"
    local track, flat = { channel = channel, keys = {} }, tracks[path]
    track[SLOT_CHANNELS[channel] and "slot" or "bone"] = subject
    for key = 1, #flat / 2 do
      track.keys[key] = { time = flat[2 * key - 1], value = flat[2 * key], curve = flat.curve }
    end
    clip.tracks[index] = track
  end
  return clip
end

local function add_picture(rig, files, part)
  local name, width, height = part.name, part.picture.width, part.picture.height
  local pivot = part.pivot or { 0, 0 }
  files[name .. ".png"] = part.picture:encode()
  table.insert(rig.images, {
    name = name,
    page = #rig.pages,
    width = width,
    height = height,
    full_width = width,
    full_height = height,
  })
  table.insert(rig.pages, { png = name .. ".png", width = width, height = height })
  local slot = { name = name, bone = name, look = name, blend = part.blend, colour = part.colour }
  if part.hidden then
    slot.look = nil
  end
  table.insert(rig.slots, slot)
  local matrix = { 1, 0, 0, 1, -pivot[1], -pivot[2] }
  table.insert(rig.skins[1].parts, { slot = name, look = name, image = name, matrix = matrix })
end

function puppet.files(given)
  local files = { ["pipeline.lua"] = PIPELINE }
  local rig = { name = "puppet", bones = {}, slots = {}, images = {}, pages = {} }
  rig.skins = { { name = "default", parts = {} } }
  rig.clips, rig.variants, rig.pixel_art = given.clips, given.variants, given.pixel_art
  for index, part in ipairs(given.parts) do
    rig.bones[index] =
      { name = part.name, parent = part.parent, x = part.x, y = part.y, rotation = part.rotation }
    if part.picture then
      add_picture(rig, files, part)
    end
  end
  files["rig.json"] = json.encode(rig)
  return files
end

return setmetatable(puppet, {
  __call = function(_, given)
    return Project(puppet.files(given))
  end,
})
