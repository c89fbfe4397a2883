-- Makes one reel of an atlas whose pages each have a data file, and brings atlases to one scale.
local animations = require "pipelines.art.animations"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local multipacks = {}

local function is_plain_atlas(container)
  local reel = container.reel
  return container.kind == "atlas" and not reel.is_listed and #(reel.tags or {}) == 0
end

---Whether a packer has spread the frames of a clip over two files, "hero-0" and "hero-1".
local function continues(first, second)
  local file, other = first.file, second.file
  if file.folder ~= other.folder or file.extension ~= other.extension then
    return false
  elseif names.parse(file.stem) ~= names.parse(other.stem) then
    return false
  end
  local labels, families, shares_a_clip = {}, {}, false
  for _, picture in ipairs(first.reel.frames) do
    labels[picture.label], families[animations.family_of(picture.label)] = true, true
  end
  for _, picture in ipairs(second.reel.frames) do
    local family = animations.family_of(picture.label)
    if labels[picture.label] then
      return false
    end
    shares_a_clip = shares_a_clip or families[family] and not vocabulary.is_filler(family)
  end
  return shares_a_clip
end

local function belongs_with(first, second)
  if first.reel.stands_for or second.reel.stands_for then
    return first.reel.family and first.reel.family == second.reel.family
  end
  return lists.set(lists.pluck(first.reel.related or {}, "path"))[second.file.path]
    or continues(first, second)
end

local function absorb(reel, other)
  for _, field in ipairs { "frames", "sheets", "animations", "related" } do
    reel[field] = lists.append(reel[field] or {}, other[field] or {})
  end
end

---@param containers art.Container[]
---@return art.Container[]
function multipacks.join(containers)
  local firsts = {}
  return lists.filter(containers, function(container)
    local reel = container.reel
    if not is_plain_atlas(container) or reel.stands_for and not reel.family then
      return true
    end
    for _, first in ipairs(firsts) do
      if belongs_with(first, container) then
        absorb(first.reel, reel)
        return false
      end
    end
    table.insert(firsts, container)
    return true
  end)
end

local enlarge = rm.step("enlarge_frames", function(frames, factor)
  for _, frame in ipairs(frames) do
    if frame.image then
      local piece =
        rm.image.scale({ image = frame.image, left = frame.left, top = frame.top }, factor)
      frame.image, frame.left, frame.top = piece.image, piece.left, piece.top
    end
    frame.width, frame.height = math.ceil(frame.width * factor), math.ceil(frame.height * factor)
    frame.pivot = frame.pivot and { frame.pivot[1] * factor, frame.pivot[2] * factor }
  end
  return frames
end, "Brings an atlas's frames to the scale of the others.")

---In a plan: enlarges the frames of atlases that were packed at a smaller scale than the rest.
---@param containers art.Container[] changed in place
function multipacks.match_scales(containers)
  local largest = 0
  for _, container in ipairs(containers) do
    largest = math.max(largest, container.reel.scale or 0)
  end
  for _, container in ipairs(containers) do
    local reel = container.reel
    if (reel.scale or largest) < largest then
      reel.frames = rm.get(enlarge(reel.frames, largest / reel.scale))
    end
  end
end

return multipacks
