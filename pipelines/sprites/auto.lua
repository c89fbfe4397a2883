-- align=auto: one anchor for art on one canvas, and otherwise each clip's own feet.
local names = require "pipelines.sprites.names"
local placement = require "pipelines.sprites.placement"

---@param clips sprites.Measured[]
---@param reference sprites.Measured
---@param pixel_size? integer
---@return table<string, sprites.Placement>
return function(clips, reference, pixel_size)
  local places, shared = {}, true
  for _, clip in ipairs(clips) do
    shared = shared and placement.share_canvas(clip.frames, reference.frames[1])
  end
  for _, clip in ipairs(clips) do
    local place = placement.by_pivots(clip)
      or placement.by_means(shared and reference or clip, reference)
    if pixel_size or not names.is_upright(clip.name) then
      place.factor = 1
    end
    places[clip.name] = place
  end
  return places
end
