-- luajit docs/pictures/pages.lua: follows the tutorials and the recipes, and keeps the pictures that they show.
local Reader = require "tests.support.reader"
local play = require "tests.engines.bindings.keys"
local shell = require "tests.support.shell"

local IMAGES = shell.root .. "/docs/images/"

local function follow(page, pictures)
  local reader = Reader(shell.root, shell.root .. "/build/release")
  function reader.on_serving(address)
    shell.must {
      "node",
      "tests/engines/report_picture.mjs",
      address,
      IMAGES .. "tutorial-report.png",
    }
  end
  function reader.on_playing(game)
    local result = play(game, { "right" })
    shell.write(IMAGES .. "tutorial-game.png", result.shots[1])
    return result
  end
  reader:follow(shell.read("docs/" .. page))
  for name, path in pairs(pictures) do
    shell.write(IMAGES .. name, assert(shell.read(reader.home .. "/" .. path), path))
  end
end

follow("tutorial.md", {})
follow("writing-steps.md", {
  ["steps-stone.png"] = "statue/hop.png",
  ["steps-difference.png"] = "statue/changes/stone.test.idle.difference.png",
})
follow("recipes.md", {
  ["recipe-palette.png"] = "slime/fire.png",
  ["recipe-outline.png"] = "slime/outlined.png",
})
