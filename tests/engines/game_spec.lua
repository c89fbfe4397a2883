local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

-- Says how tall the duelist is drawn, whenever that changes, and ends on the second time.
local REPORT_HEIGHT = [[
require "game"
local update, heights = love.update, {}
function love.update(elapsed)
  update(elapsed)
  local rest = require("cast").duelist.pack:character()
  local height = ("%.1f"):format(-rest:bone("head").y)
  if height ~= heights[#heights] then
    heights[#heights + 1] = height
    print(height)
  elseif #heights == 2 then
    love.event.quit()
  end
end
]]

describe("the sample game", function()
  local game

  local function drive(code)
    game:write("main.lua", stage.LOVE_PRELUDE .. code)
  end

  before_each(function()
    game = Project(stage.packs())
    game.cache = stage.cache
    shell.must("cp -r duelist villagers walker " .. shell.quote(game:path ".."), "samples")
    shell.must("cp *.lua " .. shell.quote(game.folder), "samples/game")
    stage.add_module(game)
    game:rename("main.lua", "game.lua")
  end)

  it("is played from end to end, with planted feet on every ground", function()
    drive(shell.read(stage.here .. "/play.lua") .. "os.exit(0)")
    assert.equal("played\n", shell.must(stage.love(), game.folder).stdout)
  end)

  it("takes up an edited rig under `rigmill watch`", function()
    drive(REPORT_HEIGHT)
    local watcher = Watcher(game)
    finally(function()
      watcher:stop()
    end)
    assert.is_true(watcher:next_build().ok)
    local love = shell.start(
      ("cd %s && %s >heights"):format(shell.quote(game.folder), shell.line(stage.love()))
    )
    shell.wait_for("the game", function()
      return (game:read "heights" or ""):find "\n"
    end)

    local path = "../duelist/duelist.rig.lua"
    game:write(path, (game:read(path):gsub("(origin = { %d+, )(%d+)", function(before, y)
      return before .. y + 50
    end)))
    assert.equal(0, love:wait())
    local before, after = unpack(stage.numbers(game:read "heights"))
    assert.near(50 * 0.24, after - before, 0.11)
  end)
end)
