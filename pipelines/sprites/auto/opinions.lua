-- Second opinions on the clips that the reference left in doubt, from clips that are already placed.
local chain = require "pipelines.sprites.auto.chain"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local vocabulary = require "pipelines.base.vocabulary"

local opinions = {}

local MOST_DONORS = 2
local SURE = 0.75 -- a clip this sure gets no second opinion

---@alias sprites.Places table<string, sprites.Placement> by the clip's name

---@param places sprites.Places
---@param opinion rigmill.Future of a placement, or of nil
local function take_if_surer(places, name, opinion)
  local place = opinion:get()
  if place and place.confidence >= places[name].confidence then
    places[name] = place
  end
end

---Whether one clip might begin or end as another does, going by their outlines. A cycle may begin
---at any point of its sway, so only another cycle says where it stands.
local function may_meet(clip, other)
  if vocabulary.is_cycle(clip.name) and not vocabulary.is_cycle(other.name) then
    return false
  end
  for _, ours in ipairs(poses.end_figures(clip)) do
    for _, theirs in ipairs(poses.end_figures(other)) do
      if poses.have_one_shape(ours, theirs) then
        return true
      end
    end
  end
  return false
end

---A clip that is unlike the reference may share a pose with another, as getting up does with
---falling down, or a walk with its mirror image.
---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param places sprites.Places
---@param pixel_size? integer
function opinions.from_shared_poses(clips, reference, places, pixel_size)
  local asked = {}
  for _, clip in ipairs(clips) do
    local confidence, answers = places[clip.name].confidence, {}
    for _, donor in ipairs(confidence < SURE and clips or {}) do
      local is_surer = donor ~= reference and places[donor.name].confidence > confidence
      if #answers < MOST_DONORS and is_surer and may_meet(clip, donor) then
        table.insert(answers, chain.by_shared_pose(clip, donor, places[donor.name], pixel_size))
      end
    end
    asked[clip.name] = answers
  end
  for name, answers in pairs(asked) do
    for _, answer in ipairs(answers) do
      take_if_surer(places, name, answer)
    end
  end
end

---A clip whose size could not be measured is left as it is, which is right unless the artist has
---changed size between other clips.
---@param places sprites.Places
function opinions.from_sizes(places)
  local do_sizes_differ = false
  for _, place in pairs(places) do
    do_sizes_differ = do_sizes_differ or place.factor ~= 1
  end
  for _, place in pairs(do_sizes_differ and places or {}) do
    if place.is_unsized then
      place.confidence = math.min(place.confidence, placement.DOUBTFUL)
      table.insert(place.evidence, "size unknown")
    end
  end
end

return opinions
