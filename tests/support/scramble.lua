-- A pipeline that undoes a character's alignment: each clip is cropped to its own box with random
-- margins, and painted ones are rescaled. truth.json says what was done.
local art = require "pipelines.art"
local rm = require "rigmill"

local LEAST_SCALE, MOST_SCALE = 0.9, 1.1

local box_of = rm.step("box_of", function(frames)
  local union = { math.huge, math.huge, 0, 0 }
  for _, frame in ipairs(frames) do
    for index, edge in ipairs(rm.image.box(art.load(frame)) or union) do
      union[index] = (index <= 2 and math.min or math.max)(union[index], edge)
    end
  end
  return union
end)

local scrambled = rm.step("scrambled", function(frame, change)
  local image = art.load(frame):crop(change.left, change.top, change.width, change.height)
  return rm.image.encode(change.scale == 1 and image or image:scale(change.scale), { level = 1 })
end)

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

local SCHEMA = art.with_options {
  source = { type = "string" },
  only = { type = "list" },
  seed = { type = "integer" },
  painted = { type = "boolean" },
}

return rm.pipeline("scramble", SCHEMA, function(options)
  local by_name, truth = {}, {}
  for _, clip in ipairs(art.find(options.source, options).clips) do
    by_name[clip.name] = clip
  end
  for _, wanted in ipairs(options.only) do
    local frames = assert(by_name[wanted], wanted).frames
    local name = wanted:gsub("^%d_", "") -- a prefix that all share would be dropped on reading
    local random = generator { options.seed, name, #frames }
    truth[name] = random_change(box_of(frames):get(), random, options.painted)
    for index, frame in ipairs(frames) do
      rm.write(("%s/%d.png"):format(name, index), scrambled(frame, truth[name]))
    end
  end
  rm.write("truth.json", truth)
end)
