-- No command replaces a file of the user's.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local writer = require "tests.support.writer"

local function codes(summary)
  local list = {}
  for index, finding in ipairs(summary.findings) do
    list[index] = finding.code
  end
  return list
end

local function to_crlf(project, ...)
  for _, path in ipairs { ... } do
    project:write(path, (project:read(path):gsub("\n", "\r\n")))
  end
end

describe("a build", function()
  local project

  before_each(function()
    project =
      Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a"] = "a\n", ["files/in/b"] = "b\n" }
  end)

  it("writes nothing if a file is not its own, and names each such file", function()
    project:write("files/new", "")
    project:write("out/a", "mine")
    project:write("out/in/b", "mine too")
    local failure = project:fail()
    assert.equal("out/a", failure.file)
    assert.matches("%-%-force.*out/in/b", failure.message)
    assert.same({ a = "mine", ["in/b"] = "mine too" }, project:outputs())
    assert.same({}, project:build("--force").findings)
    assert.equal("a\n", project:read "out/a")
  end)

  it("writes no target's files if another's are refused", function()
    project:write(
      "pipeline.lua",
      [[local rm = require "rigmill"
      local function plan() rm.write(rm.target().name, "") end
      return rm.project { a = plan, b = plan }]]
    )
    project:write("out/b", "mine")
    assert.equal("out/b", project:fail().file)
    assert.same({ b = "mine" }, project:outputs())
  end)

  it("takes a file that has the right bytes for its own", function()
    project:write("out/a", "a\n")
    assert.same({ "in/b" }, project:build().written)
    project:write("files/a", "new")
    assert.same({}, project:build().findings)
  end)

  it("keeps every edit of an output, however often it is made", function()
    project:build()
    for edit = 1, 3 do
      project:write("out/in/b", "edit " .. edit)
      local summary = project:build "--force"
      assert.same({ { "kept" }, "out/in/b" }, { codes(summary), summary.findings[1].file })
    end
    project:remove "files/in"
    project:write("files/in", "flat")
    project:build()
    project:write("out/in", "edit 4")
    project:remove "files/in"
    project:build()
    assert.same(
      { ["in/b"] = "edit 1", ["2/in/b"] = "edit 2", ["3/in/b"] = "edit 3", ["4/in"] = "edit 4" },
      project:outputs "out/.rigmill-kept"
    )
  end)

  it("neither replaces nor deletes an output that it has read, even by force", function()
    project:build()
    shell.must("ln -s ../out/a files/link", project.folder)
    project:write("files/a", "new")
    assert.matches("source of this build", project:fail("--force").message)
    project:remove "files/a"
    project:build()
    assert.equal("a\n", project:read "out/a")
  end)

  it("does not come to own a source that it copied onto itself", function()
    local PLAN = 'local rm = require "rigmill" return function() rm.write(%s) end'
    project:write("pipeline.lua", PLAN:format '"a", rm.file "files/a"')
    project:build("--out", "files")
    project:write("pipeline.lua", PLAN:format '"c", ""')
    project:build("--out", "files")
    assert.equal("a\n", project:read "files/a")
  end)

  it("leaves a file alone that only has the name of its list", function()
    project:write("out/.rigmill", "my settings")
    assert.equal("out/.rigmill", project:fail().file)
    assert.same({ [".rigmill"] = "my settings" }, project:outputs())
  end)

  it("under watch goes on once the file is out of the way", function()
    project:write("out/a", "mine")
    local watcher = Watcher(project)
    finally(function()
      watcher:stop()
    end)
    assert.is_false(watcher:next_build().ok)
    project:rename("out/a", "mine")
    watcher:until_output("a", "a\n")
  end)

  it("takes other line ends for no edit", function()
    project:build()
    to_crlf(project, "out/.rigmill", "out/a", "out/in/b")
    local checkout = project:outputs()
    assert.same({}, project:build("--check").findings)
    assert.same({}, project:build().written)
    assert.same(checkout, project:outputs())
    project:write("files/a", "new")
    project:remove "files/in"
    assert.same({}, project:build().findings)
    assert.same({ "new" }, { project:read "out/a", project:read "out/in/b" })
  end)

  it("writes a file again when the pipeline itself changes its line ends", function()
    project:build()
    to_crlf(project, "files/a")
    assert.same({ "a" }, project:build().written)
  end)

  describe("in a folder that was downloaded #posix", function()
    before_each(function()
      project:write("../site/b", "mine")
    end)

    after_each(function()
      assert.same({ b = "mine" }, project:outputs "../site")
    end)

    for link, target in pairs {
      ["out"] = "../site",
      ["out/in"] = "../../site",
      ["out/a"] = "../../site/b",
      ["out/.rigmill"] = "../../site/b",
    } do
      it("writes nothing through the link " .. link, function()
        shell.make_folder(project:path(link):match "(.*)/")
        shell.must({ "ln", "-s", target, link }, project.folder)
        assert.matches("link", project:fail("--force").message)
      end)
    end

    it("writes through a link that the user names, or that stays inside", function()
      shell.must("mkdir -p ../real/here; ln -s ../real out; ln -s here out/in", project.folder)
      project:build("--out", "out")
      assert.equal("b\n", project:read "../real/here/b")
    end)

    it("moves and deletes nothing outside for its list, nor any kept file", function()
      project:write("files/a", "mine")
      project:build()
      local list = project:read "out/.rigmill"
      local line = list:match "\n([^\n]*\ta\t[^\n]*\n)"
      local paths = { "far/b", "../../site/b", project:path "../site/b", ".rigmill-kept/b", "k/b" }
      for _, path in ipairs(paths) do
        list = list .. line:gsub("\ta\t", "\t" .. path .. "\t")
      end
      project:write("out/.rigmill", list)
      project:write("out/.rigmill-kept/b", "mine")
      shell.must("ln -s ../../site far; ln -s .rigmill-kept k", project:path "out")
      shell.must("ln -s ../../site .rigmill-staging", project:path "out")
      project:build()
      assert.same({ b = "mine" }, project:outputs "out/.rigmill-kept")
    end)

    it("keeps no edit through a link, and does not replace it either", function()
      project:build()
      project:write("out/a", "edited")
      shell.must("ln -s ../../site out/.rigmill-kept", project.folder)
      assert.equal("out/a", project:fail().file)
      assert.equal("edited", project:read "out/a")
    end)
  end)

  for _, pair in ipairs { { "A", "a" }, { "In/c", "in/b" }, { "Ärm", "ärm" } } do
    it(("refuses %s beside %s"):format(unpack(pair)), function()
      project:write("files/" .. pair[1], "")
      project:write("files/" .. pair[2], "")
      assert.matches("ignores letter case", project:fail().message)
      assert.same({}, project:outputs())
    end)
  end

  it("lets an output change only its case", function()
    project:build()
    project:rename("files/a", "files/A")
    project:build()
    assert.same({ "a\n" }, { project:read "out/A", project:read "out/a" })
  end)

  for _, name in ipairs { "CON", "nul.txt", "aux/a", "com1.tar.gz", "lpt² .png" } do
    it("refuses the name " .. name .. " #posix", function()
      project:write("files/" .. name, "")
      assert.matches("Windows reserves", project:fail().message)
    end)
  end

  for _, name in ipairs { "why?", "a:b", "a\\b", "a\tb", "folder./a", "a " } do
    it(("refuses the name %q #posix"):format(name), function()
      project:write("files/" .. name, "")
      assert.matches("Windows allows no name", project:fail().message)
    end)
  end
end)

