-- Draws the manual's before-and-after pictures from the samples. The Makefile here runs it.
local drawing = require "drawing"
local ground = require "ground"
local rm = require "rigmill"
local runs = require "runs"

local SAMPLES, BUILT = "../../samples/", "../../build/pictures/"

return function()
  local walker, scout =
    rm.file(BUILT .. "walker/walker.rigpack"), rm.file(BUILT .. "scout/out/scout.rigpack")
  rm.write("ground-line.png", ground(SAMPLES .. "walker/art", walker))
  rm.write("one-drawing.png", drawing(rm.file(SAMPLES .. "scout/scout.png"), scout))
  rm.write("in-step.png", runs(SAMPLES .. "strafe/clips", BUILT .. "strafe"))
end
