local Project = require "tests.support.project"
local lfs = require "lfs"
local shell = require "tests.support.shell"

local function folders(under, pattern)
  local found = {}
  for name in lfs.dir(shell.corpus .. under) do
    found[#found + 1] = name:find(pattern) and shell.corpus .. under .. name or nil
  end
  return found
end

describe("the checks raise no error on correct art:", function()
  for _, list in ipairs { folders("/art/frames/", "^[%w-]+$"), folders("/rigs/", "%-ess$") } do
    for _, folder in ipairs(list) do
      it(folder:match "[^/]*$", function()
        local project = Project()
        assert.is_true(project:build(folder, "--out", "out", "--set", "report=false").ok)
        assert.is_true(project:json("verify", "out/" .. folder:match "[^/]*$" .. ".rigpack").ok)
      end)
    end
  end
end)
