-- Paths that are written inside art.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local spine = require "tests.support.spine"

local SHEET = png.picture(8, 8):fill(0, 0, 8, 8, 1, 222, 111):encode()

-- The files of a character in art/ whose sheet is at this path.
local READERS = {
  ["a JSON atlas"] = function(path)
    local frames = { idle_0 = { frame = { x = 0, y = 0, w = 8, h = 8 } } }
    return { ["art/hero.json"] = json.encode { frames = frames, meta = { image = path } } }
  end,
  ["an XML atlas"] = function(path)
    local XML = '<TextureAtlas imagePath="%s"><SubTexture name="idle_0" x="0" y="0" width="8" '
      .. 'height="8"/></TextureAtlas>'
    return { ["art/hero.xml"] = XML:format(path) }
  end,
  ["a Spine atlas"] = function(path)
    local atlas = path .. "\nflag\nbounds: 0,0,2,2\nglass\nbounds: 0,0,2,2\n"
    return { ["art/hero.json"] = spine.SKELETON, ["art/hero.atlas"] = atlas }
  end,
}

local function project_with(reader, path)
  local project = Project { ["../private/secret.png"] = SHEET }
  for name, content in pairs(reader((path:gsub("ROOT", project.folder:match "^(.*)/")))) do
    project:write(name, content)
  end
  return project
end

for name, reader in pairs(READERS) do
  describe("a path in " .. name, function()
    it("cannot leave the project", function()
      for _, path in ipairs {
        "../../private/secret.png",
        "..\\..\\private\\secret.png",
        "a/../../../private/secret.png",
        "ROOT/private/secret.png",
        "../a b/../rigmill:ROOT/private/secret.png",
      } do
        local failure = project_with(reader, path):fail("--set", "source=art")
        assert.matches("^art/hero%.", failure.file)
        assert.matches("leaves the project", failure.message)
      end
    end)

    it("may lead elsewhere in the project, and through the user's own link", function()
      local project = project_with(reader, "../sheets/secret.png")
      shell.must("ln -s ../private sheets", project.folder)
      assert.is_true(project:build("--set", "source=art").ok)
    end)

    it("cannot climb on from where a link leads", function()
      local project = project_with(reader, "../sheets/../secret.png")
      shell.must("mkdir ../private/shared; ln -s ../private/shared sheets", project.folder)
      assert.is_false(select(2, project:fail("--set", "source=art")).ok)
    end)
  end)
end

describe("art", function()
  it("that names a sheet on the artist's own disk finds it beside itself", function()
    local project = project_with(READERS["a JSON atlas"], "C:\\Users\\ada\\sheet.png")
    project:write("art/sheet.png", SHEET)
    assert.is_true(project:build("--set", "source=art").ok)
  end)

  it("outside the project reaches only into its own folder", function()
    local project = project_with(READERS["a JSON atlas"], "../private/secret.png")
    project:rename("art", "../art")
    assert.matches("leaves the project", project:fail("--set", "source=../art").message)
    project:write("../art/secret.png", SHEET)
    assert.is_true(project:build("--set", "source=../art").ok)
  end)

  it("cannot lead a wildcard out by the name of a folder", function()
    local project = Project { ["idle/0.png"] = SHEET, ["rigmill:samples/unused.txt"] = "" }
    assert.equal("rigmill:samples", project:build().findings[1].file)
    assert.equal(1, #project:json("inspect", "out/game.rigpack").clips)
  end)
end)
