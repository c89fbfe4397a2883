-- Paths as people have them on Windows.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"
local wine = require "tests.windows.wine"
local writer = require "tests.support.writer"

local function frames(folder)
  return { [folder .. "walk_0.png"] = writer.sheet(10), [folder .. "walk_1.png"] = writer.sheet(20) }
end

local function clips_of(project, pack)
  local names = {}
  for _, clip in ipairs(project:json("inspect", pack).clips) do
    table.insert(names, clip.name)
  end
  return names
end

describe("a path", function()
  it("may have a drive, backslashes, spaces and any letters", function()
    local project = Project(frames "my art/Héros 勇者/")
    local folder = wine.path(project:path "my art/Héros 勇者")
    project:build(folder, "--out", folder .. "\\..\\built 🎮\\")
    local pack = "my art/built 🎮/Héros 勇者.rigpack"
    assert.same({ "walk" }, clips_of(project, wine.path(project:path(pack))))
    assert.same({ "walk" }, clips_of(project, (pack:gsub("/", "\\"))))
  end)

  it("may end as PowerShell completes it", function()
    local project = Project(frames "my art/")
    project:build '.\\my art"'
    assert.truthy(project:read "my art/out/my art.rigpack")
  end)

  it("may be an option's value, which is stored with forward slashes", function()
    local project = Project(frames "art/hero/")
    project:build("--set", "source=" .. wine.path(project:path "art/hero"), "--out", "one")
    project:json("set", "source=art\\hero")
    assert.matches('"art/hero"', project:read "rigmill.json")
  end)

  it("in RIGMILL_PATH is set apart by semicolons, and may be quoted", function()
    local project = Project {
      ["pipeline.lua"] = 'return require "plan"',
      ["../my tools/plan.lua"] = 'return function() require("rigmill").write("a", "shared") end',
    }
    local path = ('RIGMILL_PATH=C:\\none;"%s"'):format(wine.path(project:path "../my tools"))
    shell.must({ "env", path, unpack(project:command "build") }, project.folder)
    assert.equal("shared", project:read "out/a")
  end)

  it("may lead to another drive", function()
    local project = Project(frames "")
    local out = "rigmill-test-" .. project.folder:match "(%w+)/%d+/game"
    local there = os.getenv "WINEPREFIX" .. "/drive_c/" .. out
    finally(function()
      shell.must { "rm", "-rf", there }
    end)
    project:build("--out", "C:\\" .. out)
    assert.truthy(shell.read(there .. "/game.rigpack"))
    assert.same({}, project:build("--out", "c:/" .. out:upper()).written)
  end)

  it("may be longer than 260 characters, and so may the cache's", function()
    local deep = (("long name "):rep(6) .. "x/"):rep(6)
    local project = Project(frames(deep .. "hero/"))
    project.cache = project:path(deep .. "cache")
    project:build(deep .. "hero")
    assert.same({ "walk" }, clips_of(project, deep .. "hero/out/hero.rigpack"))
    assert.equal(0, project:build(deep .. "hero").ran)
  end)

  it("may be typed in any letter case", function()
    local project = Project(frames "Hero/")
    project:build "Hero"
    local summary = project:build("HERO", "--out", "hero\\OUT")
    assert.same({ 0, {} }, { summary.ran, summary.written })
  end)

  it("of an output may change only in case", function()
    local project = Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a.txt"] = "1" }
    project:build()
    project:rename("files/a.txt", "files/A.txt")
    assert.same({}, project:build().findings)
    local outputs = project:outputs()
    assert.same({ "1" }, { outputs["A.txt"], outputs["a.txt"] })
  end)

  it("in a list of outputs cannot leave its folder by a backslash", function()
    local project = Project { ["pipeline.lua"] = writer.PIPELINE, ["files/a.txt"] = "1" }
    project:build()
    project:write("mine.txt", "1")
    project:write("out/.rigmill", (project:read("out/.rigmill"):gsub("a%.txt", "..\\\\mine.txt")))
    project:run "build"
    assert.equal("1", project:read "mine.txt")
  end)
end)

describe("the zip", function()
  it("runs wherever it is unpacked, with the licences of its libraries", function()
    local project = Project(frames "hero/")
    shell.must(
      "unzip -q " .. shell.quote(shell.root) .. "/build/rigmill-*-windows-*.zip",
      project.folder
    )
    shell.must("mv rigmill-* 'Mes outils é'", project.folder)
    local local_data = shell.must("wine cmd /c echo %LOCALAPPDATA%").stdout:match "C:(%C+)"
    local cache = os.getenv "WINEPREFIX" .. "/drive_c" .. local_data:gsub("\\", "/") .. "/rigmill"
    shell.must { "rm", "-rf", cache }
    shell.must("unset RIGMILL_CACHE; wine 'Mes outils é/rigmill.exe' build hero", project.folder)
    assert.truthy(project:read "hero/out/report/index.html")
    assert.truthy(next(shell.tree(cache)))
    for _, name in ipairs { "luajit", "libuv1", "assimp", "libmicrohttpd", "libexif", "LGPL-2.1" } do
      assert.matches(
        "[Cc]opyright",
        shell.must("cat */licences/" .. name .. "*", project.folder).stdout
      )
    end
  end)
end)
