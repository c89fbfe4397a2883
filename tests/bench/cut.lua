-- `rigmill cut` with no joints, on a photo: its time and memory, and how they grow with the pixels.
local bench = require "tests.support.bench"
local figures = require "tests.support.figures"
local shell = require "tests.support.shell"

local function measure(side, runs)
  local file = shell.folder() .. "/photo.png"
  local photo = figures.draw(figures.paper(side), figures.BIPED, { scale = side / 200 })
  shell.write(file, photo:encode())
  local function command()
    return { shell.rigmill, "cut", file, "-o", shell.folder() .. "/hero" }
  end
  local seconds = bench.median(runs, function()
    return (bench.run(command()))
  end)
  local _, megabytes = bench.run(command(), true)
  return { seconds = seconds, megabytes = megabytes, work = bench.processor_seconds(command()) }
end

local small, large = measure(1000, 3), measure(2000, 1)
bench.at_most("Cutting a photo of 1,000 px a side, s", small.seconds, 2)
bench.at_most("Cutting a photo of 1,000 px a side, MB", small.megabytes, 300)
bench.at_most("Four times the pixels, times the processor time", large.work / small.work, 5)
bench.at_most("Four times the pixels, times the memory", large.megabytes / small.megabytes, 4.5)
bench.finish()
