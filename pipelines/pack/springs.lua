-- Springs: bones that trail behind their animation and swing after it. They are simulated while
-- building, and become ordinary keys. A loop is run until it repeats; a one-shot begins and ends
-- at rest. A spring feels those above it, but does not pull on them.
local copy = require "pipelines.base.copy"
local curves = require "pipelines.pack.curves"
local lists = require "pipelines.base.lists"
local pack = require "pipelines.pack"
local rm = require "rigmill"

---What may change from clip to clip, and within one. For a mass m on a spring of strength k,
---`frequency` is sqrt(k / m) / 2 pi, and a force f is an acceleration of f / m. A speed that is
---multiplied by d in each 60th of a second has a `drag` of -60 ln d.
---@class pack.SpringSettings
---@field frequency? number|pack.Key[] swings a second; 2
---@field damping? number|pack.Key[] how fast motion against the parent dies down, per second; 0
---@field drag? number|pack.Key[] the same for motion through the air; 0
---@field inertia? number|pack.Key[] the share of the animation's motion that it resists; 1
---@field hang? number|pack.Key[] the share of its stiffness that turns it to where it points in
---the rest pose, however its parent lies; 0
---@field hang_turn? number|pack.Key[] degrees that are added to that way; 0
---@field wind? number|pack.Key[] an acceleration to the right, in pixels a second squared; 0
---@field gravity? number|pack.Key[] the same, downwards; 0
---@field air? number|pack.Key[] the air's speed to the right, which acts through `drag`; 0
---@field mix? number|pack.Key[] how much of it all shows; 1
---@field resets? number[] only in a clip: times at which it is back on the animated pose, and still

---One bone. The first five numbers say how much of each motion it takes, and are 0 by default.
---@class pack.Spring: pack.SpringSettings
---@field bone string
---@field rotation? number of the swing
---@field shear_x? number of the swing too
---@field x? number of the sway along the rig's x axis
---@field y? number
---@field scale_x? number of the stretch
---@field tip? number[] its far end, in its own space; by default at its length
---@field lever? number how far out its weight is, in lengths of `tip`; 1
---@field limits? number[] the least and the most degrees of swing, which give a little
---@field floor? number a y of the rig that the tip stays above
---@field top_speed? number pixels a second; faster motion of the joint counts as this
---@field travel? number 1 if a clip's stride goes to the right (the default), -1, or 0 for no air
---@field clips? table<string, pack.SpringSettings> by name; its own hold before a first key

local springs = {}

local FAR = 1e9
local SETTINGS = {
  frequency = { default = 2, least = 0, most = 1000 },
  damping = { default = 0, least = 0, most = FAR },
  drag = { default = 0, least = 0, most = FAR },
  inertia = { default = 1, least = 0, most = 1 },
  hang = { default = 0, least = 0, most = 1 },
  hang_turn = { default = 0, least = -FAR, most = FAR },
  wind = { default = 0, least = -FAR, most = FAR },
  gravity = { default = 0, least = -FAR, most = FAR },
  air = { default = 0, least = -FAR, most = FAR },
  mix = { default = 1, least = -FAR, most = FAR },
}

---The channels that a spring keys, each with what it takes of the plugin's result.
local CHANNELS = {
  { name = "x", offsets = "x", tolerance = 0.05, rest = 0 },
  { name = "y", offsets = "y", tolerance = 0.05, rest = 0 },
  { name = "rotation", offsets = "swing", tolerance = 0.1, rest = 0 },
  { name = "shear_x", offsets = "swing", tolerance = 0.1, rest = 0 },
  { name = "scale_x", offsets = "stretch", tolerance = 0.002, rest = 1 },
}

local INSTANT = 1e-4 -- seconds; keys that are closer than this make a jump
local BEFORE_RESET = 1.2 * INSTANT -- a sample there is kept, and fitted as a step

---@return number|number[] value one, or one for each time
local function setting_in(spring, clip, name, times)
  local range, usual = SETTINGS[name], spring[name] or SETTINGS[name].default
  local given = ((spring.clips or {})[clip.name] or {})[name] or usual
  local extra = 0
  if name == "air" and (clip.stride or 0) > 0 and clip.duration > 0 then
    extra = -(spring.travel or 1) * clip.stride / clip.duration
  end
  local function bounded(value)
    return math.max(range.least, math.min(value + extra, range.most))
  end
  if type(given) == "number" then
    return bounded(given)
  end
  local keys, values = curves.straighten(given --[[@as pack.Key[] ]]), {}
  for index, time in ipairs(times) do
    values[index] = bounded(curves.sample(keys, time, usual))
  end
  return values
end

---@return integer[] samples those nearest to the spring's resets, counted from 1
local function resets_in(spring, clip, count)
  local samples = {}
  for _, time in ipairs(((spring.clips or {})[clip.name] or {}).resets or {}) do
    local share = clip.duration > 0 and math.min(time / clip.duration, 1) or 0
    local sample = math.floor(share * (count - 1) + 0.5) + 1
    table.insert(samples, sample)
    if clip.loop and sample == 1 then
      table.insert(samples, count) -- which is the same moment
    end
  end
  return samples
end

