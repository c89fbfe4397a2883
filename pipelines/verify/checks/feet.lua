-- Feet that slide over the ground or never reach it, in a loop that is seen from the side.
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local series = require "pipelines.verify.series"
local size_of = require "pipelines.verify.size"
local vocabulary = require "pipelines.base.vocabulary"

local FOOT_WORDS = lists.set { "foot", "ankle", "paw", "hoof" }
local GOAL_WORDS = lists.set { "target", "goal", "ik" }
local EASED = 0.15 -- of its stride, by which a foot that is keyed by eye gains on the ground or lags
local SIDEWAYS = 90 -- the heading of a clip that goes across the screen
local DOWN = 0.08 -- of its lift: so near to its lowest, a foot is on the ground
local STILL = 0.004 -- of the figure's size: a foot that lifts no more never leaves it
local MARCH = 0.1 -- of the stride: feet that go no further step towards the viewer

local function is_named_foot(name)
  local is_foot = false
  for _, word in ipairs(vocabulary.words(name)) do
    if GOAL_WORDS[word] then
      return false
    end
    is_foot = is_foot or FOOT_WORDS[word]
  end
  return is_foot
end

---@return integer[] bones that are named as feet, and end a leg
local function feet_of(bones, paths)
  local named, feet = lists.by_name(bones), {}
  for index, bone in ipairs(bones) do
    local above = named[bone.parent]
    local ends_leg = above and above.parent and not is_named_foot(above.name)
    if ends_leg and paths[index] and is_named_foot(bone.name) then
      table.insert(feet, index)
    end
  end
  return feet
end

local function range_of(numbers)
  local least, most = math.huge, -math.huge
  for _, number in ipairs(numbers) do
    least, most = math.min(least, number), math.max(most, number)
  end
  return most - least, most
end

---The furthest that a sole slips in one stay on the ground. A foot that rolls on its heel or toe
---moves its ankle, but not the point of it that is at the ground's height.
---@param pace number how far the ground moves in a frame
local function slip_of(subject, path, size, pace)
  local lift, lowest = range_of(path.y)
  local top = lowest - math.max(DOWN * lift, lift < STILL * size and lift or 0)
  local least, most, slip, worst = 0, 0, 0, { slip = 0, frame = 1 }
  for frame = 1, subject.count do
    local before = series.step(subject, frame, -1)
    if path.y[frame] >= top and path.y[before] >= top then
      local turn = math.rad(matrix.shortest(path.angle[frame] - path.angle[before]))
      slip = slip + path.x[frame] - path.x[before] + turn * path.y[frame] - pace
      least, most = math.min(least, slip), math.max(most, slip)
    else
      least, most, slip = 0, 0, 0
    end
    if most - least > worst.slip then
      worst = { slip = most - least, frame = frame }
    end
  end
  return worst
end

---@return { slip: number, frame: integer }? worst none if it cannot be told
local function slide_of(subject, path, size, stride)
  if stride > 0 and range_of(path.x) > MARCH * stride then
    local right = slip_of(subject, path, size, -stride / subject.count)
    local left = slip_of(subject, path, size, stride / subject.count)
    return right.slip < left.slip and right or left
  end
  return stride == 0 and range_of(path.y) < STILL * size and slip_of(subject, path, size, 0) or nil
end

local function check_foot(subject, bone, path, figure)
  local settings, slide = subject.settings, slide_of(subject, path, figure.size, figure.stride)
  local height = (figure.ground - select(2, range_of(path.y))) / figure.size
  if figure.stride > 0 and height > settings.float then
    local MESSAGE = "the foot stays %.0f px above the ground all through the stride; bring it down"
    local message = MESSAGE:format(height * figure.size)
    subject:report(
      1,
      { code = "float", message = message, bone = bone, value = height, threshold = settings.float }
    )
  elseif slide and slide.slip > math.max(settings.slide * figure.size, EASED * figure.stride) then
    local MESSAGE = "the foot slides %.0f px while it is down; pin it, or correct the clip's stride"
    subject:report(slide.frame, {
      code = "slide",
      message = MESSAGE:format(slide.slip),
      bone = bone,
      value = slide.slip / figure.size,
      threshold = settings.slide,
    })
  end
end

---@type verify.Check
return function(subject, film, measured)
  local rig, clip = film.take.rig, film.take.rig.clips[1]
  local feet = measured.paths and subject.loop and feet_of(rig.bones, measured.paths) or {}
  local is_level = feet[1] and (vocabulary.heading(clip.name, true) or SIDEWAYS) % 180 == SIDEWAYS
  local size = is_level and size_of(film.pack, film.poses)
  if not size then
    return
  end
  local figure = { size = size, stride = clip.stride or 0, ground = -math.huge }
  local rest = rm.verify.motion(film.pack, { variant = film.poses.variant, times = { 0 } })
  for _, foot in ipairs(feet) do
    figure.ground = math.max(figure.ground, rest[foot].y[1])
  end
  for _, foot in ipairs(feet) do
    check_foot(subject, rig.bones[foot].name, measured.paths[foot], figure)
  end
end
