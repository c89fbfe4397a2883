local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

describe("a child's drawing", function()
  for _, name in ipairs { "char1", "char2", "char3", "char5" } do
    it(name .. " is cut, reassembles exactly and moves without a finding", function()
      local folder = ("%s/art/drawings/%s/"):format(shell.corpus, name)
      local project = Project()
      local joints, mask = folder .. "char_cfg.yaml", folder .. "mask.png"
      project:json("cut", folder .. "texture.png", "--joints", joints, "--mask", mask, "-o", ".")
      project:build("--strict", "--set", "report=false")

      local figure, silhouette =
        png.decode(shell.read(folder .. "texture.png")), png.decode(shell.read(mask))
      for y = 0, figure.height - 1 do
        for x = 0, figure.width - 1 do
          if silhouette:get(x, y) == 0 then
            figure:set(x, y, 0, 0, 0, 0)
          end
        end
      end
      local size = figure.width .. "x" .. figure.height
      local origin = project:read("game.rig.lua"):match("origin = { (%d+, %d+)"):gsub(" ", "")
      project:run(
        "render",
        "out/game.rigpack",
        "-o",
        "rest.png",
        "--size",
        size,
        "--origin",
        origin
      )
      assert.equal(0, png.decode(project:read "rest.png"):difference(figure))
    end)
  end
end)
