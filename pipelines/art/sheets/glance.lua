-- The survey of an image that is known to be one frame: its background alone. It is apart from
-- survey.lua so that its step loads none of the search for grids.
local background = require "pipelines.art.sheets.background"
local rm = require "rigmill"

---@type fun(file: rigmill.File, option?: string): sheets.Survey
return rm.step("survey_frame", function(file, option)
  local image, cleared, decision = background.clear(rm.image.decode(file), file, option)
  local grid =
    { width = image.width, height = image.height, lefts = { 0 }, tops = { 0 }, count = 1 }
  grid.is_whole, grid.is_exact = true, true
  return {
    width = image.width,
    height = image.height,
    readings = { { grid = grid, signs = {}, score = 0 } },
    background = cleared,
    decision = decision,
  }
end, "Finds a frame's background.") --[[@as function]]
