-- The same art gives the same bytes only if no result depends on the system's C library.
local shell = require "tests.support.shell"

-- These have one right answer. Those for floats end in "f".
local EXACT =
  "ceil copysign fabs floor fmod frexp ldexp lrint lround modf nearbyint nextafter remainder rint round scalbn sqrt trunc"

local function symbols(flag, files)
  local names = {}
  for name in shell.must(("nm -D %s %s"):format(flag, files)).stdout:gmatch " %a ([%w_]+)" do
    names[name] = true
  end
  return names
end

describe("the functions of maths that the plugins and LuaJIT call #posix", function()
  it("are exact, or are the program's own copies", function()
    local folder = shell.quote(shell.rigmill:match "^(.*)/")
    local function library(name)
      return ("$(cc -print-file-name=%s)"):format(name)
    end
    local maths = symbols("--defined-only", library "libm.so.6")
    local own = symbols("--defined-only", folder .. "/rigmill")
    local called =
      symbols("--undefined-only", folder .. "/plugins/*.so " .. library "libluajit-5.1.so")
    assert.is_true(called.sin and maths.sin)
    for name in pairs(called) do
      local is_exact = (" " .. EXACT .. " "):find(" " .. name:gsub("f$", "") .. "f? ")
      assert(not maths[name] or own[name] or is_exact, name .. " is not in packaging/maths.mk")
    end
  end)
end)
