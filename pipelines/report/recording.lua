-- What the report page plays: a rig's names and images, and its clips as the runtime samples them.
local rm = require "rigmill"
local timing = require "pipelines.pack.timing"

local SAMPLES_PER_SECOND = 60

-- Past either of these, clips are sampled more thinly. The second keeps a recording near 5 MB.
local MOST_SAMPLES_OF_CLIP, MOST_MATRICES = 3600, 150000

-- A slot that does not change costs no bytes, only time.
local SLOTS_PER_MATRIX = 8

local function full_count(clip)
  local count = math.floor(clip.duration * SAMPLES_PER_SECOND + 0.5) + (clip.loop and 0 or 1)
  return math.max(1, math.min(count, MOST_SAMPLES_OF_CLIP))
end

---The most samples that a clip may have. Short clips are served first, so only long ones go short.
local function allowance(rig)
  local counts = {}
  for _, clip in ipairs(rig.clips) do
    counts[#counts + 1] = clip.frames == 0 and full_count(clip) or nil
  end
  table.sort(counts)
  local left = MOST_MATRICES / (#rig.bones + #rig.slots * #rig.skins / SLOTS_PER_MATRIX)
  for index, count in ipairs(counts) do
    local share = left / (#counts - index + 1)
    if count > share then
      return math.max(math.floor(share), 2)
    end
    left = left - count
  end
  return MOST_SAMPLES_OF_CLIP
end

local function times_of(clip, most)
  if clip.frames == 0 then
    return timing.spread(clip, math.min(full_count(clip), most))
  end
  local times = {}
  for index, key in ipairs(clip.tracks[1].keys) do
    times[index] = key.time
  end
  return times
end

local function describe_clip(clip, times, recorded)
  recorded.name, recorded.duration, recorded.loop = clip.name, clip.duration, clip.loop
  recorded.events, recorded.count = clip.events, #times
  recorded.starts = clip.frames > 0 and times or nil
  recorded.thinned = clip.frames == 0 and #times + 1 < clip.duration * SAMPLES_PER_SECOND or nil
  return recorded
end

local function record_clips(pack, rig)
  local REST = { duration = 0, loop = false, frames = 0, events = {} }
  local clips, wishes, most = { REST }, {}, allowance(rig)
  for index, clip in ipairs(rig.clips) do
    clips[index + 1] = clip
  end
  for index, clip in ipairs(clips) do
    wishes[index] = { clip = clip.name, times = times_of(clip, most) }
  end
  local recorded = rm.report.record(pack, wishes)
  for index, clip in ipairs(clips) do
    describe_clip(clip, wishes[index].times, recorded[index])
  end
  return recorded
end

local function pick(list, ...)
  local picked = {}
  for index, entry in ipairs(list) do
    picked[index] = {}
    for _, field in ipairs { ... } do
      picked[index][field] = entry[field]
    end
  end
  return picked
end

local function first_ring(tables)
  local ring, spokes = (tables.ring or {})[1], {}
  for index = 1, ring and ring.spokes or 0 do
    local spoke = tables.spoke[index]
    spokes[index] =
      { clip = spoke.clip, heading_deg = spoke.heading, speed = spoke.speed, offset = spoke.offset }
  end
  return spokes[1] and { cycle_s = ring.cycle, spokes = spokes }
end

---Its shape is `Recording`, in page/types.d.ts.
---@param pack rigmill.Blob
---@param rig pack.Rig as pack.read gives it
---@return table
return function(pack, rig)
  local pages = pick(rig.pages, "width", "height")
  for index, page in ipairs(rig.pages) do
    pages[index].bytes, pages[index].hash = page.png.size, rm.hash(page.png)
  end
  return {
    bytes = pack.size,
    pixel_art = rig.pixel_art,
    bones = pick(rig.bones, "name", "parent", "length"),
    skins = pick(rig.skins, "name"),
    faces = rig.optional.face or {},
    ring = first_ring(rig.optional),
    variants = rig.variants,
    marks = pick(rig.marks, "name", "shape", "width", "height"),
    images = rig.images,
    pages = pages,
    clips = record_clips(pack, rig),
  }
end
