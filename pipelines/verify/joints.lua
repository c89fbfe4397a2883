-- The joint pass and the swing report, from each bone's path through the world.
--
-- A bone that starts, stops or turns round has one large second difference, however fast it goes.
-- One that jumps has two, equal and opposite; one with a stray key has three, of alternate signs.
-- Only those two shapes count, and only where they stand far above the clip's median.
local series = require "pipelines.verify.series"

local joints = {}

-- The smaller of two opposite second differences is at least this share of the larger.
local BALANCE = 0.45

-- A jolt exceeds the speed around it by this factor.
local OVER_SPEED = 1.5

-- A one-shot's last frame has only one side to go by, so it must exceed that by more. Its first
-- has no such test, since clips often start hard.
local OVER_SPEED_AT_END = 4

-- A stray key among keys at this rate takes a frame of it to go, and one to come back.
local KEY_RATE = 30

---@class verify.Path
---@field x number[]
---@field y number[]
---@field angle number[] degrees
---@field area number[] negative when mirrored

---A turn is measured as a vector too, with no y.
local function length(vector)
  return math.sqrt(vector[1] ^ 2 + vector[2] ^ 2)
end

local function minus(one, other)
  return { one[1] - other[1], one[2] - other[2] }
end

local function turn(path, from, to)
  return { (path.angle[to] - path.angle[from] + 180) % 360 - 180, 0 }
end

local function shift(path, from, to)
  return { path.x[to] - path.x[from], path.y[to] - path.y[from] }
end

---How far one second difference is undone by the next; 0 if it is not.
local function undone(one, other)
  local small, large = length(one), length(other)
  small, large = math.min(small, large), math.max(small, large)
  local opposed = one[1] * other[1] + one[2] * other[2] < -0.7 * small * large
  return opposed and small >= BALANCE * large and small or 0
end

---@class verify.Motion
---@field subject verify.Subject
---@field path verify.Path
---@field measure fun(path: verify.Path, from: integer, to: integer): number[]
local Motion = {}
Motion.__index = Motion

---Between two places, counted in frames from one. Nil past an end, and across a mirroring.
function Motion:move(frame, from, to)
  local start, finish = series.step(self.subject, frame, from), series.step(self.subject, frame, to)
  if start and finish and self.path.area[start] * self.path.area[finish] > 0 then
    return self.measure(self.path, start, finish)
  end
end

---The size of a jump into a frame.
function Motion:jump(frame)
  local into = self:move(frame, -1, 0)
  local before, after = self:move(frame, -2, -1), self:move(frame, 0, 1)
  if into and before and not series.step(self.subject, frame, 1) then
    local size = length(minus(into, before))
    return size > OVER_SPEED_AT_END * length(before) and size or 0
  elseif not (into and before and after) then
    return 0
  end
  local size = undone(minus(into, before), minus(after, into))
  return size > OVER_SPEED * math.max(length(before), length(after)) and size or 0
end

---How far a frame lies off the path, where the bone leaves and rejoins it within `reach` frames.
function Motion:spike(frame, reach)
  local out, back = self:move(frame, -reach, 0), self:move(frame, 0, reach)
  if not (out and back) then
    return 0
  end
  local before, after = self:move(frame, -2 * reach, -reach), self:move(frame, reach, 2 * reach)
  before, after = before or after, after or before
  if not before then
    return 0
  end
  local away, home = minus(out, before), minus(back, after)
  local size = undone(away, home) > 0 and math.min(length(away), length(home)) or 0
  local is_even = size > 0.7 * math.max(length(away), length(home))
  return is_even and size > OVER_SPEED * math.max(length(before), length(after)) and size or 0
end

