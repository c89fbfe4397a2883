-- `rigmill cut` with no joints, on a photo and on a cartoon that fills its picture: its time and
-- memory, and how they grow with the pixels.
local bench = require "tests.support.bench"
local figures = require "tests.support.figures"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local INK, LINE = { 20, 16, 16 }, 2.5
local SKIN, SHIRT, TROUSERS = { 240, 200, 160 }, { 200, 50, 50 }, { 70, 100, 200 }

-- Stout, with its arms over its body. It covers over half of its picture.
local CARTOON = {
  { TROUSERS, 19, 76, 130, 70, 160, 66, 177, 50, 177 },
  { TROUSERS, 19, 124, 130, 130, 160, 134, 177, 150, 177 },
  { SHIRT, 44, 100, 92, 100, 104 },
  { SKIN, 15, 60, 78, 34, 100, 20, 132 },
  { SKIN, 15, 140, 78, 166, 100, 180, 132 },
  { SKIN, 33, 88, 37, 112, 37 },
}

local function photo(side)
  return figures.draw(figures.paper(side), figures.BIPED, { scale = side / 200 })
end

local function cartoon(side)
  local strokes = {}
  for _, stroke in ipairs(CARTOON) do
    table.insert(strokes, { INK, stroke[2] + LINE, unpack(stroke, 3) })
    table.insert(strokes, stroke)
  end
  return figures.draw(png.picture(side, side), strokes, { scale = side / 200 })
end

local function measure(picture, runs)
  local file = shell.folder() .. "/hero.png"
  shell.write(file, picture:encode())
  local function command()
    return { shell.rigmill, "cut", file, "-o", shell.folder() .. "/hero" }
  end
  local seconds = bench.median(runs, function()
    return (bench.run(command()))
  end)
  local _, megabytes = bench.run(command(), true)
  return { seconds = seconds, megabytes = megabytes, work = bench.processor_seconds(command()) }
end

local small, large = measure(photo(1000), 3), measure(photo(2000), 1)
local filled = measure(cartoon(1000), 3)
bench.at_most("Cutting a photo of 1,000 px a side, s", small.seconds, 2)
bench.at_most("Cutting a photo of 1,000 px a side, MB", small.megabytes, 300)
bench.at_most("Cutting a thick-lined figure that fills 1,000 px, s", filled.seconds, 2)
bench.at_most("Cutting a thick-lined figure that fills 1,000 px, processor s", filled.work, 2)
bench.at_most("Cutting a thick-lined figure that fills 1,000 px, MB", filled.megabytes, 300)
bench.at_most("Four times the pixels, times the processor time", large.work / small.work, 5)
bench.at_most("Four times the pixels, times the memory", large.megabytes / small.megabytes, 4.5)
bench.finish()
