-- Chooses the clip that the others are fitted to.
local clips = require "pipelines.sprites.clips"
local placement = require "pipelines.sprites.placement"
local vocabulary = require "pipelines.base.vocabulary"

---How well a name promises a figure that stands plainly on its feet; the first test that holds.
local PROMISES = {
  function(name)
    return name:lower() == "idle"
  end,
  function(name)
    return name:lower() == "stand"
  end,
  function(name)
    return vocabulary.says(name, "idle") and not vocabulary.says(name, "bent")
  end,
  vocabulary.is_upright,
  function(name)
    return vocabulary.is_cycle(name) and not vocabulary.says(name, "airborne")
  end,
  function()
    return true
  end,
}

---The first on the canvas that most clips have, so that a stray picture sets no one's size.
---@param candidates sprites.Measured[]
---@param all sprites.Measured[]
---@return sprites.Measured?
local function on_commonest_canvas(candidates, all)
  local function canvas_of(clip)
    local first = clip.frames[1]
    return placement.share_canvas(clip.frames, first) and first.width .. "x" .. first.height or clip
  end
  local counts, best = {}, candidates[1]
  for _, clip in ipairs(all) do
    counts[canvas_of(clip)] = (counts[canvas_of(clip)] or 0) + 1
  end
  for _, clip in ipairs(candidates) do
    best = counts[canvas_of(clip)] > counts[canvas_of(best)] and clip or best
  end
  return best
end

---@param measured sprites.Measured[]
---@param options table
---@param saved? sprites.Lock
---@return sprites.Measured
return function(measured, options, saved)
  if options.reference then
    return clips.named(measured, options.reference, "reference")
  end
  for _, clip in ipairs(measured) do
    if saved and saved.reference == clip.name then
      return clip
    end
  end
  for _, holds in ipairs(PROMISES) do
    local candidates = {}
    for _, clip in ipairs(measured) do
      candidates[#candidates + 1] = (clip.height and holds(clip.name)) and clip or nil
    end
    if #candidates > 0 then
      return on_commonest_canvas(candidates, measured) --[[@as sprites.Measured]]
    end
  end
  return measured[1]
end
