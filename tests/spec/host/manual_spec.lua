-- Every link, command, flag and option that the manual names exists.
local Project = require "tests.support.project"
local lfs = require "lfs"
local manual = require "tests.support.manual"
local shell = require "tests.support.shell"

local pages = manual.pages "."
pages["CHANGELOG.md"] = nil

local INSTALLED = { docs = true, samples = true, pipelines = true, runtime = true }

-- Each `rigmill COMMAND ...` in backquotes or in a shell block, as the command and what follows.
local function commands_in(text)
  local found = {}
  local function add(code)
    for command, rest in code:gmatch "%f[%w]rigmill (%l+)([^\n&#]*)" do
      table.insert(found, { command, rest })
    end
  end
  text:gsub("```sh\n(.-)```", add)
  text:gsub("```.-```", ""):gsub("`([^`]+)`", add)
  return found
end

local function add_names(names, parameters)
  for _, parameter in ipairs(parameters) do
    names[parameter.name] = true
    add_names(names, parameter.fields or {})
  end
end

describe("the manual", function()
  it("links only to files and headings that exist", function()
    assert.same({}, manual.dead_links ".")
  end)

  it("is installed with all that it links to, but for rigmill's own source #posix", function()
    local copy, kept = shell.folder(), 0
    shell.must { "packaging/share", copy }
    assert.same({}, manual.dead_links(copy))
    for _, link in ipairs(manual.links ".") do
      if lfs.attributes(copy .. "/" .. link.target) then
        kept = kept + 1
      else
        local folder = link.target:match "^.*%.%./([^/]+)" or link.target:match "^[^/]+"
        assert(not INSTALLED[folder], link.target .. " is not installed")
      end
    end
    assert.equal(kept, #manual.links(copy))
  end)

  it("is all reached from the README", function()
    for path in pairs(pages) do
      local linked = not path:find "^docs/" or pages["README.md"]:find(path, 1, true)
      assert(linked, path)
    end
  end)

  it("names only commands, flags and options that exist", function()
    local project, help, options, count = Project(), {}, {}, 0
    for _, entry in ipairs(project:json("steps").steps) do
      add_names(options, entry.kind == "pipeline" and entry.parameters or {})
    end
    for path, text in pairs(pages) do
      for _, found in ipairs(commands_in(text)) do
        local command, rest = found[1] == "watch" and "build" or found[1], found[2]
        help[command] = help[command] or project:json("help", command).help
        local known = help[command] .. (found[1] == "watch" and "--serve --poll " or "")
        for flag in rest:gmatch " (%-%-%l+)" do
          assert(known:find(flag .. " ", 1, true) or flag == "--help", path .. ": " .. flag)
        end
        for key in (command == "run" and "" or rest):gmatch "%-%-set [%w_.]-([%w_]+)=" do
          assert(command == "build" and options[key] or known:find(key .. "="), path .. ": " .. key)
        end
        count = count + 1
      end
    end
    assert.is_true(count > 40)
  end)
end)
