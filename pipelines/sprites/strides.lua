-- The strides of walks and runs. They are measured from the frames and not from the finished pack, so
-- that it happens beside the encoding of pages, and only for a clip that has changed.
local flat = require "pipelines.gait.flat"
local flipbook = require "pipelines.sprites.flipbook"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local stride_of = rm.step("sprites.stride", function(name, pieces, starts, duration)
  return flat.from_silhouettes(name, pieces, starts, duration).stride
end, "Measures how far one cycle of a walk carries the character.")

---In a plan: gives each looping walk its stride, as a future.
---@param timed pack.Clip[] as flipbook.clips gives them
---@param cuts sprites.Cut[][]
---@param alignment sprites.Alignment
return function(timed, cuts, alignment)
  for number, clip in ipairs(timed) do
    if clip.loop and clip.frames <= flat.FRAME_LIMIT and vocabulary.says(clip.name, "gait") then
      local pieces, starts = {}, {}
      for index, cut in ipairs(cuts[number]) do
        local x, y = flipbook.corner(cut, alignment.clips[clip.name], index)
        pieces[index] =
          { image = cut.piece.image, left = x + cut.piece.left, top = y + cut.piece.top }
        starts[index] = clip.tracks[1].keys[index].time
      end
      clip.stride = stride_of(clip.name, pieces, starts, clip.duration) --[[@as number]]
    end
  end
end
