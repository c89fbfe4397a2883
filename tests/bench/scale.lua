-- A hundred characters, a thousand bones, a ten-minute take, and a watcher that runs all day.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local bench = require "tests.support.bench"
local png = require "tests.support.png"
local runner = require "samples.strafe.runner"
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

  local function cost_of_saving(path, content)
    large:write(path, content)
    return bench.processor_seconds(large:command("build", large.folder))
  end
  local edited = bench.median(3, function(run)
    return cost_of_saving(frame_path(run, 2, 3), frame(run, 2, 3, 1))
  end)
  local added = bench.median(3, function(run)
    return cost_of_saving(frame_path(10 + run, 2, FRAMES), frame(10 + run, 2, FRAMES, 1))
  end)
  remark = ("%.2f s against %.2f s"):format(added, edited)
  bench.at_most("10,000 frames, one added against one edited", added / edited, 3, remark)

  local watcher = Watcher(large)
  watcher:next_build()
  local saved = bench.median(5, function(run)
    shell.sleep(0.5)
    return seconds_from_save(watcher, frame_path(50, 2, 3), frame(50, 2, 3, run))
  end)
  watcher:stop()
  bench.at_most("10,000 frames, one saved under watch: ms", saved * 1e3, 500)
end

-- Chains of ten limbs side by side, with every bone keyed for so many seconds.
local CHAINS = [[
local BONES, SECONDS = %d, %d
local bones, slots, tracks, keys = { { "root" } }, {}, {}, {}
for beat = 0, 4 * SECONDS do keys[beat + 1] = { beat / 4, 5 * math.sin(beat * math.pi / 2) } end
for n = 1, BONES - 1 do
  local name, first = "b" .. n, n %% 10 == 1
  bones[n + 1] = { name, parent = first and "root" or "b" .. n - 1, x = first and 2 * n or 0, y = 26 }
  slots[n], tracks[name] = { name, image = "limb.png", pivot = { 7, 7 } }, keys
end
local sway = { duration = SECONDS, loop = true, ease = "smooth", bones = tracks }
return { bones = bones, slots = slots, clips = { sway = sway } }]]

local function chains(bones, seconds)
  local limb = shell.read "pipelines/commands/templates/rig/parts/limb.png"
  return { ["chains.rig.lua"] = CHAINS:format(bones, seconds), ["limb.png"] = limb }
end

local function run_of(minutes)
  local FRAMES_A_MINUTE = 1800
  return { ["run.bvh"] = runner.bvh { heading = 0, speed = 4, frames = minutes * FRAMES_A_MINUTE } }
end

-- `large` is ten times `small`. Each command is what is measured, and then its arguments.
local function grows_in_step(what, small, large, commands)
  for _, command in ipairs(commands) do
    local function cost(files)
      return bench.median(3, function()
        local project = Project(files)
        local line = shell.line(project:command()) .. " " .. command[2]
        return bench.processor_seconds(line, project.folder)
      end)
    end
    local little, much = cost(small), cost(large)
    local remark = ("%.2f s against %.2f s of processor time"):format(much, little)
    bench.at_most(("%s, %s: times as long"):format(what, command[1]), much / little, 12, remark)
  end
end

local PACK_ONLY = "build --set verify=false --set report=false"

local function many_bones()
  grows_in_step("1,000 bones against 100", chains(100, 1), chains(1000, 1), {
    { "pack", PACK_ONLY },
    { "verify", "build --set report=false" },
    { "report", "build --set verify=false" },
    { "bake", PACK_ONLY .. " --set bake=true" },
    { "export", PACK_ONLY .. " --set export=godot4,pixi,json" },
  })
end

local function long_takes()
  grows_in_step("ten minutes against one", run_of(1), run_of(10), {
    { "locomotion", "build" },
  })
  grows_in_step("ten minutes against one", chains(11, 60), chains(11, 600), {
    { "rig", "build" },
    { "bake", PACK_ONLY .. " --set bake.size=48" },
  })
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
many_bones()
long_takes()
long_watch()
bench.finish()
