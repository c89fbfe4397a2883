-- Builds a Spine skeleton that is given as a table or as text, and reads its poses as Spine has
-- them, with y up. Its atlas has the regions "dot", "fire01", "fire02" and "fire03", all 4 by 4.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"

local Rig = {}
Rig.__index = Rig

Rig.PACK = "out/game.rigpack"

local ATLAS = [[
page.png
  pma: false
dot
  bounds: 0, 0, 4, 4
fire01
  bounds: 4, 0, 4, 4
fire02
  bounds: 8, 0, 4, 4
fire03
  bounds: 12, 0, 4, 4
]]

function Rig.project(skeleton)
  if type(skeleton) == "table" then
    skeleton.skeleton = skeleton.skeleton or { spine = "4.2.22" }
    skeleton = json.encode(skeleton)
  end
  local page = png.picture(16, 4)
  for index = 0, 3 do
    page:fill(4 * index, 0, 4, 4, 255, 60 * index, 0, 255)
  end
  return Project { ["hero.json"] = skeleton, ["hero.atlas"] = ATLAS, ["page.png"] = page:encode() }
end

function Rig.build(skeleton, ...)
  local project = Rig.project(skeleton)
  local summary = project:build("--set", "verify=false", "--set", "report=false", ...)
  return setmetatable({ project = project, findings = summary.findings }, Rig)
end

-- With a time, the clip is "go". `bones` and `draw` are also by name, and by slot.
function Rig:pose(time, skin)
  local words = time and { "--clip", "go", "--time", tostring(time) } or {}
  local pose = self.project:json("pose", Rig.PACK, "--skin", skin or "default", unpack(words))
  for _, bone in ipairs(pose.bones) do
    local m = bone.matrix
    pose.bones[bone.name] = m and { m[1], -m[2], -m[3], m[4], m[5], -m[6] }
  end
  for _, part in ipairs(pose.draw) do
    part.points, pose.draw[part.slot] = {}, part
    for index, number in ipairs(part.vertices or part.corners) do
      part.points[index] = index % 2 == 0 and -number or number
    end
  end
  return pose
end

-- Where a point is that lies `along` a bone's x axis.
function Rig:point(bone, along, time, skin)
  local m = self:pose(time, skin).bones[bone]
  return { m[5] + along * m[1], m[6] + along * m[3] }
end

-- The pack, as the rig model.
function Rig:model()
  local reader = Project {
    ["it.rigpack"] = self.project:read(Rig.PACK),
    ["pipeline.lua"] = [[
      local rm = require "rigmill"
      return rm.pipeline("model", {}, function()
        local rig = require("pipelines.pack").read(rm.file "it.rigpack"):get()
        rig.pages = nil
        rm.write("model.json", rm.json.encode(rig))
      end) {}
    ]],
  }
  reader:build()
  return json.decode(reader:read "out/model.json")
end

function Rig.near(expected, actual, tolerance)
  assert(#expected == #actual, ("%d numbers, not %d"):format(#actual, #expected))
  for index, number in ipairs(expected) do
    if math.abs(number - actual[index]) > (tolerance or 0.02) then
      error(
        ("{ %s }, not { %s }"):format(table.concat(actual, ", "), table.concat(expected, ", ")),
        2
      )
    end
  end
end

return Rig
