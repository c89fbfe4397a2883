-- docs/findings.md has an entry for each code and no other, and `rigmill help CODE` prints it.
local Project = require "tests.support.project"
local codes = require "tests.support.codes"
local shell = require "tests.support.shell"

local entries = {}
for code, text in shell.read("docs/findings.md"):gmatch "\n### (%S+)\n+([^#]*[^#%s])" do
  assert(not entries[code], code .. " has two entries")
  entries[code] = text
end

local function on_one_line(text)
  return (text:gsub("%s+", " "))
end

describe("the page of findings", function()
  it("has an entry for every code that the source raises, and for no other", function()
    local raised, faults = codes.in_source(), {}
    for code, path in pairs(raised) do
      if not entries[code] then
        table.insert(faults, ('%s raises "%s"; add it to docs/findings.md'):format(path, code))
      end
    end
    for code in pairs(entries) do
      if not raised[code] then
        table.insert(faults, ('nothing raises "%s"; take it out of docs/findings.md'):format(code))
      end
    end
    assert(#faults == 0, table.concat(faults, "\n"))
  end)
end)

describe("rigmill help", function()
  local project = Project()

  it("prints a code's entry from the page, and where to read more", function()
    local help = project:json("help", "pop").help
    local text, page = help:match "^%[pop%] (.-)\nSee [^\n]*/(docs/[^/\n]+)$"
    assert.equal(on_one_line(entries.pop), on_one_line(text))
    assert.truthy(shell.read(page))
    assert.equal(help, project:json("help", "[pop]").help)
  end)

  it("prints both where a code is also a command", function()
    local help = on_one_line(project:json("help", "test").help)
    assert.matches("^Usage: rigmill test ", help)
    assert.truthy(help:find("[test] " .. on_one_line(entries.test), 1, true))
  end)

  it("suggests the nearest code or command for a slip", function()
    for typed, meant in pairs { numbring = "numbering", biuld = "build" } do
      local result = project:run("help", typed)
      assert.equal(2, result.status)
      assert.matches(('did you mean "%s"?'):format(meant), result.stderr, 1, true)
    end
  end)

  it("tells of codes and of the tutorial", function()
    local help = project:json("help").help
    assert.matches("`rigmill help pop`", help, 1, true)
    assert.matches(project:json("help", "--folder").help .. "/docs/tutorial.md", help, 1, true)
  end)
end)
