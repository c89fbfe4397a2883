-- A rig's cost must grow in step with its skins.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local PARTS = 24
local RIG = [[
local CLIPS, SKINS, PARTS = %d, %d, %d
local bones, slots, clips, skins = {}, {}, {}, {}
for part = 0, PARTS - 1 do
  local parent = part > 0 and "p" .. (part %% 4 == 1 and 0 or part - 1) or nil
  bones[part + 1] = { "p" .. part, parent = parent, x = part %% 3 * 4, y = part == 0 and -60 or 10 }
  slots[part + 1] = { "p" .. part, image = "skin0/p" .. part .. ".png" }
end
for skin = 1, SKINS do skins["skin" .. skin] = "skin" .. skin end
for clip = 1, CLIPS do
  local tracks = {}
  for part = 0, PARTS - 1 do
    tracks["p" .. part] = {}
    for key = 0, 5 do
      tracks["p" .. part][key + 1] = { key / 4, 8 * math.sin(key * math.pi / 3 + part + clip), "smooth" }
    end
  end
  clips["move" .. clip] = { duration = 1.5, loop = true, bones = tracks }
end
return { bones = bones, slots = slots, clips = clips, skins = skins }]]

local function picture(red, green)
  return png
    .picture(20, 30, function()
      return red, green, 9, 255
    end)
    :encode()
end

local function rig_of(clips, skins)
  local project = Project { ["hero.rig.lua"] = RIG:format(clips, skins, PARTS) }
  for skin = 0, skins do
    for part = 0, PARTS - 1 do
      project:write(("skin%d/p%d.png"):format(skin, part), picture(4 * skin, 10 * part))
    end
  end
  return project
end

local function cost(project)
  return bench.processor_seconds(shell.line(project:command "build"), project.folder)
end

local few, many = rig_of(10, 5), rig_of(10, 50)
local little, much = cost(few), cost(many)
local remark = ("%.2f s against %.2f s of processor time"):format(much, little)
bench.at_most("50 skins against 5: times as long", much / little, 12, remark)
many:write("skin7/p3.png", picture(1, 2))
bench.at_most("One image of one skin edited: share of a clean build", cost(many) / much, 0.5)

local large = rig_of(200, 50)
local seconds, megabytes = bench.run(large:command("build", large.folder), true)
bench.at_most("200 clips and 50 skins: MB", megabytes, 1000, ("in %.0f s"):format(seconds))
local report = 0
for _, content in pairs(large:outputs "out/report") do
  report = report + #content
end
bench.at_most("200 clips and 50 skins: MB of report", report / 1e6, 8)
bench.finish()
