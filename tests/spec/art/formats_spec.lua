-- A format is one module, and all else follows from it.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

local BARS = [[
local rm = require "rigmill"
return {
  title = "Bars", extensions = { "bars" }, kind = "animation",
  read = function(file)
    local reel = { width = 8, height = 8, frames = {} }
    for digit in rm.read(file):gmatch "%d" do
      local image = rm.image.new(1, 1)
      image:set(0, 0, 9 * tonumber(digit), 0, 0)
      table.insert(reel.frames, { image = image, left = 3, top = 7 })
    end
    return reel
  end,
}]]

describe("a format", function()
  it("is added by one file, to builds, messages and the catalogue", function()
    local project = Project { ["pipelines/art/formats/bars.lua"] = BARS }
    assert.matches(".bars", project:fail("--pipeline", "sprites").message, 1, true)
    assert.matches("Bars (.bars)", project:run("steps", "sprites").stdout, 1, true)
    project:write("walk.bars", "123")
    project:build("--pipeline", "sprites")
    assert.equal(3, project:json("inspect", "out/game.rigpack").clips[1].frames)
  end)

  it("is in the help and in the manual", function()
    local project, manual = Project(), ""
    for _, page in ipairs { "formats", "locomotion", "rigs", "spine" } do
      manual = manual .. shell.read("docs/" .. page .. ".md")
    end
    local help, count = project:run("help", "build").stdout, 0
    for _, entry in ipairs(project:json("steps").steps) do
      for _, format in ipairs(entry.formats or {}) do
        for _, extension in ipairs(format.extensions) do
          assert.matches("%." .. extension .. "%W", help)
          assert(manual:find("%." .. extension .. "%W"), "the manual lacks ." .. extension)
          count = count + 1
        end
      end
    end
    assert(count > 15)
  end)
end)
