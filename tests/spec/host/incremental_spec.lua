-- However a build came about, its outputs are those of a clean one.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local edits = require "tests.support.edits"
local shell = require "tests.support.shell"

local PIPELINE = 'return require "pipelines.sprites" { source = "art", scale = %s }'

local function start(seed)
  math.randomseed(seed)
  local files = { ["pipeline.lua"] = PIPELINE:format(1) }
  for index = 0, 3 do
    files[("art/idle_%d.png"):format(index)] = edits.frame()
    files[("art/side/walk_%d.png"):format(index)] = edits.frame()
  end
  return Project(files)
end

-- The same sources in another folder, with another cache.
local function clean_build(project, ...)
  local clean = Project { ["pipeline.lua"] = project:read "pipeline.lua" }
  shell.must { "cp", "-r", project:path "art", clean.folder }
  local summary = clean:build(...)
  return clean:outputs(), summary
end

local function differing(left, right)
  for _, files in ipairs { left, right } do
    for path in pairs(files) do
      if left[path] ~= right[path] then
        return path
      end
    end
  end
end

describe("an incremental build", function()
  for _, jobs in ipairs { 1, 4 } do
    it("equals a clean one after random edits and options, at -j " .. jobs, function()
      local project = start(jobs)
      local OPTIONS = { "fps=12", "fps=30", "align=mean", "scale=2", "loop=", "report=false" }
      for _ = 1, 12 do
        for _ = 1, math.random(3) do
          edits.apply_one(project)
        end
        local option = OPTIONS[math.random(#OPTIONS)]
        local summary = project:build("-j", jobs, "--set", option)
        local outputs, clean = clean_build(project, "-j", 5 - jobs, "--set", option)
        assert.is_nil(differing(outputs, project:outputs()))
        assert.same(clean.findings, summary.findings)
      end
    end)
  end

  for mode, flags in pairs { events = {}, polling = { "--poll" } } do
    it("under watch, by " .. mode .. ", equals a clean one after 300 random operations", function()
      local project = start(#mode)
      local watcher = Watcher(project, unpack(flags))
      finally(function()
        watcher:stop()
      end)
      for _ = 1, 6 do
        for _ = 1, 50 do
          edits.apply_one(project)
          shell.sleep(math.random() < 0.1 and math.random() * 0.08 or 0)
        end
        project:write("pipeline.lua", PIPELINE:format(math.random(2)))
        local expected = clean_build(project)
        shell.wait_for("the outputs of a clean build", function()
          return not differing(expected, project:outputs())
        end)
      end
    end)
  end
end)
