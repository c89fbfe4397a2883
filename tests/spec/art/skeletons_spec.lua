-- Skeletons that rigmill cannot read.
local Project = require "tests.support.project"
local data = require "tests.support.game_data"
local png = require "tests.support.png"
local spine = require "tests.support.spine"
local with_code = require "tests.support.with_code"

local PART = png.picture(8, 8):fill(2, 1, 4, 6, 200, 0, 0, 255):encode()
local BINARY = "\5hash\0073.8.99\0\0arm_1"
local ATLAS = "page_1.png\nsize: 8,8\narm_1\n  xy: 0, 0\n  size: 2, 2\n"
local SKIN = '"bones": [], "slots": [], "skins": {"default": {"a": {"arm_1": {"width": 8}}}}'

-- What the refusal says, the skeleton and its content, and its other files.
local CASES = {
  {
    "binary format (this is from 3.8.99)",
    "boss.skel",
    BINARY,
    ["boss.atlas"] = ATLAS,
    ["page_1.png"] = PART,
  },
  { "binary format", "boss.skel.bytes", BINARY, ["all.atlas.txt"] = ATLAS, ["page_1.png"] = PART },
  {
    "Spine 3.6.1",
    "boss.json",
    '{"skeleton": {"spine": "3.6.1"}, ' .. SKIN .. "}",
    ["images/arm_1.png"] = PART,
  },
  { "Spine 2 or earlier", "boss.json", "{" .. SKIN .. "}", ["arm_1.png"] = PART },
  {
    "Spriter",
    "boss.scml",
    '<spriter_data><file name="arms/arm_1.png"/></spriter_data>',
    ["arms/arm_1.png"] = PART,
    ["arms/arm_2.png"] = PART,
  },
  {
    "DragonBones",
    "boss_ske.json",
    '{"armature": []}',
    ["boss_tex.json"] = "{",
    ["boss_tex_1.png"] = PART,
  },
  { "DragonBones", "boss_ske.dbbin", "DBDT\0\0\0\2", ["boss_texture/arm_1.png"] = PART },
  {
    "Cocos Studio",
    "boss.ExportJson",
    '{"armature_data": [], "config": ["boss0.plist", "boss0.png"]}',
    ["boss0.plist"] = data.COCOS_2,
    ["boss0.png"] = PART,
  },
}

local function project_of(case)
  local project = Project { [case[2]] = case[3], ["preview.png"] = PART }
  for name, content in pairs(case) do
    if type(name) == "string" then
      project:write(name, content)
    end
  end
  return project
end

describe("a skeleton that cannot be read", function()
  for _, case in ipairs(CASES) do
    it(
      ("is refused alone, and left out among frames: %s in %s"):format(case[1], case[2]),
      function()
        local project = project_of(case)
        local finding = project:fail()
        assert.same({ "unsupported", case[2] }, { finding.code, finding.file })
        assert.matches(case[1], finding.message, 1, true)

        project:write("walk_1.png", PART)
        project:write("walk_2.png", PART)
        local summary = project:build("--set", "report=false")
        assert.equal("warning", with_code(summary, "unsupported")[1].severity)
        local clips = project:json("inspect", "out/game.rigpack").clips
        assert.same({ 1, "walk" }, { #clips, clips[1].name })
      end
    )
  end

  it("does not stop a rig beside it, and needs no word if it is that rig again", function()
    local files =
      { ["hero.json"] = spine.SKELETON, ["hero.atlas"] = spine.ATLAS, ["hero.skel"] = BINARY }
    files["one.png"], files["two.png"], files["old.json"] = PART, PART, CASES[3][3]
    local findings = with_code(Project(files):build("--set", "report=false"), "unsupported")
    assert.same({ 1, "old.json" }, { #findings, findings[1].file })
  end)
end)
