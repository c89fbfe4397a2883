-- Builds that scale large frames down, and what align=auto costs beside stb_image. builds.lua has
-- the builds at scale 1.
local bench = require "tests.support.bench"
local canvases = require "tests.support.canvases"
local shell = require "tests.support.shell"

local RUNS, RUNS_OF_A_DIFFERENCE = 3, 7

local function build(source, base, ...)
  local places = { "--cache=" .. base .. "/cache", "--out=" .. base .. "/out" }
  return (
    bench.run {
      shell.rigmill,
      "build",
      source,
      "-j2",
      "--set=report=false",
      places[1],
      places[2],
      ...,
    }
  )
end

local function cold_build(source, ...)
  local settings = { ... }
  return bench.median(RUNS, function()
    return build(source, shell.folder(), unpack(settings))
  end)
end

local function copy_each(from, to)
  shell.must(("cp %s/*.png %s"):format(shell.quote(from), shell.quote(to)))
end

-- Of a command and all that it starts.
local function processor_seconds(command)
  local line = shell.line(command) .. " --cache " .. shell.quote(shell.folder())
  local text =
    shell.must({ "bash", "-c", "TIMEFORMAT='%U %S'; time " .. line .. " &>/dev/null" }).stderr
  local user, system = text:match "(%S+) (%S+)"
  return user + system
end

-- Scans frames as `rigmill feet` does, with or without making their figures.
local SCAN = [[
local rm = require "rigmill"
local scan = rm.step("scan", function(file, with_figure)
  local image = rm.image.decode(file)
  local found = rm.feet.scan(image)
  found.figure = with_figure and rm.align.reduce(image, found.box, found.pixel_size)
  return found
end)
return function(options)
  for _, file in ipairs(rm.glob "*.png") do
    scan(file, options.figures)
  end
end]]

-- Figures are made under every method, so their cost is found apart from that of using them.
local function measure_alignment(name, source)
  local folder = shell.folder()
  copy_each(source, folder)
  shell.write(folder .. "/pipeline.lua", SCAN)
  local function seconds(command, setting)
    return processor_seconds { shell.rigmill, command, folder, "--set", setting }
  end
  -- A difference of times is noisy, so each is taken between neighbouring runs, and often.
  local added = bench.median(RUNS_OF_A_DIFFERENCE, function()
    local making = seconds("build", "figures=true") - seconds("build", "figures=false")
    return making + seconds("feet", "align=auto") - seconds("feet", "align=mean")
  end)
  local decoder = shell.quote(shell.root .. "/build/release/bench_png")
  local stb =
    shell.must(("%s %s/*.png"):format(decoder, shell.quote(folder))).stdout:match "%S+ (%S+)"
  local remark = ("%.0f ms; stb_image %.0f ms"):format(added * 1e3, stb * 1e3)
  bench.at_most(name .. ": align=auto, as a share of decoding", added / stb, 0.5, remark)
end

local six = shell.folder()
canvases(six)
measure_alignment("144 frames on six canvases", six)

local large = shell.folder()
for number = 0, 143 do
  local from = ("%s/walk_%s_%02d.png"):format(
    six,
    number % 48 < 24 and "left" or "right",
    number % 24
  )
  shell.write(
    ("%s/walk%s_%d.png"):format(
      large,
      ("abcdef"):sub(1 + number / 24, 1 + number / 24),
      number % 24
    ),
    assert(shell.read(from), from)
  )
end
bench.at_most("144 frames of 1920x1200: cold build, s", cold_build(large, "--set=scale=0.28"), 3)

local base = shell.folder()
build(six, base, "--set=scale=0.28")
local edit = bench.median(RUNS, function(run)
  local other = shell.read(("%s/walk_right_%02d.png"):format(six, run))
  shell.write(six .. "/walk_left_10.png", other)
  return build(six, base, "--set=scale=0.28")
end)
bench.at_most("144 frames on six canvases: one frame changed, s", edit, 0.2)

if shell.corpus then
  measure_alignment("ninja", shell.corpus .. "/art/frames/ninja")
end
bench.finish()
