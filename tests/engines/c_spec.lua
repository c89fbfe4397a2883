local png = require "tests.support.png"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

describe("the SDL2 example", function()
  local project

  local function view(...)
    return shell.run({ "xvfb-run", "-a", "-s", "-screen 0 800x800x24", ... }, project.folder)
  end

  setup(function()
    project = stage.project()
    local compile = shell.read("docs/c.md"):match "## With SDL2.-\n(cc .-)\n[^ ]"
    shell.must((compile:gsub("%-o viewer", "-Wall -Werror -o " .. project:path "viewer")))
  end)

  it("draws what `rigmill render` does", function()
    for path, clip in pairs {
      ["out/duelist.rigpack"] = "walk",
      ["out/walker.rigpack"] = "walk_left",
      ["out/modes.rigpack"] = "north",
      ["out/bent.rigpack"] = "bend",
    } do
      assert.equal(0, view("./viewer", path, clip, "sdl.png").status)
      local expected =
        stage.render(project, path, { clip = clip, time = 0.5, x = 400, y = 740 }, 800)
      local mismatch = stage.mismatch(png.decode(project:read "sdl.png"), expected)
      assert(mismatch < stage.TOLERANCE, ("%s: %.3f of it differs"):format(path, mismatch))
    end
  end)

  it("plays the first clip until it is told to quit", function()
    local result =
      view("timeout", "--preserve-status", "-k20", "3", "./viewer", "out/duelist.rigpack")
    assert.equal(0, result.status, result.text)
  end)

  it("names a file that is not a pack", function()
    assert.matches("viewer: it is not a rig pack", view("./viewer", "viewer", "walk").text)
  end)
end)
