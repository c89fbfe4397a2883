-- The floors of docs/architecture.md: a folder uses only those that come before it.
local shell = require "tests.support.shell"

local function ranked(text)
  local ranks, count = {}, 0
  for name in text:gmatch "%S+" do
    count = count + 1
    ranks[name] = count
  end
  return ranks
end

local PIPELINES = ranked [[
  base
  pack atlas
  layers art spine cut humanoid gait verify ground
  bake export report deliver
  locomotion sprites rig
  auto
  commands
]]
local HOST = ranked [[
  include base system disk store values cache worker lua schedule outputs choices terminal serve watch cli main
]]
local LIBRARIES = ranked "base png raster motion document"

local function top_of(path)
  return path:match "^[^/.]+"
end

-- `uses` gives the names of the folders that a file's text draws on.
local function upward(files, ranks, uses)
  local faults = {}
  for path, text in pairs(files) do
    for _, used in ipairs(uses(text, path)) do
      if not (ranks[used] and ranks[top_of(path)] and ranks[used] <= ranks[top_of(path)]) then
        table.insert(faults, path .. " uses " .. used)
      end
    end
  end
  table.sort(faults)
  return faults
end

local function matches(text, pattern, found)
  found = found or {}
  for match in text:gmatch(pattern) do
    table.insert(found, match)
  end
  return found
end

local function required(text)
  local found = matches(text, "require%s*%(?%s*[\"']pipelines%.([%w_]+)")
  for arguments in text:gmatch "formats%.of%s*([^\n]*)" do
    matches(arguments, '"(%a+)"', found)
  end
  return found
end

local function included(text)
  return matches(text, '#include "([%w_]+)/')
end

describe("the floors", function()
  it("are found broken by a require that goes upward, or a folder with no floor", function()
    local files = {
      ["pack/a.lua"] = 'local rig = require("pipelines.rig.file").load',
      ["art/b.lua"] = 'formats.of("art", "rig")',
      ["new/c.lua"] = 'require "pipelines.base.lists"',
      ["rig/d.lua"] = 'require "pipelines.pack"',
    }
    local expected = { "art/b.lua uses rig", "new/c.lua uses base", "pack/a.lua uses rig" }
    assert.same(expected, upward(files, PIPELINES, required))
  end)

  it("hold in pipelines/", function()
    assert.same({}, upward(shell.tree "pipelines", PIPELINES, required))
  end)

  it("hold in host/", function()
    assert.same({}, upward(shell.tree "host", HOST, included))
  end)

  it("leave the operating system to host/system, and to libuv", function()
    local PORTABLE = ranked [[
      assert ctype errno float inttypes limits math setjmp stdalign stdarg stdatomic stdbool stddef stdint
      stdio stdlib string strings time
      uv lua lauxlib lualib luajit zlib xxhash xxh_x86dispatch microhttpd rigmill_plugin utf8
    ]]
    for path, text in pairs(shell.tree "host") do
      for _, header in ipairs(matches(text, "#include <(.-)%.h>")) do
        assert(PORTABLE[header] or top_of(path) == "system", path .. " includes " .. header)
      end
    end
  end)

  it("hold in plugins/lib/", function()
    local faults = upward(shell.tree "plugins/lib", LIBRARIES, function(text)
      return matches(text, '#include "lib/([%w_]+)/')
    end)
    assert.same({}, faults)
  end)

  it("keep plugins from one another, and the runtime from all else", function()
    for path, text in pairs(shell.tree "plugins") do
      for _, header in ipairs(matches(text, '#include "([^"]*/[^"]*)"')) do
        assert(header:find "^lib/", path .. " includes " .. header)
      end
    end
    for path, text in pairs(shell.tree "runtime") do
      assert(not text:find '#include "[^"]*/' and not text:find "rigmill_plugin", path)
    end
  end)

  it("leave the catalogue to the public module", function()
    for path, text in pairs(shell.tree "pipelines/commands/catalogue") do
      assert(not text:find 'require%s*%(?"rigmill%.', path)
    end
  end)
end)
