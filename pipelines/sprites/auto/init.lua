-- align=auto: finds the alignment that the artist worked with. docs/alignment.md is its manual.
--
-- A clip on the reference's canvas is left alone. For any other, up to five frames are reduced to
-- about 128 pixels a side, rid of specks and opaque shadow, and compared with the reference's first
-- frame, both ways round. size.lua, ground.lua and side.lua each answer one question from that, and
-- chain.lua places an action by a surer one. Clips that share a canvas follow the surest of them.
local canvas = require "pipelines.sprites.auto.canvas"
local chain = require "pipelines.sprites.auto.chain"
local placement = require "pipelines.sprites.placement"
local relate = require "pipelines.sprites.auto.relate"
local rm = require "rigmill"
local size = require "pipelines.sprites.auto.size"
local vocabulary = require "pipelines.base.vocabulary"

---A clip whose size could not be measured is left as it is, which is right unless the artist has
---changed size between other clips.
---@param places table<string, sprites.Placement>
local function doubt_sizes(places)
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

---@param clip sprites.Measured
local function tallest_canvas(clip)
  local tallest = 0
  for _, scan in ipairs(clip.frames) do
    tallest = math.max(tallest, scan.height)
  end
  return tallest
end

---One file has one scale, and so have canvases of one height. A form that is called small or big has
---the size that it is meant to.
---@param clip sprites.Measured
---@param reference sprites.Measured
local function keeps_size(clip, reference)
  return clip.file and clip.file == reference.file
    or tallest_canvas(clip) == tallest_canvas(reference)
    or vocabulary.says(clip.name, "sized") ~= vocabulary.says(reference.name, "sized")
end

---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param pixel_size? integer
---@param overrides table<string, sprites.Override> by the clip's name
---@return table<string, sprites.Placement>
return function(clips, reference, pixel_size, overrides)
  local home = placement.by_pivots(reference) or relate.alone(reference, pixel_size)
  local places, fixed = { [reference.name] = home }, nil
  for _, clip in ipairs(clips) do
    clip.keeps_size = clip ~= reference and keeps_size(clip, reference) or nil
    places[clip.name] = places[clip.name] or placement.by_pivots(clip)
    if not (places[clip.name] or canvas.is_shared(clip, reference)) then
      fixed = fixed or relate.fix(reference, home)
      places[clip.name] = relate.to_reference(clip, fixed, pixel_size)
    end
  end
  places = rm.get(places)
  for _, clip in ipairs(clips) do
    places[clip.name] = places[clip.name]
      or canvas.keep(clip, reference, places[reference.name], overrides[clip.name])
  end
  for _, clip in ipairs(size.only_redrawn(clips, places)) do
    clip.keeps_size = true
    places[clip.name] = rm.get(relate.to_reference(clip, fixed, pixel_size))
  end
  chain(clips, reference, places, pixel_size)
  canvas.join_fellows(clips, reference, places)
  canvas.confirm_guesses(clips, reference, places)
  doubt_sizes(places)
  return places
end