---The clip's median second difference, and the largest step.
function Motion:survey()
  local sizes, fastest = {}, 0
  for frame = 1, self.subject.count do
    local into, out = self:move(frame, -1, 0), self:move(frame, 0, 1)
    sizes[#sizes + 1] = into and out and length(minus(out, into)) or nil
    fastest = math.max(fastest, into and length(into) or 0)
  end
  return series.median(sizes), fastest
end

---@return table<integer, number> sizes by frame
---@return number threshold
function Motion:jolts(least, reach)
  local median, fastest = self:survey()
  local limit, found = math.max(least, self.subject.settings.joint_ratio * median), {}
  for frame = 1, 2 * reach * fastest > limit and self.subject.count or 0 do
    local previous = series.step(self.subject, frame, -1)
    local is_return = previous and self:spike(previous, 1) > limit -- from a stray key
    local size = math.max(is_return and 0 or self:jump(frame), self:spike(frame, 1))
    local slow = reach > 1 and self:spike(frame, reach) or 0
    size = math.max(size, slow > limit * reach and slow or 0)
    found[frame] = size > limit and size or nil
  end
  return found, limit
end

---By bone and frame, whether the bone or one below it shows any art.
local function find_seen(rig, counts, index_of)
  local seen = {}
  for index in ipairs(rig.bones) do
    seen[index] = {}
  end
  for slot, visible in ipairs(counts) do
    for frame, count in ipairs(visible) do
      local bone = count > 0 and index_of[rig.slots[slot].bone]
      while bone and not seen[bone][frame] do
        seen[bone][frame], bone = true, index_of[rig.bones[bone].parent]
      end
    end
  end
  return seen
end

---@class verify.JointInputs
---@field rig pack.Rig
---@field paths (verify.Path|false)[]
---@field counts integer[][] visible pixels, by slot and frame
---@field meant table<integer, boolean> frames at which the clip is keyed to change at once
---@field least_shift number pixels
---@field fps number

local function check_bone(subject, inputs, index, blamed, seen)
  local reach = math.floor(inputs.fps / KEY_RATE + 0.5)
  for _, kind in ipairs {
    { measure = turn, least = subject.settings.joint_degrees, unit = "degrees" },
    { measure = shift, least = inputs.least_shift, unit = "px" },
  } do
    local motion = { subject = subject, path = inputs.paths[index], measure = kind.measure }
    local found, limit = setmetatable(motion, Motion):jolts(kind.least, math.max(reach, 1))
    local function is_news(frame)
      local is_seen = seen[frame] and seen[series.step(subject, frame, -1)]
      return is_seen and not blamed[frame] and not inputs.meant[frame] and found[frame]
    end
    for _, run in ipairs(series.runs(subject.count, is_news)) do
      local MESSAGE = "the bone jolts by %.1f %s; %s"
      local mend = run.at == 1 and "the loop's end does not meet its start" or "look at its keys"
      subject:report(run.at, {
        code = "joint",
        message = MESSAGE:format(run.worst, kind.unit, mend),
        bone = inputs.rig.bones[index].name,
        value = run.worst,
        threshold = limit,
      })
    end
    for frame in pairs(found) do
      for distance = -1, 1 do
        blamed[series.step(subject, frame, distance) or 0] = true
      end
    end
  end
end

---A jolt is laid to the highest bone that has it, not to those that it carries along.
---@param subject verify.Subject
---@param inputs verify.JointInputs
function joints.check(subject, inputs)
  local index_of, blamed = {}, {}
  for index, bone in ipairs(inputs.rig.bones) do
    index_of[bone.name] = index
  end
  local seen = find_seen(inputs.rig, inputs.counts, index_of)
  for index, bone in ipairs(inputs.rig.bones) do
    blamed[index] = {}
    for frame in pairs(blamed[index_of[bone.parent]] or {}) do
      blamed[index][frame] = true
    end
    if inputs.paths[index] then
      check_bone(subject, inputs, index, blamed[index], seen[index])
    end
  end
end

local function range(numbers)
  local low, high = math.huge, -math.huge
  for _, number in ipairs(numbers) do
    low, high = math.min(low, number), math.max(high, number)
  end
  return math.floor((high - low) * 100 + 0.5) / 100
end

---How far each bone that is on turns and travels in the world.
---@param bones pack.Bone[]
---@param paths (verify.Path|false)[]
---@return { bone: string, degrees: number, x: number, y: number }[]
function joints.swings(bones, paths)
  local swings = {}
  for index, path in ipairs(paths) do
    if path then
      local unwound = { 0 }
      for frame = 2, #path.angle do
        unwound[frame] = unwound[frame - 1] + turn(path, frame - 1, frame)[1]
      end
      local swing = { degrees = range(unwound), x = range(path.x), y = range(path.y) }
      swing.bone = bones[index].name
      table.insert(swings, swing)
    end
  end
  return swings
end

return joints
