local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local SAMPLE, PACK = shell.root .. "/samples/villagers", "out/villagers.rigpack"

local SURVEY = [[
local pack = require "pipelines.pack"
local rm = require "rigmill"

local survey = rm.step("survey", function(file)
  local rig, found = pack.read(file), { held = {}, views = {}, walks = {} }
  for _, face in ipairs(rig.optional.face) do
    for _, facing in ipairs { "down", "right", "up", "left" } do
      for _, tool in ipairs(rig.optional.tool) do
        local parts = {}
        for _, part in ipairs(rm.pack.pose(file, { skin = face.down, facing = facing, tool = tool.name }).draw) do
          parts[part.slot] = part
        end
        found.held[parts.tool.image] = (found.held[parts.tool.image] or 0) + 1
        found.views[parts.head.image .. " " .. parts.head.corners[1] ] = true
      end
    end
  end
  for _, clip in ipairs(rig.clips) do
    local times = {}
    for index = 1, 40 do
      times[index] = index / 40 * clip.duration
    end
    found.walks[clip.name] = rm.pack.poses(file, times, { clip = clip.name })
  end
  found.marks = rig.marks
  return found
end)

return function()
  rm.write("survey.json", survey(rm.file "out/villagers.rigpack"))
end
]]

-- Prints the feet after each of 80 world units, walking right, down and up at the sample's scale.
local WALKER = [[
#include <rigpack.h>
#include <stdio.h>

int main(void)
{
    static char file[24000];
    static const float ways[][2] = {{1, 0}, {0, 1}, {0, -1}};
    rig_matrix bones[32];
    rig_quad quads[32];
    rig_pack *pack;
    if (rig_load(&pack, (rig_bytes){file, fread(file, 1, sizeof file, stdin)}, NULL) != RIG_OK)
        return 1;
    for (int way = 0; way < 3; way++) {
        rig_figure figure = {.scale = 1.5f};
        for (int unit = 0; unit < 80; unit++) {
            rig_walk(pack, &figure, ways[way][0], ways[way][1], 0.01f);
            rig_draw_figure(pack, &figure, &(rig_parts){bones, quads});
            if (unit >= 40)
                printf("%f %f %f %f\n", bones[1].x, bones[1].y, bones[2].x, bones[2].y);
        }
    }
}
]]

local function count(set)
  local total = 0
  for _ in pairs(set) do
    total = total + 1
  end
  return total
end

describe("samples/villagers", function()
  local project, survey

  setup(function()
    project = Project { ["pipeline.lua"] = SURVEY, ["walker.c"] = WALKER }
    project:build(SAMPLE, "--out", project:path "out", "--strict", "--set", "report=false")
    project:build("--out", "found")
    survey = json.decode(project:read "found/survey.json")
  end)

  it("is one small pack of 19 clips, and the walk's other two ways", function()
    assert.is_true(#project:read(PACK) <= 24000)
    assert.equal(19 + 2, #project:json("inspect", PACK).clips)
  end)

  it("lets five characters in four facings hold any of eleven tools, stored once", function()
    assert.same({ 5 * 4, 11 }, { count(survey.views), count(survey.held) })
    for _, times in pairs(survey.held) do
      assert.equal(5 * 4, times)
    end
  end)

  it("moves in whole pixels, and breathes by one", function()
    local heights = {}
    for name, poses in pairs(survey.walks) do
      for _, pose in ipairs(poses) do
        for _, bone in ipairs(pose.bones) do
          local is_walking = name:find "^walk" and bone.name:find "^foot"
          assert(is_walking or bone.matrix[5] % 1 + bone.matrix[6] % 1 == 0, name)
          heights[name == "idle" and bone.name == "head" and bone.matrix[6] or 0] = true
        end
      end
    end
    assert.same({ [0] = true, [-9] = true, [-8] = true }, heights)
  end)

  it("has plain walks that match the runtime's, at 40 world units a stride", function()
    local runtime = shell.quote(shell.root .. "/runtime")
    shell.must(
      ("cc -I%s walker.c %s/*.c -lz -lm -o walker"):format(runtime, runtime),
      project.folder
    )
    local next_number = shell.must("./walker < " .. PACK, project.folder).stdout:gmatch "%S+"
    for _, clip in ipairs { "walk", "walk-down", "walk-up" } do
      for _, pose in ipairs(survey.walks[clip]) do
        for foot = 2, 3 do
          assert.near(next_number() / 1.5, pose.bones[foot].matrix[5], 0.03)
          assert.near(next_number() / 1.5, pose.bones[foot].matrix[6], 0.03)
        end
      end
    end
  end)

  it("has a hitbox of the body, without ears, tail or tool", function()
    local box = survey.marks[1]
    assert.same({ "hitbox", "root", -box.width / 2 }, { box.name, box.bone, box.x })
    assert.near(11, box.width, 1)
    assert.near(20, box.height, 1)
  end)

  it("takes a sixth villager for a head and a palette", function()
    local sixth = Project(shell.sample "villagers")
    local ADA = '{ "ada", palette = { c = "#aa55cc" }, parts = { head = { "ooo", "ogo" } } },'
    sixth:write(
      "villagers.rig.lua",
      (sixth:read("villagers.rig.lua"):gsub("characters = {", "%0" .. ADA))
    )
    sixth:build("--set", "verify=false", "--set", "report=false", "--set", "name=villagers")
    local shown = {}
    for _, part in ipairs(sixth:json("pose", PACK, "--skin", "ada", "--tool", "axe").draw) do
      shown[#shown + 1] = part.slot
    end
    assert.equal("foot_far foot_near body tool head eyes hand other_hand", table.concat(shown, " "))
  end)

  it("bakes sheets", function()
    local choice = { "--set", "bake.clips=walk", "--set", "bake.skins=pip-right,moss" }
    local baked = project:build(SAMPLE, "--out", project:path "baked", "--strict", unpack(choice))
    local sheets = table.concat(baked.outputs, " ")
    assert.matches("pip%-right%S*%.png", sheets)
    assert.matches("moss%S*%.png", sheets)
  end)
end)
