-- align=auto: finds the alignment that the artist worked with. docs/alignment.md has the method.
local canvas = require "pipelines.sprites.auto.canvas"
local placement = require "pipelines.sprites.placement"
local poses = require "pipelines.sprites.auto.poses"
local relate = require "pipelines.sprites.auto.relate"
local rm = require "rigmill"

local MOST_DONORS = 2
local SURE = 0.75 -- a clip this sure gets no second opinion

---Whether one clip might begin or end as another does, going by their outlines.
local function may_meet(clip, other)
  for _, ours in ipairs(poses.end_figures(clip)) do
    for _, theirs in ipairs(poses.end_figures(other)) do
      if poses.have_one_shape(ours, theirs) then
        return true
      end
    end
  end
  return false
end

---A clip that is unlike the reference may share a pose with one that is already placed, as getting
---up does with falling down, or a walk with its mirror image.
local function ask_placed_clips(clips, reference, places, pixel_size)
  local asked = {}
  for _, clip in ipairs(clips) do
    local confidence, opinions = places[clip.name].confidence, {}
    for _, donor in ipairs(confidence < SURE and clips or {}) do
      local is_surer = donor ~= reference and places[donor.name].confidence > confidence
      if #opinions < MOST_DONORS and is_surer and may_meet(clip, donor) then
        table.insert(opinions, relate.by_shared_pose(clip, donor, places[donor.name], pixel_size))
      end
    end
    asked[clip.name] = opinions
  end
  for name, opinions in pairs(asked) do
    for _, opinion in ipairs(opinions) do
      local place = opinion:get()
      places[name] = place and place.confidence >= places[name].confidence and place or places[name]
    end
  end
end

---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param pixel_size? integer
---@return table<string, sprites.Placement>
return function(clips, reference, pixel_size)
  local home = placement.by_pivots(reference) or rm.get(relate.alone(reference, pixel_size))
  local settled, places, fixed = canvas.settled(clips, reference), {}, nil
  for _, clip in ipairs(clips) do
    local place = clip == reference and home
      or placement.by_pivots(clip)
      or settled[clip.name] and canvas.keep(clip, reference, home)
    fixed = fixed or not place and relate.fix(reference, home)
    places[clip.name] = place or relate.to_reference(clip, fixed, pixel_size)
  end
  places = rm.get(places)
  canvas.prefer_shared(clips, reference, places)
  ask_placed_clips(clips, reference, places, pixel_size)
  return places
end
