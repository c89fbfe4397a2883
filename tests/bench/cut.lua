-- `rigmill cut` with no joints, on a photo: its time and memory, and how they grow with the pixels.
local bench = require "tests.support.bench"
local figures = require "tests.support.figures"
local shell = require "tests.support.shell"

local RUNS = 3

local function measure(side)
  local file = shell.folder() .. "/photo.png"
  local photo = figures.draw(figures.paper(side), figures.BIPED, { scale = side / 200 })
  shell.write(file, photo:encode())
  local function cut(weigh)
    return bench.run({ shell.rigmill, "cut", file, "-o", shell.folder() .. "/hero" }, weigh)
  end
  return bench.median(RUNS, function()
    return (cut())
  end), select(2, cut(true))
end

local seconds, megabytes = measure(1000)
local larger_seconds, larger_megabytes = measure(2000)
bench.at_most("Cutting a photo of 1,000 px a side, s", seconds, 2)
bench.at_most("Cutting a photo of 1,000 px a side, MB", megabytes, 300)
bench.at_most("Four times the pixels, times the time", larger_seconds / seconds, 5)
bench.at_most("Four times the pixels, times the memory", larger_megabytes / megabytes, 4.5)
bench.finish()
