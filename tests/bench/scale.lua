-- A hundred characters, and a watcher that runs all day.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local bench = require "tests.support.bench"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local CLIPS = { "idle", "walk", "run", "jump", "attack", "hurt", "climb", "swim", "cast", "die" }
local FRAMES = 10

-- A figure of 96x128 whose colours and limbs make every frame different from all others.
local function frame(character, clip, index, shade)
  local swing = math.floor(10 * math.sin(index / FRAMES * 2 * math.pi))
  local picture = png.picture(96, 128):fill(36, 12, 24, 24, 240, 200, 160 + (shade or 0) % 90)
  picture:fill(34, 36, 28, 44, character * 2, clip * 20, 90 + index)
  picture:fill(38 + swing, 80, 9, 40, 60, 60, 90):fill(49 - swing, 80, 9, 40, 80, 80, 120)
  return picture:fill(44 - swing, 40, 8, 30 + clip, 200, 170, 130):encode()
end

local function frame_path(character, clip, index)
  return ("art/hero%d/%s_%d.png"):format(character, CLIPS[clip], index)
end

local function cast_of(characters)
  local project = Project()
  project:json("init", "project")
  for character = 1, characters do
    for clip = 1, #CLIPS do
      for index = 0, FRAMES - 1 do
        project:write(frame_path(character, clip, index), frame(character, clip, index))
      end
    end
  end
  return project
end

local function build(project, weigh)
  return bench.run(project:command("build", project.folder), weigh)
end

local function seconds_from_save(watcher, path, content)
  watcher.project:write(path, content)
  return bench.seconds(function()
    assert(watcher:next_build().ran > 0)
  end)
end

local function many_characters()
  local small, large = build(cast_of(10), true), cast_of(100)
  local seconds, memory = build(large, true)
  local remark = ("%.2f s against %.2f s"):format(seconds, small)
  bench.at_most("10,000 frames against 1,000: times as long", seconds / small, 12, remark)
  bench.at_most("10,000 frames: peak MB, all processes", memory, 1000)
  local unchanged = bench.median(3, function()
    return (build(large))
  end)
  bench.at_most("10,000 frames, nothing changed: ms", unchanged * 1e3, 500)

  local watcher = Watcher(large)
  watcher:next_build()
  local saved = bench.median(5, function(run)
    shell.sleep(0.5)
    return seconds_from_save(watcher, frame_path(50, 2, 3), frame(50, 2, 3, run))
  end)
  watcher:stop()
  bench.at_most("10,000 frames, one saved under watch: ms", saved * 1e3, 500)
end

local function cpu_ticks(pid)
  local fields = {}
  for field in shell.read(("/proc/%d/stat"):format(pid)):match("%) (.*)"):gmatch "%S+" do
    fields[#fields + 1] = field
  end
  local USER, SYSTEM = 12, 13
  return fields[USER] + fields[SYSTEM]
end

local function long_watch()
  local project = cast_of(1)
  local watcher, early = Watcher(project), 0
  watcher:next_build()
  local saved = bench.median(1000, function(run)
    early = run == 200 and bench.memory_of(watcher.process.pid) or early
    return seconds_from_save(
      watcher,
      frame_path(1, 2, 3),
      frame(run % 100, 2, 3, math.ceil(run / 100))
    )
  end)
  local late = bench.memory_of(watcher.process.pid)
  bench.at_most("pixel character of 100 frames, one saved: ms", saved * 1e3, 100)
  local remark = ("%.1f MB against %.1f MB"):format(late, early)
  bench.at_most("memory after 1,000 rebuilds against 200", late / early, 1.1, remark)
  shell.sleep(0.5)
  local ticks = cpu_ticks(watcher.process.pid)
  shell.sleep(3)
  bench.at_most("idle watcher: CPU ticks in 3 s", cpu_ticks(watcher.process.pid) - ticks, 0)
  watcher:stop()
end

many_characters()
long_watch()
bench.finish()
