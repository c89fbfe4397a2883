-- Finds the jolts in one bone's path through the world.
--
-- A bone that starts, stops or turns round has one large second difference, however fast it goes.
-- One that jumps has two, equal and opposite; one with a stray key has three, of alternate signs.
-- Only those two shapes count, and only where they stand far above the clip's median.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local series = require "pipelines.verify.series"

local jolts = {}

-- The smaller of two opposite second differences is at least this share of the larger.
local BALANCE = 0.45

-- A jolt exceeds the speed around it by this factor.
local OVER_SPEED = 1.5

-- A one-shot's first and last frames have only one side to go by, so they must exceed that by more.
local OVER_SPEED_AT_END = 4

-- Two moves oppose each other if the cosine of the angle between them is below this.
local OPPOSED = -0.7

-- A stray key's way out and its way back: the shorter is at least this share of the longer.
local EVEN = 0.7

-- A first frame is in a known pose if it is nearer to that than this share of its jolt.
local NEAR_POSE = 0.25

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

---From a frame of one path to a frame of another, or of the same.
---@alias verify.Measure fun(path: verify.Path, from: integer, other: verify.Path, to: integer): number[]

---@type verify.Measure
function jolts.turn(path, from, other, to)
  return { matrix.shortest(other.angle[to] - path.angle[from]), 0 }
end

---@type verify.Measure
function jolts.shift(path, from, other, to)
  return { other.x[to] - path.x[from], other.y[to] - path.y[from] }
end

---How far one second difference is undone by the next; 0 if it is not.
local function undone(one, other)
  local small, large = length(one), length(other)
  small, large = math.min(small, large), math.max(small, large)
  local opposed = one[1] * other[1] + one[2] * other[2] < OPPOSED * small * large
  return opposed and small >= BALANCE * large and small or 0
end

---@class verify.Motion
---@field subject verify.Subject
---@field path verify.Path
---@field rest verify.Path of one frame, the rest pose
---@field measure verify.Measure
local Motion = {}
Motion.__index = Motion

---Between two places, counted in frames from one. Nil past an end, and across a mirroring.
function Motion:move(frame, from, to)
  local start, finish = series.step(self.subject, frame, from), series.step(self.subject, frame, to)
  if start and finish and self.path.area[start] * self.path.area[finish] > 0 then
    return self.measure(self.path, start, self.path, finish)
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
  local is_even = size > EVEN * math.max(length(away), length(home))
  return is_even and size > OVER_SPEED * math.max(length(before), length(after)) and size or 0
end

---How far a one-shot's first frame lies off the path that the bone joins `reach` frames later. A
---clip may start hard from the rest pose, or from the pose that it ends in.
function Motion:stray_start(reach)
  local out, after = self:move(1, 0, reach), self:move(1, reach, 2 * reach)
  if self.subject.loop or not (out and after) then
    return 0
  end
  local size = length(minus(out, after))
  local from_rest = length(self.measure(self.rest, 1, self.path, 1))
  local from_end = length(self.measure(self.path, self.subject.count, self.path, 1))
  local is_known = math.min(from_rest, from_end) < NEAR_POSE * size
  return not is_known and size > OVER_SPEED_AT_END * length(after) and size or 0
end

---The size of the jolt at a frame, if any.
function Motion:jolt(frame, reach, limit)
  local previous = series.step(self.subject, frame, -1)
  local is_return = previous and self:spike(previous, 1) > limit -- from a stray key
  local size = math.max(is_return and 0 or self:jump(frame), self:spike(frame, 1))
  local slow = reach > 1 and self:spike(frame, reach) or 0
  if frame == 1 then
    size, slow = math.max(size, self:stray_start(1)), math.max(slow, self:stray_start(reach))
  end
  return math.max(size, slow > limit * reach and slow or 0)
end

---The clip's median second difference, and the largest step.
function Motion:survey()
  local sizes, fastest = {}, 0
  for frame = 1, self.subject.count do
    local into, out = self:move(frame, -1, 0), self:move(frame, 0, 1)
    if into and out then
      table.insert(sizes, length(minus(out, into)))
    end
    fastest = math.max(fastest, into and length(into) or 0)
  end
  return lists.median(sizes), fastest
end

---@param motion verify.Motion
---@param least number a jolt that is always allowed
---@param reach integer frames from one key to the next
---@return table<integer, number> sizes by frame
---@return number threshold
function jolts.find(motion, least, reach)
  local subject = setmetatable(motion, Motion).subject
  local median, fastest = motion:survey()
  local limit, found = math.max(least, subject.settings.joint_ratio * median), {}
  if 2 * reach * fastest > limit then
    for frame = 1, subject.count do
      local size = motion:jolt(frame, reach, limit)
      if size > limit then
        found[frame] = size
      end
    end
  end
  return found, limit
end

return jolts
