local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

local DRAW_SHOTS = [[
local canvas = love.graphics.newCanvas(256, 256)
for index, shot in ipairs(require("dkjson").decode((love.filesystem.read "shots.json"))) do
  local character = require("rigpack").load(shot.path):character(shot.fields)
  canvas:renderTo(function()
    love.graphics.clear(0x33 / 255, 0x44 / 255, 0x55 / 255)
    character:draw()
  end)
  assert(select(2, love.graphics.getBlendMode()) == "alphamultiply" and not love.graphics.getShader())
  local file = io.open("love" .. index .. ".png", "wb")
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
end
]]

describe("the LÖVE module", function()
  local project

  local function write_main(code)
    project:write("main.lua", stage.LOVE_PRELUDE .. code .. "\nos.exit(0)")
  end

  local function run(code)
    write_main(code)
    return shell.must(stage.love(), project.folder).stdout
  end

  before_each(function()
    project = stage.project()
    stage.add_module(project)
  end)

  it("draws what `rigmill render` does, with feet on one line across clips and flips", function()
    project:write("shots.json", json.encode(stage.SHOTS))
    run(DRAW_SHOTS)
    stage.check_shots(assert, project, "love")
  end)

  it("poses as C does", function()
    local printed = run(shell.read(stage.here .. "/script.lua"))
    stage.check_numbers(assert, stage.reference(project), stage.numbers(printed))
  end)

  it(
    "has every function, constant and struct of the headers, as the C compiler sees them",
    function()
      local includes, in_c, in_lua =
        "#include <stdio.h>\n", {}, { 'local C = require("rigpack").C' }
      local function compare(c, lua)
        table.insert(in_c, ('printf("%%ld\\n", (long)(%s));'):format(c))
        table.insert(in_lua, ("print(%s)"):format(lua))
      end
      for header in shell.must("ls runtime/rig*.h").stdout:gmatch "%S+" do
        local text = shell.read(header):gsub("/%*.-%*/", "")
        includes = includes .. ('#include "%s/%s"\n'):format(shell.root, header)
        for name in text:gmatch "%f[%w_]RIG_[%u_]+" do
          compare(name, "C." .. name)
        end
        for name in text:gmatch "(rig_[%l_]+)%(" do
          compare("1", "C." .. name .. " and 1")
        end
        for name in text:gmatch "} (rig_[%l_]+);" do
          compare(("sizeof(%s)"):format(name), ('require("ffi").sizeof "%s"'):format(name))
        end
      end
      project:write("sizes.c", includes .. "int main(void) {" .. table.concat(in_c, "\n") .. "}")
      assert(#in_c > 100)
      assert.equal(
        shell.must("cc sizes.c && ./a.out", project.folder).stdout,
        run(table.concat(in_lua, "\n"))
      )
    end
  )

  it("gives events, finds mistakes, and keeps the last good pack", function()
    project:write("cut.rigpack", project:read("out/duelist.rigpack"):sub(1, 300))
    local printed = run [[
      local rigpack = require "rigpack"
      local pack = rigpack.load "out/walker.rigpack"
      local walker = pack:character { clip = "walk_left" }
      print(select(2, pcall(rigpack.load, "cut.rigpack")))
      print(select(2, pcall(rigpack.load, "gone.rigpack")))
      print(select(2, pcall(pack.character, pack, { clip = "wlak" })))
      print(select(2, pcall(pack.character, pack, { layers = { { mode = "add" } } })))
      print(select(2, pcall(walker.travel, walker, 1, 0, 1)))
      assert(not pcall(walker.play, walker, "wlak", 1) and walker.clip == "walk_left")
      local figure = rigpack.load("out/villagers.rigpack"):figure()
      assert(not pcall(figure.play, figure, "wlak") and not figure.clip)
      local world = rigpack.world()
      print(select(2, pcall(world.refresh, world, {})), select(2, pcall(world.move_obstacle, world, {})))
      os.execute "cp cut.rigpack out/walker.rigpack"
      print(pack:reload())
      collectgarbage()
      for _, event in ipairs(walker:update(0.9)) do
        print(("%s at %.1f"):format(event.name, event.time))
      end
      walker:draw()
    ]]
    assert.matches("cut.rigpack: [^\n]*cut short", printed)
    assert.matches("gone.rigpack: there is no such file", printed)
    assert.matches('no clip "wlak"; it has [^\n]*walk_left', printed)
    assert.matches("use one of replace, keyed, additive", printed)
    assert.matches("has no ring", printed)
    assert.matches("make a new world[^\n]*make a new world", printed)
    assert.matches(
      "false\tout/walker.rigpack: [^\n]*\nstep at 0.0\nstep at 0.4\nstep at 0.0\n$",
      printed
    )
  end)

  it("carries on when a reload renames or removes what is in use", function()
    local printed = run [[
      local pack = require("rigpack").load "out/modes.rigpack"
      local hero = pack:character { clip = "east", skin = "hat", layers = { { clip = "east" } } }
      local figure = pack:figure { clip = "east" }
      for _, newer in ipairs { "renamed", "walker" } do
        hero:update(0.25)
        os.execute(("cp out/%s.rigpack out/modes.rigpack"):format(newer))
        assert(pack:reload())
        collectgarbage()
        hero:play("east", 0.5)
        hero:update(0.25)
        figure:update(0.25)
        hero:draw()
        figure:draw()
        print(hero.clip, hero.time, hero:bone "screen" ~= nil, (pcall(hero.play, hero, "esat")))
      end
    ]]
    assert.equal("sunrise\t0.5\ttrue\tfalse\nnil\t0\tfalse\tfalse\n", printed)
  end)

  it("starts in its first state at any time, and leaves the game's own fields alone", function()
    local printed = run [[
      local rigpack = require "rigpack"
      local late = rigpack.load("out/duelist.rigpack"):character { time = 0.25 }
      local own = rigpack.load("out/modes.rigpack"):character { state = "asleep", player = 2 }
      own:update(0.25)
      print(late.state == late.pack.names.state[1], late.clip ~= nil, late.time, own.state, own.player)
    ]]
    assert.equal("true\ttrue\t0.25\tasleep\t2\n", printed)
  end)

  it("finds a flipbook's box on each frame that has it", function()
    local boxes =
      { "--set=clips.walk_left.boxes.hit.1=0,0,9,9", "--set=clips.walk_left.boxes.hit.3=5,5,9,9" }
    project:build(shell.root .. "/samples/walker/art", "--out=boxed", "--set=fps=10", unpack(boxes))
    local printed = run [[
      local walker = require("rigpack").load("boxed/art.rigpack"):character { clip = "walk_left" }
      for frame = 0, 3 do
        walker.time = frame / 10 + 0.01
        walker:pose()
        local everywhere = { x = -1e4, y = -1e4, width = 2e4, height = 2e4 }
        local afar = { x = 1e4, y = 0, width = 1, height = 1 }
        io.write(walker:touches("hit", everywhere) and not walker:touches("hit", afar) and "x" or "-")
      end
    ]]
    assert.equal("-x-x", printed)
  end)

  it("draws a figure that has meshes, and refuses to list them as quads", function()
    local printed = run [[
      local pack = require("rigpack").load "out/bent.rigpack"
      local character, figure = pack:character(), pack:figure { facing = "right" }
      print(select(2, pcall(character.quads, character)))
      print(select(2, pcall(figure.parts, figure)))
      print(character:triangles().used.shapes, figure:triangles().used.shapes)
      figure:draw()
      figure:draw_shadows()
    ]]
    local _, refusals = printed:gsub("out/bent.rigpack has meshes%C*use :triangles%(%)\n", "")
    assert.equal(2, refusals)
    assert.matches("\n7\t7\n$", printed)
  end)

  it("stands an actor on tiles and on a slope", function()
    local printed = run [[
      local slope = { kind = "barricade", x = 32, y = 0, width = 32, height = 16, heights = { 0, 16 } }
      local world = require("rigpack").world { tiles = { size = 16, "", "##" }, obstacles = { slope } }
      local actor = { x = 8, y = 0, width = 8, height = 8, step = 4 }
      world:move(actor, 0, 100)
      print(actor.y, actor.ground)
      for _ = 1, 40 do
        world:move(actor, 1, 1)
      end
      print(actor.x, actor.y, actor.ground == slope, unpack(world:stand(actor, -2, 2, 8).feet))
      print(select(2, pcall(world.move, world, actor, 1e9, 0)))
    ]]
    assert.equal("16\ttrue\n48\t6\ttrue\t3\t1\nthe world ends 262144 pixels from 0\n", printed)
  end)

  it("finds the library next to a .love file, or installed, and says when it does not", function()
    write_main 'print(require("rigpack").load("out/walker.rigpack").about.version)'
    shell.must(
      "mv rigpack/librigpack.so . && zip -qr game.love main.lua rigpack out",
      project.folder
    )
    assert.equal("1\n", shell.must(stage.love "game.love", project.folder).stdout)

    project:rename("librigpack.so", "lib/librigpack.so.1")
    local installed = { "env", "LD_LIBRARY_PATH=" .. project:path "lib", unpack(stage.love()) }
    assert.equal("1\n", shell.must(installed, project.folder).stdout)

    project:write("lib/librigpack.so.1", "hides any that is installed")
    assert.matches("put it beside the game", shell.run(installed, project.folder).text)
  end)

  it("runs the manual's game", function()
    local game = shell.read("docs/love.md"):match "```lua\n(.-)```"
    project:write("main.lua", stage.LOVE_PRELUDE .. game .. [[
      love.update(0.25)
      local canvas = love.graphics.newCanvas(800, 600)
      canvas:renderTo(love.draw)
      io.write(canvas:newImageData():encode("png"):getString())
      os.exit(0)
    ]])
    local box = png.decode(shell.must(stage.love(), project.folder).stdout):box(128)
    assert.near(560, box[4], 1)
  end)
end)
