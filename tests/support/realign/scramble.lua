-- A pipeline that undoes a character's alignment: each clip is cropped to its own box with random
-- margins, and painted ones are rescaled. truth.json says what was done, and which clips the artist
-- put where nothing in the drawing says.
local art = require "pipelines.art"
local landmarks = require "landmarks"
local rm = require "rigmill"

local LEAST_SCALE, MOST_SCALE = 0.9, 1.1

local function scaled(image, scale)
  return (scale or 1) == 1 and image or image:scale(scale)
end

local load_frame = rm.step("load_frame", art.load)

local load_file = rm.step("load_file", function(file, cell, scale)
  local image, frames = rm.image.decode(file), {}
  cell = cell or image.width
  for left = 0, image.width - cell, cell do
    table.insert(frames, scaled(image:crop(left, 0, cell, image.height), scale))
  end
  return frames
end)

local box_of = rm.step("box_of", function(frames)
  local union = { math.huge, math.huge, 0, 0 }
  for _, frame in ipairs(frames) do
    for index, edge in ipairs(rm.image.box(frame) or union) do
      union[index] = (index <= 2 and math.min or math.max)(union[index], edge)
    end
  end
  return union
end)

local scrambled = rm.step("scrambled", function(frame, change)
  local image = frame:crop(change.left, change.top, change.width, change.height)
  return rm.image.encode(scaled(image, change.scale), { level = 1 })
end)

local is_hidden = rm.step("is_hidden", landmarks.hide_place)

local function generator(seed)
  local MULTIPLIER, MODULUS = 48271, 2 ^ 31 - 1
  local state = tonumber(rm.hash(seed):sub(1, 7), 16) + 1
  return function()
    state = state * MULTIPLIER % MODULUS
    return state / MODULUS
  end
end

local function random_change(box, random, is_painted)
  local function margin()
    return math.floor(random() * (box[4] - box[2]) / 2)
  end
  local change = { left = box[1] - margin(), top = box[2] - margin() }
  change.width, change.height = box[3] + margin() - change.left, box[4] + margin() - change.top
  change.scale = is_painted and LEAST_SCALE + random() * (MOST_SCALE - LEAST_SCALE) or 1
  return change
end

-- A truth names the files of each clip, so its score does not depend on how folders are read.
local function clips_by_files(character)
  local clips = {}
  for name, pattern in pairs(character.clips) do
    clips[name] = {}
    for _, file in ipairs(rm.glob(character.source .. "/" .. pattern)) do
      for _, frame in ipairs(load_file(file, character.cell, character.scale):get()) do
        table.insert(clips[name], frame)
      end
    end
    assert(#clips[name] > 0, ("%s/%s is missing"):format(character.source, pattern))
  end
  return clips
end

local function clips_by_reading(character, options)
  local by_name, clips = {}, {}
  for _, clip in ipairs(art.find(character.source, options).clips) do
    by_name[clip.name] = clip
  end
  for wanted in character.only:gmatch "[^,]+" do
    local name = wanted:gsub("^%d_", "") -- a prefix that all share would be dropped on reading
    clips[name] = {}
    for index, frame in ipairs(assert(by_name[wanted], wanted).frames) do
      clips[name][index] = load_frame(frame)
    end
  end
  return rm.get(clips)
end

local SCHEMA = art.with_options { character = { type = "string" }, seed = { type = "integer" } }

return rm.pipeline("scramble", SCHEMA, function(options)
  local character, truth = rm.json.decode(rm.file(options.character)), {}
  local clips = character.only and clips_by_reading(character, options) or clips_by_files(character)
  for name, frames in pairs(clips) do
    local random = generator { options.seed, name, #frames }
    local change = random_change(box_of(frames):get(), random, character.painted)
    for index, frame in ipairs(frames) do
      rm.write(("%s/%d.png"):format(name, index), scrambled(frame, change))
    end
    truth[name] = { change = change, is_hidden = is_hidden(frames, clips[character.reference]) }
  end
  rm.write("truth.json", truth)
end)
