-- Over random runs of commands into shared folders, no byte that the user wrote is lost.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"
local writer = require "tests.support.writer"

local SEEDS, MOVES = tonumber(os.getenv "SEEDS") or 3, 80

local FOLDERS = { "shared", "shared/in", "other" }
local NAMES = { "a", "in/a", "in/in", "in", "0000.png", "0001.png", "deps", "pipeline.lua" }
local BUILDS = {
  { project = "one", source = "files" },
  { project = "one", source = "files2" },
  { project = "two", source = "files" },
}

local function pick(list)
  return list[math.random(#list)]
end

local function any_path()
  return pick(FOLDERS) .. "/" .. pick(NAMES)
end

local Run = {}
Run.__index = Run

function Run:fresh_text(label)
  self.count = self.count + 1
  return ("<%s %d>\n"):format(label, self.count)
end

-- A file cannot be made where a folder is, or below a file.
function Run:try_write(path, content)
  return pcall(self.project.write, self.project, path, content)
end

-- Each move of the user's changes files. Each of rigmill's gives the words of a command.
local user, rigmill = {}, {}

function user.writes_or_edits(run)
  local path = any_path()
  run:try_write(path, (run.project:read(path) or "") .. run:fresh_text "mine")
end

function user.edits_what_is_there(run)
  local folder, paths = pick(FOLDERS), {}
  for path in pairs(run.project:outputs(folder)) do
    if not path:find "%.rigmill" then
      table.insert(paths, folder .. "/" .. path)
    end
  end
  table.sort(paths)
  if #paths > 0 then
    local path = pick(paths)
    run.project:write(path, run.project:read(path) .. run:fresh_text "mine")
  end
end

function user.deletes(run)
  os.remove(run.project:path(any_path()))
end

function user.changes_sources(run)
  local build = pick(BUILDS)
  local path = ("%s/%s/%s"):format(build.project, build.source, pick(NAMES))
  if math.random(3) == 1 then
    shell.run({ "rm", "-rf", path }, run.project.folder)
  else
    run:try_write(path, run:fresh_text "made")
  end
  run.project:write("sheet.png", writer.sheet(math.random(255), 2))
end

function user.loses_a_list(run)
  if math.random(4) == 1 then
    os.remove(run.project:path(pick(FOLDERS) .. "/.rigmill"))
  end
end

function rigmill.build()
  local build = pick(BUILDS)
  local words =
    { "build", build.project, "--set", "source=" .. build.source, "--out", pick(FOLDERS) }
  if math.random(4) == 1 then
    table.insert(words, "--depfile=" .. any_path())
  end
  return words
end

function rigmill.extract()
  local file = math.random(4) == 1 and pick(FOLDERS) .. "/0000.png" or "sheet.png"
  return { "extract", file, "-o", pick(FOLDERS), "--set", "cell=8x16" }
end

function rigmill.run()
  return { "run", pick { "image.size", "image.flip" }, "sheet.png", "-o", any_path() }
end

function rigmill.render()
  return { "render", "pack.rigpack", "--scale", math.random(3), "-o", any_path() }
end

function rigmill.init()
  return { "init", "step", pick(FOLDERS) }
end

local USER_MOVES = {
  "writes_or_edits",
  "edits_what_is_there",
  "deletes",
  "changes_sources",
  "changes_sources",
  "loses_a_list",
}
local COMMANDS = { "build", "build", "build", "build", "extract", "run", "render", "init" }

-- The files that hold the user's text, by path.
function Run:users_files()
  local files = {}
  for path, content in pairs(shell.tree(self.project.folder)) do
    files[path] = content and content:find "<mine %d+>" and content or nil
  end
  return files
end

local function is_kept(files, content)
  for path, other in pairs(files) do
    if other == content and path:find "%.rigmill%-kept/" then
      return true
    end
  end
  return false
end

-- Each file of the user's stays where it is, or is moved whole with a warning that names it.
function Run:command(words, tally)
  local before = self:users_files()
  local result = self.project:run(unpack(words))
  local after, story = self:users_files(), table.concat(words, " ") .. "\n" .. result.text
  assert(result.status <= 1, story)
  for path, content in pairs(before) do
    if after[path] ~= content then
      assert(not path:find "%.rigmill%-kept/", story)
      assert(is_kept(after, content), path .. " is lost by " .. story)
      assert(result.stderr:find(path .. ": warning: it was edited", 1, true), story)
      tally.kept = tally.kept + 1
    end
  end
  tally.done = tally.done + (result.status == 0 and 1 or 0)
  tally.refused = tally.refused + (result.stderr:find "did not write it" and 1 or 0)
end

describe("random commands into shared folders", function()
  it("lose nothing that the user wrote", function()
    local tally = { done = 0, refused = 0, kept = 0 }
    for seed = 1, SEEDS do
      math.randomseed(seed)
      local project = Project {
        ["one/pipeline.lua"] = writer.PIPELINE,
        ["two/pipeline.lua"] = writer.PIPELINE,
        ["sheet.png"] = writer.sheet(9, 2),
        ["pack.rigpack"] = shell.read "tests/stored/version-1/flipbook.rigpack",
      }
      local run = setmetatable({ project = project, count = 0 }, Run)
      for _ = 1, MOVES do
        user[pick(USER_MOVES)](run)
        run:command(rigmill[pick(COMMANDS)](), tally)
      end
    end
    for outcome, count in pairs(tally) do
      assert(count >= SEEDS, ("only %d were %s"):format(count, outcome))
    end
  end)
end)
