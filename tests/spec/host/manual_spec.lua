-- Every link, command, flag and option that the manual names exists.
local Project = require "tests.support.project"
local lfs = require "lfs"
local shell = require "tests.support.shell"

local pages = {}
for path in shell.must("ls README.md docs/*.md samples/*/README.md").stdout:gmatch "[^\n]+" do
  pages[path] = shell.read(path)
end

local function prose(text)
  return (text:gsub("```.-```", ""):gsub("`[^`\n]*`", ""))
end

local function has_heading(text, anchor)
  for heading in ("\n" .. text):gmatch "\n#+ ([^\n]+)" do
    if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
      return true
    end
  end
  return false
end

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
    for path, text in pairs(pages) do
      for file, anchor in prose(text):gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
        local target = file == "" and path or (path:match "^.*/" or "") .. file
        assert(lfs.attributes(target), ("%s links to %s"):format(path, target))
        local found = anchor == "" or has_heading(shell.read(target), anchor)
        assert(found, ("%s links to %s#%s"):format(path, target, anchor))
      end
    end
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