describe("a stock pipeline", function()
  it("escapes a character and a clip whose names Windows reserves #posix", function()
    local project = Project({}, "CON")
    writer.add_clip(project, "aux", 9)
    project:build(
      "--set",
      "export=godot4,json,pixi",
      "--set",
      "bake.outputs=frames,sheets,previews"
    )
    assert.is_truthy(project:read "out/_CON.rigpack")
    assert.is_truthy(project:read "out/frames/_CON/_aux/0000.png")
  end)

  it("escapes the characters that Windows forbids, and no others #posix", function()
    local project = Project({}, "why? Jr.")
    writer.add_clip(project, "idle ", 9)
    project:build("--set", "export=godot4", "--set", "bake.outputs=frames,sheets,previews,flipbook")
    assert.equal("why? Jr.", project:json("inspect", "out/why%3F Jr..rigpack").name)
    assert.is_truthy(project:read "out/frames/why%3F Jr%2E/idle%20/0000.png")
  end)
end)

describe("a command", function()
  local project

  local function extract(...)
    return project:run("extract", "sheet.png", "-o", "frames", "--set", "cell=16x16", ...)
  end

  before_each(function()
    project = Project { ["sheet.png"] = writer.sheet(9, 3) }
  end)

  it("writes no frame if one would replace the user's", function()
    project:write("frames/0002.png", writer.sheet(1))
    assert.matches("^frames/0002.png: error: rigmill did not write it", extract().stderr)
    assert.same({ ["0002.png"] = writer.sheet(1) }, project:outputs "frames")
    assert.equal(0, extract("--force").status)
  end)

  it("knows its own pictures, wherever they were moved and with no cache", function()
    project:json("extract", "sheet.png", "-o", "first", "--set", "cell=16x16")
    project:rename("first", "frames")
    project:write("sheet.png", writer.sheet(77, 3))
    assert.equal("", extract("--cache", shell.folder()).stderr)
    assert.equal(77, png.decode(project:read "frames/0000.png"):get(8, 8))
  end)

  it("keeps a picture that was edited around its mark", function()
    extract()
    local edited = project:read "frames/0001.png" .. "more"
    project:write("frames/0001.png", edited)
    assert.matches("warning: it was edited", extract().stderr)
    assert.same({ ["0001.png"] = edited }, project:outputs "frames/.rigmill-kept")
  end)

  it("never replaces its input, by any name and even by force", function()
    project:json("run", "image.flip", "sheet.png", "-o", "frames/0001.png")
    project:write(
      "atlas.json",
      [[{ "meta": { "image": "frames/0001.png" }, "frames": {
      "a_0": { "frame": { "x": 0, "y": 0, "w": 16, "h": 16 } },
      "a_1": { "frame": { "x": 16, "y": 0, "w": 16, "h": 16 } } } }]]
    )
    shell.must("ln -s frames alias", project.folder)
    local before = project:outputs "frames"
    for _, words in ipairs {
      { "extract", "frames/0001.png", "-o", "alias", "--set", "cell=16x16" },
      { "extract", "atlas.json", "-o", "frames" },
      { "run", "image.flip", "alias/0001.png", "-o", "frames/0001.png" },
    } do
      assert.matches("an input of this command", project:run("--force", unpack(words)).stderr)
      assert.same(before, project:outputs "frames")
    end
  end)

  it("knows a result that is no picture by a list beside it", function()
    local function save(file)
      return project:run("run", "image.size", file, "-o", "sizes/a.json")
    end
    project:write("small.png", writer.sheet(9))
    project:write("sizes/a.json", "mine")
    assert.equal(1, save("sheet.png").status)
    project:remove "sizes"
    assert.same({ "", "" }, { save("sheet.png").stderr, save("small.png").stderr })
    project:write("sizes/a.json", "edited")
    assert.equal(0, save("sheet.png").status)
    assert.equal("edited", project:read "sizes/.rigmill-kept/a.json")
  end)

  it("renders over an empty file and its own picture, but not over the pack", function()
    project:build("--set", "cell=16x16")
    project:write("pose.png", "")
    project:json("render", "out/game.rigpack", "-o", "pose.png")
    project:json("render", "out/game.rigpack", "-o", "pose.png", "--scale", "2")
    assert.equal(1, project:run("render", "out/game.rigpack", "-o", "sheet.png").status)
    local result = project:run("render", "out/game.rigpack", "-o", "out/game.rigpack", "--force")
    assert.matches("an input of this command", result.stderr)
  end)

  it("leaves an edited template in place, and keeps an edited annotation", function()
    project:json("init", "step", "new")
    project:write("new/pipeline.lua", "mine")
    assert.equal(1, project:run("init", "step", "new", "--force").status)
    assert.equal("mine", project:read "new/pipeline.lua")
    project:json("init", "editor")
    local edited = project:read "types/rig.lua" .. "-- mine"
    project:write("types/rig.lua", edited)
    project:json("init", "editor")
    assert.equal(edited, project:read ".rigmill-kept/types/rig.lua")
  end)
end)
