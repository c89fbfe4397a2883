-- Whether a sheet or a still only repeats the strips beside it. props.lua asks, and leaves it out.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local repeats = {}

---A sheet repeats the strips if it has this share of its frames from them, or if its area is theirs
---within this factor.
local REPEATED_SHARE, AREA_FACTOR = 0.8, 1.35

---Then it also has this share of their colours.
local SAME_COLOURS = 0.85

local function frames_of(items)
  local frames = {}
  for _, item in ipairs(items) do
    lists.append(frames, item.frames)
  end
  return frames
end

local function share_found_in(frames, others)
  local known, drawn, found = {}, 0, 0
  for _, other in ipairs(others) do
    known[rm.hash(other.source or other.piece.image)] = true
  end
  for _, frame in ipairs(frames) do
    if frame.piece and frame.piece.image then
      drawn, found = drawn + 1, found + (known[rm.hash(frame.piece.image)] and 1 or 0)
    end
  end
  return found / math.max(drawn, 1)
end

---@return art.Frame[]? frames of the files that it could be a copy of
local function strips_in(item, company)
  local strips = lists.filter(company.items, function(other)
    return other.is_named and other ~= item and other.runs[1].container ~= nil
  end)
  local longest = 0
  for _, strip in ipairs(strips) do
    longest = math.max(longest, #strip.frames)
  end
  return #strips > 1 and #item.frames > longest and frames_of(strips) or nil
end

---@return art.Signs? signs that it is no clip, if it has the very frames of the strips
local function signs_of_repeats(item, theirs)
  local is_repeated = share_found_in(item.frames, theirs) >= REPEATED_SHARE
  return is_repeated and decisions.signs():add(true, 2, "its frames are those of the other files")
    or nil
end

---In a plan. However the sheet was cut, a copy has the area and the colours of what it repeats.
---@param item art.Item
---@param company art.Company
---@return art.Signs? signs that it is no clip, if it could be a copy of the strips
function repeats.signs(item, company)
  local theirs = strips_in(item, company)
  local of_frames = theirs and signs_of_repeats(item, theirs)
  if of_frames or not theirs then
    return of_frames
  end
  local signs, own, others = decisions.signs(), looks.of(item.frames), looks.of(theirs)
  local is_alike = math.max(own.area, others.area) <= AREA_FACTOR * math.min(own.area, others.area)
    and looks.overlap(own, others) >= SAME_COLOURS
  signs:add(is_alike, 1, "it has as much drawn as the other files, in their colours")
  signs:add(is_alike and #item.runs == 1, -0.5, "its frames are cut otherwise")
  signs:add(not is_alike, -1, "its frames are its own")
  local is_a_sum = vocabulary.says(item.label, "copy") and not vocabulary.says(item.label, "filler")
  signs:add(is_a_sum, 1.5, "it is named as a picture of other art")
  return signs
end

---By its frames alone, which is safe among several characters too.
---@param item art.Item
---@param company art.Company
---@return art.Signs? signs that it is no clip
function repeats.exact_signs(item, company)
  local container = item.runs[1].container
  local is_a_name = not item.is_named or vocabulary.says(item.label, "copy")
  local strips = container and container.kind == "grid" and is_a_name and strips_in(item, company)
  return strips and signs_of_repeats(item, strips) or nil
end

---Its known words, and its number: "hit1" is another clip than "hit2".
local function clip_of(run)
  local _, clip = owners.divide(names.path(run))
  return clip and owners.deed_of(clip) .. (run.label:match "%d+$" or "")
end

---In a plan: whether a still is a frame of a sheet or a working file, and is named for no action of
---its own. "idle.png" is a clip, though it is the first frame of the walk.
---@param item art.Item of one frame
---@param company art.Company
---@return boolean
function repeats.is_cut_from_a_file(item, company)
  local still, drawings = item.frames[1], {}
  local clip = clip_of(item.runs[1])
  local is_nobody = not clip
    and vocabulary.is_filler(names.after(item.label, company.lead or "") or item.label)
  for _, run in ipairs(still.source and company.runs or {}) do
    if run.container and #run.frames > 1 and (is_nobody or clip and clip == clip_of(run)) then
      lists.append(drawings, run.frames)
    end
  end
  return #drawings > 0 and looks.is_among(still, drawings)
end

return repeats