---A rig of a bone and those that carry it, with what the clip keys of them so far.
---@return pack.Rig
local function limb_of(bones, named, clip, name)
  local carries = {}
  repeat
    carries[name], name = true, named[name].parent
  until not name
  local moves = { name = clip.name, duration = clip.duration, loop = clip.loop }
  moves.tracks = lists.filter(clip.tracks, function(track)
    return carries[track.bone]
  end)
  local limb = lists.filter(bones, function(bone)
    return carries[bone.name]
  end)
  return pack.of_bones(limb, moves)
end

---The times of the samples and of the keys, in stretches within which the keys do not jump.
---@param keys pack.Key[] of lines and steps
---@return { time: number, value: number }[][] stretches with the keys' values
local function stretches_of(keys, times, rest)
  local stretches, next_time = { {} }, 1
  local function add(time, value)
    local stretch = stretches[#stretches]
    local last = stretch[#stretch]
    if not last or time - last.time >= INSTANT then
      table.insert(stretch, { time = time, value = value })
    elseif value ~= last.value then
      table.insert(stretches, { { time = math.max(time, last.time), value = value } })
    end
  end
  local function add_samples_before(time)
    while times[next_time] and times[next_time] < time + INSTANT do
      if times[next_time] <= time - INSTANT then
        add(times[next_time], curves.sample(keys, times[next_time], rest))
      end
      next_time = next_time + 1
    end
  end
  for index, key in ipairs(keys) do
    local before = keys[index - 1] or { value = rest, curve = key.time > 0 and "step" }
    add_samples_before(key.time)
    if before.curve == "step" then
      add(key.time, before.value)
    end
    add(key.time, key.value)
  end
  add_samples_before(math.huge)
  return stretches
end

---Adds evenly spaced offsets to what a clip keys of one channel.
---@param offsets pack.Key[]
local function add_offsets(clip, bone, channel, times, offsets)
  local track = lists.filter(clip.tracks, function(track)
    return track.bone == bone and track.channel == channel.name
  end)[1]
  if not track then
    track = { bone = bone, channel = channel.name, keys = {} }
    table.insert(clip.tracks, track)
  end
  local stretches = stretches_of(curves.straighten(track.keys), times, channel.rest)
  track.keys = {}
  for _, samples in ipairs(stretches) do
    for _, sample in ipairs(samples) do
      local offset = curves.sample(offsets, sample.time)
      sample.value = sample.value + offset * (channel.rest == 1 and sample.value or 1)
    end
    lists.append(track.keys, curves.fit(samples, channel.tolerance))
  end
end

local function key_clip(clip, spring, result)
  local times, moments = curves.sample_times(clip.duration), {}
  local is_reset = lists.set(resets_in(spring, clip, #times))
  for index, time in ipairs(times) do
    if is_reset[index] and index > 1 then
      table.insert(moments, time - BEFORE_RESET)
    end
    table.insert(moments, time)
  end
  for _, channel in ipairs(CHANNELS) do
    local share, offsets, largest = spring[channel.name] or 0, {}, 0
    if channel.name == channel.offsets then
      share = 1 -- of a sway, the plugin has taken it already, along the rig's axes
    end
    for index, offset in ipairs(result[channel.offsets]) do
      offsets[index] = { time = times[index], value = offset * share }
      offsets[index].curve = is_reset[index + 1] and "step" or nil
      largest = math.max(largest, math.abs(offset * share))
    end
    if largest > channel.tolerance then
      add_offsets(clip, spring.bone, channel, moments, offsets)
    end
  end
end

---@param spring pack.Spring
local function follow(bones, named, clip, spring)
  local times = curves.sample_times(clip.duration)
  local run = { clip = clip.name, samples = #times, resets = resets_in(spring, clip, #times) }
  for name in pairs(SETTINGS) do
    run[name] = setting_in(spring, clip, name, times)
  end
  local result = rm.springs.follow(pack.for_posing(limb_of(bones, named, clip, spring.bone)), {
    bone = spring.bone,
    tip = spring.tip or { named[spring.bone].length or 0, 0 },
    lever = spring.lever or 1,
    limits = spring.limits or { -FAR, FAR },
    floor = spring.floor or FAR,
    top_speed = spring.top_speed or FAR,
    x = spring.x or 0,
    y = spring.y or 0,
  }, run)
  key_clip(clip, spring, result)
end

local solve_clip = rm.step("pack.springs", function(bones, clip, by_bone)
  local named = lists.by_name(bones)
  for _, bone in ipairs(bones) do
    for _, spring in ipairs(by_bone[bone.name] or {}) do
      follow(bones, named, clip, spring)
    end
  end
  return pack.fold_clip(clip)
end, "Gives a clip with the motion of a rig's springs added as keys.")

---Each clip is a step of its own, so that editing one solves no other again.
---@param rig { bones: pack.Bone[], clips: pack.Clip[]? }
---@param list pack.Spring[] in any order
---@return pack.Clip[] clips in a plan, futures
function springs.solve(rig, list)
  local named = lists.by_name(rig.bones)
  return lists.map(rig.clips or {}, function(clip)
    local by_bone = {}
    for _, spring in ipairs(list) do
      if not named[spring.bone] then
        rm.fail(('a spring is on bone "%s", which the rig lacks'):format(tostring(spring.bone)))
      end
      local own = copy(spring)
      own.clips = { [clip.name] = (spring.clips or {})[clip.name] }
      by_bone[spring.bone] = lists.append(by_bone[spring.bone] or {}, { own })
    end
    return solve_clip(rig.bones, clip, by_bone)
  end)
end

return springs
