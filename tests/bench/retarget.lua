-- Eight clips retargeted, baked and measured again, and how that grows with keys and with bones.
local Project = require "tests.support.project"
local animator = require "samples.troupe.maker.animator"
local bench = require "tests.support.bench"
local new_robot = require "samples.troupe.maker.robot"

local RUNS, MORE = 5, 4

-- The robot, with its bones made so many times as many by a cape's.
local function robot(times)
  local model = new_robot()
  for index = 1, (times - 1) * #model.bones do
    local place, parent = { 0, 1.6 - index % 8 / 10, -0.2 }, "cape " .. index - 1
    model:bone("cape " .. index, index % 8 == 1 and "spine_04" or parent, place, { 0, 0, -0.2 })
  end
  return model:glb()
end

-- The median of cold builds, by the clock or by a measure of a command.
local function cold(keys, bones, measure)
  local files = { ["robot.glb"] = robot(bones) }
  for name in pairs(animator.CLIPS) do
    files[name .. ".bvh"] = animator.bvh(name, keys)
  end
  return bench.median(RUNS, function()
    local project = Project(files)
    return (measure(project:command("build", project.folder, "-j", "2")))
  end)
end

bench.at_most("eight clips retargeted, baked and measured: seconds", cold(1, 1, bench.run), 1)
local usual = cold(1, 1, bench.processor_seconds)
for what, seconds in pairs {
  keys = cold(MORE, 1, bench.processor_seconds),
  bones = cold(1, MORE, bench.processor_seconds),
} do
  local remark = ("%.0f ms of the processor against %.0f"):format(seconds * 1e3, usual * 1e3)
  bench.at_most(
    ("the same with %d times the %s: times"):format(MORE, what),
    seconds / usual,
    MORE,
    remark
  )
end
bench.finish()
