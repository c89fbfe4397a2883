-- Several builds in one output folder, and output folders among the art.
local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"
local writer = require "tests.support.writer"

describe("builds that share a folder", function()
  local project

  local function build(folder, ...)
    return project:build(folder, "--out", "game/assets", ...)
  end

  before_each(function()
    project = Project()
    for _, folder in ipairs { "art", "game/art" } do
      project:write(folder .. "/pipeline.lua", writer.PIPELINE)
    end
    project:write("art/files/a", "1")
  end)

  for difference, words in pairs {
    project = { "game/art" },
    ["pipeline file"] = { "art", "--pipeline", "test.lua" },
    source = { "art", "--set", "source=files2" },
  } do
    it("leave each other's files alone if they differ in " .. difference, function()
      local source = ({ project = "game/art/files", source = "art/files2" })[difference]
      source = source or "art/files3"
      project:write("art/test.lua", (writer.PIPELINE:gsub('"files"', '"files3"')))
      project:write(source .. "/b", "2")
      build "art"
      build(unpack(words))
      assert.same({}, build("art", "--check").findings)
      assert.equal("2", project:read "game/assets/b")

      project:write(source .. "/a", "3")
      local failure = project:fail("--out", "game/assets", unpack(words))
      assert.matches("another build wrote it (art)", failure.message, 1, true)
      assert.equal("1", project:read "game/assets/a")
      build("--force", unpack(words))
      assert.equal("game/assets/a", project:fail("art", "--out", "game/assets").file)
    end)
  end

  it("are one build however the source and the pipeline are spelt", function()
    build("art", "--set", "source=files")
    for index, source in ipairs { "./files/", project:path "art/files" } do
      project:write("art/files/a", "edition " .. index)
      build("art", "--set", "source=" .. source, "--pipeline", "art/pipeline.lua")
    end
    assert.equal("edition 2", project:read "game/assets/a")
  end)

  it("both own a file with the same bytes, until the last lets go", function()
    project:write("game/art/files/a", "1")
    build "art"
    build "game/art"
    project:rename("art/files/a", "art/files/b")
    build "art"
    assert.equal("1", project:read "game/assets/a")
    project:remove "game/art/files/a"
    build "game/art"
    assert.is_nil(project:read "game/assets/a")
  end)

  it("renew their copy of a file that they have in common", function()
    local COPY = 'rm.write("licence", rm.file "../licence")\n  local source'
    for _, folder in ipairs { "art", "other" } do
      project:write(folder .. "/pipeline.lua", (writer.PIPELINE:gsub("local source", COPY)))
    end
    for _, edition in ipairs { "first", "second" } do
      project:write("licence", edition)
      build "art"
      build "other"
      assert.equal(edition, project:read "game/assets/licence")
      build("art", "--check")
    end
  end)

  for difference, words in pairs {
    project = { "game/art" },
    source = { "art", "--set", "source=files2" },
  } do
    it("do not renew a file that was the same by chance in another " .. difference, function()
      local twin = difference == "project" and "game/art/files/a" or "art/files2/a"
      project:write(twin, "1")
      build "art"
      build(unpack(words))
      project:write(twin, "2")
      assert.matches("another build", project:fail("--out", "game/assets", unpack(words)).message)
      assert.equal("1", project:read "game/assets/a")
    end)
  end

  it("are still known after an older rigmill has written the list again", function()
    build "art"
    local list = project:read "game/assets/.rigmill"
    project:write("game/assets/.rigmill", (list:gsub("\tpipeline=[^\n]*", "")))
    project:write("art/files/a", "2")
    assert.same({}, build("art").findings)
    assert.equal("2", project:read "game/assets/a")
  end)

  it("cannot differ in letter case alone", function()
    project:write("game/art/files/A", "1")
    build "art"
    assert.matches("letter case", project:fail("game/art", "--out", "game/assets").message)
  end)

  it("are still known after the whole tree has moved", function()
    build "art"
    project:rename("art", "new/art")
    project:rename("game", "new/game")
    project:write("new/art/files/a", "2")
    assert.same({}, project:build("new/art", "--out", "new/game/assets").findings)
  end)

  it("take over from a project that has moved, and name what it left", function()
    project:write("art/files/old", "")
    build "art"
    project:rename("art", "moved")
    project:remove "moved/files/old"
    project:write("moved/files/a", "2")
    local findings = build("moved").findings
    assert.same({ 1, "leftover" }, { #findings, findings[1].code })
    assert.equal("game/assets/old", findings[1].file)
    assert.same({ "2", "" }, { project:read "game/assets/a", project:read "game/assets/old" })
    project:remove "game/assets/old"
    assert.same({}, build("moved").findings)
  end)
end)

describe("a shared report", function()
  local project

  local function build(name, ...)
    return project:build(name .. "/art", "--out", "assets", "--set", "name=" .. name, ...)
  end

  local function listed()
    local names = {}
    for folder in project:read("assets/report/index.html"):match('folders="(.-)"'):gmatch "%S+" do
      local script = project:read(("assets/report/%s/1.js"):format(folder))
      table.insert(names, json.decode(script:match "^receive%((.*)%);").name)
    end
    return names
  end

  before_each(function()
    project = Project()
    writer.add_clip(project, "bat/art/idle", 9)
    writer.add_clip(project, "rat/art/idle", 200)
    build "rat"
    build "bat"
  end)

  it("lists every build, and passes --check for each", function()
    assert.same({ "bat", "rat" }, listed())
    for _, name in ipairs { "bat", "rat" } do
      assert.same({}, build(name, "--check").findings)
      assert.same({}, build(name).written)
    end
  end)

  it("drops a build that leaves it, and goes with the last", function()
    assert.same({ "report/index.html" }, build("bat", "--set", "report=false").written)
    assert.same({ "rat" }, listed())
    build("rat", "--check")
    assert.same({}, build("rat", "--set", "report=false").findings)
    assert.same({}, project:outputs "assets/report")
  end)

  it("drops a project that is gone, once its pack is deleted", function()
    project:remove "rat"
    assert.equal("assets/rat.rigpack", build("bat").findings[1].file)
    project:remove "assets/rat.rigpack"
    assert.same({}, build("bat").findings)
    assert.same({ "bat" }, listed())
    assert.not_matches("_rat", shell.must("ls assets/report", project.folder).stdout)
  end)

  it("may be left out of a checkout, but not be stale in one", function()
    project:remove "assets/report/index.html"
    local failure = project:fail("bat/art", "--out", "assets", "--set", "name=bat", "--check")
    assert.equal("assets/report/index.html", failure.file)
    project:remove "assets/report"
    assert.same({}, build("bat", "--check", "--strict").findings)
  end)
end)

describe("--out at a folder of art", function()
  local project

  before_each(function()
    project = Project()
    writer.add_clip(project, "art/hero/idle", 9)
    writer.add_clip(project, "art/boss/idle", 200)
    project:json("init", "project")
  end)

  for _, folder in ipairs { "art/boss", "art/boss/idle", "art/boss/new" } do
    it("changes nothing that other builds find: " .. folder, function()
      project:build()
      project:build("art/boss", "--out", "alone")
      project:build("art/hero", "--out", folder, "--set", "export=json")
      assert.same({}, project:build("--check").findings)
      assert.same({}, project:build("art/boss", "--out", "alone", "--check").findings)
    end)
  end

  it("does not hide art that comes later", function()
    project:build("art/hero", "--out", "art/bat")
    writer.add_clip(project, "art/bat/idle", 99)
    assert.equal("bat.rigpack", project:build().outputs[1])
  end)

  it("is a warning at every build that it hides the art from", function()
    writer.add_clip(project, "art/hero/walk", 20)
    for _ = 1, 2 do
      local finding = project:build("art/hero", "--out", "art/hero/walk").findings[1]
      assert.same({ "warning", "walk" }, { finding.severity, finding.file })
    end
  end)

  it("warns of art in any format, but not of an engine's files", function()
    local function findings()
      return project:build("art/hero", "--out", "art/hero/made").findings
    end
    findings()
    project:write("art/hero/made/hero.rigpack.import", "")
    assert.same({}, findings())
    project:write("art/hero/made/walk.apng", "")
    assert.equal("made", findings()[1].file)
  end)

  it("names each thing that is left out once, however many searches met it #posix", function()
    shell.must(
      "ln -s nowhere art/a; ln -s nowhere art/hero/b; ln -s nowhere art/hero/c",
      project.folder
    )
    writer.add_clip(project, "art/hero/walk", 20)
    local function left_out(...)
      local files = {}
      for index, finding in ipairs(project:build(...).findings) do
        files[index] = finding.file
      end
      table.sort(files)
      return files
    end
    assert.same({ "art/a", "art/hero/b", "art/hero/c" }, left_out())
    assert.same({ "b", "c", "walk" }, left_out("art/hero", "--out", "art/hero/walk"))
  end)

  it("still lets a pipeline name another build's outputs", function()
    project:build("art/hero", "--out", "packs")
    local PLAN =
      'local rm = require "rigmill" return function() rm.write("n", #rm.glob "packs/*") end'
    project:write("pipeline.lua", PLAN)
    project:build()
    assert.equal("1", project:read "out/n")
  end)
end)
