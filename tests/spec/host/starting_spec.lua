-- The first minutes: `rigmill init`, and a build with no pipeline.lua.
local Project = require "tests.support.project"
local aseprite = require "tests.support.aseprite"
local png = require "tests.support.png"
local runner = require "samples.strafe.runner"
local shell = require "tests.support.shell"
local spine = require "tests.support.spine"

local FRAME = png.picture(8, 8):fill(2, 2, 4, 5, 200, 90, 40, 255):encode()

local function add_cast(project, parent)
  project:write(parent .. "hero/idle_0.png", FRAME)
  local cel = aseprite.cel { pixels = "\9\9\9\255" }
  project:write(
    parent .. "slime.aseprite",
    aseprite.file { width = 2, height = 1, { aseprite.layer {}, cel } }
  )
  project:write(parent .. "unity.asset", "")
  project:write(parent .. "runner/run.bvh", runner.bvh { heading = 0, speed = 4 })
  project:write(parent .. "goblin/export/hero.json", spine.SKELETON)
  project:write(parent .. "goblin/export/hero.atlas", spine.ATLAS)
  project:write(parent .. "goblin/export/one.png", FRAME)
  project:write(parent .. "goblin/export/two.png", FRAME)
  for path, content in pairs(shell.tree "pipelines/commands/templates/rig") do
    project:write(parent .. "robot/" .. path, content)
  end
end

describe("rigmill init", function()
  it("writes a rig that builds with no finding", function()
    local project = Project()
    project:json("init", "rig")
    assert.same({}, project:build().findings)
    assert.equal(5, #project:json("inspect", "out/game.rigpack").clips)
  end)

  for _, parent in ipairs { "art/", "" } do
    it(('takes frames that are in "%s" already'):format(parent), function()
      local project = Project { ["hero/" .. parent .. "idle_0.png"] = FRAME }
      project:json("init", "sprites", "hero")
      project:build "hero"
      assert.equal("idle", project:json("inspect", "hero/out/hero.rigpack").clips[1].name)
    end)

    it(('gives each character in "%s" the pipeline that fits it'):format(parent), function()
      local project = Project()
      add_cast(project, parent)
      project:json("init", "project")
      project:build("--set", "verify=false")
      for name, clip in pairs { hero = "idle", goblin = "swing", slime = "slime", robot = "bow" } do
        assert.equal(clip, project:json("inspect", "out/" .. name .. ".rigpack").clips[1].name)
      end
      assert.truthy(project:read "out/runner.glb")
    end)
  end

  it("says where art goes when there is none", function()
    assert.matches("Put your frames in art/", Project():run("init", "sprites").stdout)
  end)
end)

describe("a folder with no pipeline.lua", function()
  it("gives each character that it holds the pipeline that fits it", function()
    local project = Project()
    add_cast(project, "art/")
    project:build("--set", "verify=false")
    for name, clip in pairs { hero = "idle", goblin = "swing", slime = "slime", robot = "bow" } do
      assert.equal(clip, project:json("inspect", "out/" .. name .. ".rigpack").clips[1].name)
    end
    assert.truthy(project:read "out/runner.glb")
    assert.is_nil(project:run("build", "art/robot").stderr:find "for each")
  end)
end)

describe("a hurried start", function()
  it("is told that a background was cleared, but not of a plain or a cropped frame", function()
    local function codes(picture)
      local found = {}
      for _, finding in ipairs(Project({ ["idle_0.png"] = picture:encode() }):build().findings) do
        table.insert(found, finding.severity .. " " .. finding.code)
      end
      return found
    end
    local paper = png.picture(16, 16):fill(0, 0, 16, 16, 250, 250, 250, 255)
    assert.same({}, codes(paper))
    assert.same({ "note sheet" }, codes(paper:fill(6, 3, 4, 10, 9, 9, 9, 255)))
    assert.same(
      {},
      codes(png.picture(16, 16):fill(0, 7, 16, 2, 9, 9, 9, 255):fill(7, 0, 2, 16, 9, 9, 9, 255))
    )
  end)

  it("is told to unpack an archive, and to check a folder's name #posix", function()
    assert.matches("unpack hero.zip", Project({ ["hero.zip"] = "PK" }):fail().message)
    local project = Project { ["art/idle_0.png"] = FRAME }
    assert.matches("empty or missing", project:fail("--set", "source=Art").message)
  end)

  for _, name in ipairs { "sprites", "pipelines.sprite", "pipeline.sprites" } do
    it("is told which module was meant by " .. name, function()
      local project = Project { ["pipeline.lua"] = ("return require %q {}"):format(name) }
      assert.matches('did you mean "pipelines.sprites"', project:fail().message)
    end)
  end
end)
