-- A disk that fills, and folders that may not be written: one clear error or the right result.
local Project = require "tests.support.project"
local disk = require "tests.support.disk"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local PIPELINE = [[
local rm = require "rigmill"
local swell = rm.step("swell", function(file, n) return rm.blob((rm.read(file) .. n):rep(3000)) end)
return function()
  local edition = rm.read "edition"
  for n = 1, 3 do rm.write(("deep/%s/%d"):format(n == 1 and edition or "all", n), swell(rm.file "edition", n)) end
  rm.write("dot.png", rm.image.encode(rm.image.new(1, 1, { tonumber(edition), 0, 0 })))
  rm.write("planned", rm.blob(edition:rep(5000)))
end]]

local function edition_of(number)
  return { ["pipeline.lua"] = PIPELINE, edition = tostring(number) }
end

local function clean_outputs(number)
  local project = Project(edition_of(number))
  project:build()
  return project:outputs()
end

local function assert_one_error(result, words)
  assert.equal(1, result.status, result.text)
  assert.equal(1, select(2, result.stderr:gsub("error:", "")), result.text)
  assert.matches(words, result.stderr)
end

-- The list of outputs names the project by its place, which differs from that of the clean build.
local function assert_outputs(expected, folder)
  local found = shell.tree(folder)
  found[".rigmill"] = found[".rigmill"] and expected[".rigmill"]
  assert.same(expected, found)
end

describe("a disk #posix", function()
  if not disk.is_possible() then
    pending "needs user namespaces; faults_spec fails writes in another way"
    return
  end
  local small, old, new

  setup(function()
    old, new = clean_outputs(1), clean_outputs(2)
  end)

  before_each(function()
    small = disk.mount()
    shell.write(small.outside .. "/ballast", "a tmpfs of no pages would have no limit")
  end)

  after_each(function()
    small:unmount()
  end)

  local function build(project, on_disk)
    local cache = on_disk.cache and small.folder .. "/cache" or project.cache
    local out = on_disk.out and small.folder .. "/out" or project.folder .. "-out"
    local result =
      small:run(project:command("build", "--cache", cache, "--out", out), project.folder)
    return result, on_disk.out and small.outside .. "/out" or out
  end

  -- Gives whether the build fitted.
  local function rebuild_with_room(on_disk, count, unit)
    local project = Project(edition_of(1))
    shell.must { "rm", "-rf", small.outside .. "/cache", small.outside .. "/out" }
    assert.equal(0, build(project, on_disk).status)
    project:write("edition", "2")
    small:leave(count, unit)
    local result, out = build(project, on_disk)
    if result.status ~= 0 then
      assert_one_error(result, "the disk is full; free some space")
    end
    assert_outputs(result.status == 0 and new or old, out)
    for path in pairs(shell.tree(small.outside)) do
      assert.not_matches("%.tmp$", path)
    end
    small:make_room()
    assert.equal(0, build(project, on_disk).status)
    assert_outputs(new, out)
    assert.same(edition_of(2), shell.tree(project.folder))
    return result.status == 0
  end

  for _, case in ipairs {
    { "the cache", { cache = true }, pages = 10, files = 5 },
    { "the outputs", { out = true }, pages = 10, files = 5 },
    { "both", { cache = true, out = true }, pages = 20, files = 10 },
  } do
    for _, unit in ipairs { "pages", "files" } do
      it(
        ("that holds %s runs out of %s at every point of a build"):format(case[1], unit),
        function()
          local failures = 0
          while not rebuild_with_room(case[2], failures, unit) do
            failures = failures + 1
            assert(failures < 100, "the build never fits")
          end
          assert.is_true(failures >= case[unit], failures)
        end
      )
    end
  end

  it("that is full at the first build gives one error, and no output", function()
    for _, on_disk in ipairs { { cache = true }, { out = true } } do
      small:leave(0, "pages")
      local result, out = build(Project(edition_of(1)), on_disk)
      assert_one_error(result, "the disk is full")
      assert.same({}, shell.tree(out))
    end
  end)

  it("that is full gives one error for the cache, however many targets fail", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local function plan() rm.write(rm.target().name, rm.image.encode(rm.image.new(1, 1))) end
        return rm.project { a = plan, b = plan, c = plan }]],
    }
    small:leave(0, "pages")
    assert_one_error(build(project, { cache = true }), "the cache in .* the disk is full")
  end)

  it("that is read-only serves what is cached, and is named when a step must run", function()
    local project, on_disk = Project(edition_of(1)), { cache = true }
    local _, out = build(project, on_disk)
    small:remount "ro"
    shell.must { "rm", "-r", out }
    assert.equal(0, build(project, on_disk).status)
    project:write("edition", "2")
    assert_one_error(build(project, on_disk), "cache in .* read%-only")
    assert_one_error(build(project, { out = true }), "/out.* read%-only")
    assert_outputs(old, out)
  end)

  it("that is full leaves a command's earlier file whole", function()
    local picture = png.picture(4, 4):fill(0, 0, 4, 4, 1, 2, 3):encode()
    local project = Project(shell.tree "pipelines/commands/templates/rig")
    project:write("dot.png", picture)
    project:build("--set", "report=false")
    shell.write(small.outside .. "/0000.png", "earlier")
    local before = shell.tree(small.outside)
    small:leave(0, "pages")
    for _, command in ipairs {
      { "render", "out/game.rigpack", "-o", small.folder .. "/0000.png" },
      { "extract", "dot.png", "-o", small.folder },
      { "build", "--depfile", small.folder .. "/0000.png" },
      { "init", "rig", small.folder .. "/new" },
    } do
      local result = small:run(project:command("--force", unpack(command)), project.folder)
      assert_one_error(result, "the disk is full")
      assert.same(before, shell.tree(small.outside))
    end
  end)
end)

describe("without permission to write #posix", function()
  -- Root may write anywhere, unless it gives that right up.
  local function build(project)
    local is_root = shell.run("id -u").stdout == "0\n"
    local humble = is_root and "setpriv --bounding-set=-dac_override,-dac_read_search " or ""
    return shell.run(humble .. shell.line(project:command "build"), project.folder)
  end

  for _, case in ipairs {
    { "out", "^out/.*permission denied" },
    { "out/deep", "^out/deep/.*permission denied" },
    { "out/deep/all", "^out/deep/all/.*permission denied" },
    { "../cache/store/?", "the cache in .*permission denied" },
  } do
    it(("in %s, a build says so and changes nothing"):format(case[1]), function()
      local project = Project(edition_of(1))
      project:build()
      local before = project:outputs()
      project:write("edition", "2")
      shell.must(
        "mkdir -p $(printf '../cache/store/%x ' $(seq 0 15)); chmod a-w " .. case[1],
        project.folder
      )
      local result = build(project)
      shell.must("chmod u+w " .. case[1], project.folder)
      assert_one_error(result, case[2])
      assert.same(before, project:outputs())
      assert.equal(0, build(project).status)
      assert.same(clean_outputs(2), project:outputs())
    end)
  end

  it(
    "in the folder of a stale file, a build says that it stays, and the next removes it",
    function()
      local project = Project(edition_of(1))
      project:build()
      project:write("edition", "2")
      shell.must("chmod a-w out/deep/1", project.folder)
      local result = build(project)
      shell.must("chmod u+w out/deep/1", project.folder)
      assert_one_error(result, "^out/deep/1/1: .*permission denied")
      assert.equal(0, build(project).status)
      assert.same(clean_outputs(2), project:outputs())
    end
  )
end)
