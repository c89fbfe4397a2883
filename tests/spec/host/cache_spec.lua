-- What runs again, and what does not.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local COVERAGE = [[
local rm = require "rigmill"

local coverage = rm.step("coverage", function(file, options)
  local image, count = rm.image.decode(file), 0        -- a C step, from the plugin "image"
  for y = 0, image.height - 1 do
    for x = 0, image.width - 1 do
      local _, _, _, alpha = image:get(x, y)
      if alpha >= options.threshold then count = count + 1 end
    end
  end
  return rm.read("label.txt") .. count                 -- a tracked read, relative to the project
end)

return function(options)                               -- options: what --set gave
  for _, file in ipairs(rm.glob "art/*.png") do        -- in natural order; file.path, file.stem
    rm.write(file.stem .. ".txt", coverage(file, { threshold = options.threshold or 128 }))
  end
end
]]

local CHAIN = [[
local rm = require "rigmill"
local length = rm.step("length", function(file) return #rm.read(file) end)
local sum = rm.step("sum", function(list, factor)
  local total = 0
  for _, count in ipairs(list) do total = total + count end
  rm.log("summed", #list)
  rm.finding { code = "big", message = "it is big", value = total }
  return total * factor
end)
return function(options)
  local lengths = {}
  for index, file in ipairs(rm.glob "**/*.txt") do lengths[index] = length(file) end
  rm.write("total.txt", sum(lengths, options.factor or 1))
end
]]

local function square(side, alpha)
  return png.picture(8, 8):fill(0, 0, side, side, 9, 9, 9, alpha):encode()
end

local function counts(summary)
  return { summary.ran, summary.cached }
end

describe("the cache", function()
  local function coverage_project()
    local files = { ["pipeline.lua"] = COVERAGE, ["label.txt"] = "n=" }
    files["art/a.png"], files["art/b.png"] = square(2, 255), square(3, 100)
    return Project(files)
  end

  local function chain_project()
    return Project { ["pipeline.lua"] = CHAIN, ["a.txt"] = "one", ["deep/b.txt"] = "three" }
  end

  it("runs a pipeline once, and then not at all", function()
    local project = coverage_project()
    local first = project:build()
    assert.same({ "a.txt", "b.txt" }, first.outputs)
    assert.same({ "n=4", "n=0" }, { project:read "out/a.txt", project:read "out/b.txt" })
    local second = project:build()
    assert.same({ { 2, 0 }, { 0, 2 }, {} }, { counts(first), counts(second), second.written })
  end)

  it("notices an option, an argument's file and a file read inside a step", function()
    local project = coverage_project()
    project:build()
    assert.same({ 2, 0 }, counts(project:build("--set", "threshold=50")))
    assert.equal("n=9", project:read "out/b.txt")
    project:write("art/a.png", square(1, 255))
    assert.same({ 1, 1 }, counts(project:build()))
    project:write("label.txt", "m=")
    assert.same({ 2, 0 }, counts(project:build()))
    assert.equal("m=1", project:read "out/a.txt")
  end)

  it("runs only the steps that use a changed option", function()
    local project = chain_project()
    project:build()
    assert.same({ 1, 2 }, counts(project:build("--set", "factor=2")))
    assert.equal("16", project:read "out/total.txt")
  end)

  it("stops at a result that is unchanged, though size and time of the file are too", function()
    local project = chain_project()
    project:build()
    shell.must("cp -p a.txt old; printf two >a.txt; touch -r old a.txt", project.folder)
    assert.same({ 1, 2 }, counts(project:build()))
  end)

  it("replays findings, the log and the exit status", function()
    local project = chain_project()
    local first, second = project:run("build", "--strict"), project:run("build", "--strict")
    assert.same({ 1, 1 }, { first.status, second.status })
    assert.matches("summed 2\n.*warning: it is big %[big%]", first.stderr)
    assert.equal(first.stderr, second.stderr)
    assert.matches("0 ran", second.stdout)
  end)

  it("says why each step ran, and where each option was set", function()
    local project = chain_project()
    assert.matches("ran length a.txt: it is new", project:run("build", "--explain").stdout, 1, true)
    project:write("a.txt", "longer")
    local text = project:run("build", "--explain", "--set", "factor=3").stdout
    assert.matches("option factor = 3 (--set)", text, 1, true)
    assert.matches("ran length a.txt: a.txt changed", text, 1, true)
    assert.matches("ran sum: its argument 1 changed", text, 1, true)
    assert.not_matches("b.txt", text, 1, true)
  end)

  it("tracks modules, missing files, globs and variables inside a step", function()
    local project = Project {
      ["words.lua"] = 'return "a"',
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local look = rm.step("look", function()
          return table.concat({ require "words", tostring(rm.exists "flag"), #rm.glob "*.md", os.getenv "SHADE" }, " ")
        end)
        return function() rm.write("seen", look()) end]],
    }
    local function seen()
      project:build()
      return project:read "out/seen"
    end
    assert.equal("a false 0", seen())
    project:write("words.lua", 'return "b"')
    assert.equal("b false 0", seen())
    project:write("flag", "")
    assert.equal("b true 0", seen())
    project:write("x.MD", "")
    assert.equal("b true 1", seen())
    shell.must("SHADE=red " .. shell.line(project:command "build"), project.folder)
    assert.equal("b true 1 red", project:read "out/seen")
  end)

  it("gives a step what the plan put in its upvalues, at the time of each call", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local settings, suffix = { list = {} }, nil
        settings.itself = settings
        local function decorate(text) return text .. suffix end
        local inner = rm.step("inner", function() return decorate(settings.itself.word) end)
        local outer = rm.step("outer", function() return inner() .. #settings.list end)
        local function make(n) return rm.step("twin", function() return n end) end
        local one, two = make(1), make(2)
        return function(options)
          settings.word, suffix = options.word, "!"
          rm.write("first", outer())
          settings.list[1], suffix = true, "?"
          rm.write("second", outer())
          rm.write("twins", one():get() .. two():get())
        end]],
    }
    for _, word in ipairs { "hello", "bye" } do
      project:build("--set", "word=" .. word)
      local out = project:outputs()
      assert.same({ word .. "!0", word .. "?1", "12" }, { out.first, out.second, out.twins })
    end
  end)

  it("carries no state from one job to the next", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local count = 0
        local next_count = rm.step("next", function() count = count + 1; return count end)
        return function() rm.write("counts.json", { next_count(1), next_count(2), next_count(3) }) end]],
    }
    project:build("-j", "1")
    assert.equal("[1, 1, 1]\n", project:read "out/counts.json")
  end)

  it("runs equal calls once", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local same = rm.step("same", function() return 1 end)
        return function() for _ = 1, 6 do same() end end]],
    }
    assert.same({ 1, 5 }, counts(project:build("-j", "4")))
  end)

  it("still hits when it and the project have moved", function()
    local project, other = coverage_project(), coverage_project()
    project:build()
    shell.must { "mv", project.cache, other.cache }
    assert.same({ 0, 2 }, counts(other:build()))
    assert.same(project:outputs(), other:outputs())
  end)

  it("gives the right result when any one of its files is damaged, cut or gone", function()
    local project = chain_project()
    project:build()
    local expected, entries = project:outputs(), shell.tree(project.cache)
    local count = 0
    for path, content in pairs(entries) do
      local flipped = content:gsub("^.", function(byte)
        return string.char((byte:byte() + 1) % 256)
      end)
      for _, damage in ipairs { flipped, content:sub(1, #content / 2), false } do
        os.remove(project.cache .. "/" .. path)
        if damage then
          shell.write(project.cache .. "/" .. path, damage)
        end
        project:remove "out"
        project:build()
        assert.same(expected, project:outputs())
        count = count + 1
      end
    end
    assert.is_true(count >= 21)
  end)
end)

describe("the cache keeps to its bound", function()
  local LIMIT, RESULT_SIZE = 2 * 1024 * 1024, 300000
  local project

  local function result_of(seed)
    return ("%5d"):format(seed):rep(RESULT_SIZE / 5)
  end

  local function assert_within_bound()
    local size = 0
    for _, content in pairs(shell.tree(project.cache)) do
      size = size + #content
    end
    assert.is_true(size > RESULT_SIZE and size <= LIMIT, size)
  end

  before_each(function()
    project = Project {
      seed = "0",
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local fill = rm.step("fill", function(seed) return rm.blob(("%5d"):format(seed):rep(60000)) end)
        return function(options)
          rm.write("big", fill(options.seed or tonumber(rm.read "seed")):get())
          if options.die then rm.exec { "sh", "-c", 'kill -KILL $(cut -d" " -f4 /proc/$PPID/stat)' } end
        end]],
    }
    local command = project.command
    function project.command(...)
      return { "env", "RIGMILL_CACHE_LIMIT=2", unpack(command(...)) }
    end
  end)

  it("over 20 builds", function()
    for seed = 1, 20 do
      project:build("--set", "seed=" .. seed)
      assert_within_bound()
      assert.equal(result_of(seed), project:read "out/big")
    end
  end)

  it("and drops the scratch folder that a killed build left a day ago", function()
    local old, new =
      project.cache .. "/store/scratch-1/out", project.cache .. "/store/scratch-2/out"
    shell.write(old, "left")
    shell.write(new, "in use")
    shell.must { "touch", "-d", "25 hours ago", project.cache .. "/store/scratch-1" }
    project:build()
    assert.same({ [2] = "in use" }, { shell.read(old), (shell.read(new)) })
  end)

  it("over 40 saves under watch", function()
    local watcher = Watcher(project)
    finally(function()
      watcher:stop()
    end)
    for seed = 1, 40 do
      project:write("seed", seed)
      watcher:until_output("big", result_of(seed))
    end
    watcher:stop()
    assert_within_bound()
  end)

  it("over 10 rounds of four builds at once, which all succeed", function()
    for round = 1, 10 do
      local processes = {}
      for index = 1, 4 do
        local out, seed = project:path("out" .. index), "seed=" .. 4 * round + index
        local command = project:command("build", project.folder, "--out", out, "--set", seed)
        processes[index] = shell.start(shell.line(command) .. " >/dev/null")
      end
      for index, process in ipairs(processes) do
        assert.equal(0, process:wait())
        assert.equal(result_of(4 * round + index), project:read(("out%d/big"):format(index)))
      end
      assert_within_bound()
    end
  end)

  it("once a build has followed ten that were killed #posix", function()
    project:build()
    for seed = 1, 10 do
      local result = project:run("build", "--set", "die=true", "--set", "seed=" .. seed)
      assert.equal(128 + 9, result.status)
    end
    project:build("--set", "seed=11")
    assert_within_bound()
  end)
end)
