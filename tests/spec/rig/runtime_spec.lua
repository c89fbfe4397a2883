local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local PIPELINE = [[
local pack = require "pipelines.pack"
local rm = require "rigmill"

local function slide(bone, to)
  return { channel = "x", bone = bone, keys = { { time = 0, value = 0 }, { time = 1, value = to } } }
end

return function(options)
  local packed = pack.write {
    name = "hero",
    bones = { { name = "hip" }, { name = "arm", parent = "hip" } },
    slots = { { name = "body", bone = "hip", look = "on" }, { name = "blob", bone = "hip", look = "on", role = "shadow" } },
    skins = { { name = "default", parts = {
      { slot = "body", look = "on", image = "blank" }, { slot = "blob", look = "on", image = "blank" },
    } } },
    marks = { { name = "fist", bone = "arm", shape = "box", width = 2, height = 1 } },
    clips = {
      { name = "walk", duration = 1, loop = true, tracks = { slide("hip", 8) },
        events = { { name = "step", time = 0.5, text = "left" } } },
      { name = "punch", duration = 1, tracks = { slide("hip", 100), slide("arm", 20) } },
    },
    images = { { name = "blank", full_width = 1, full_height = 1 } },
  }
  local punch = { clip = "punch", time = 1, weight = 0.5, mask = { "arm" }, mode = options.mode }
  rm.write("hero.rigpack", packed)
  rm.write("poses.json", rm.pack.poses(packed, { 0.25, 0.75, 1 }, { clip = "walk", mirror = -1, layers = { punch } }))
end
]]

describe("the runtime", function()
  local project
  local runtime = shell.quote(shell.root .. "/runtime")

  setup(function()
    project = Project { ["pipeline.lua"] = PIPELINE }
    project:build()
  end)

  it("gives Lua many poses in a call, with layers, marks, shadows and events", function()
    local poses = json.decode(project:read "out/poses.json")
    assert.same({ -2, -12 }, { poses[1].bones[1].matrix[5], poses[1].bones[2].matrix[5] })
    assert.same({ -12, 0, -14, 0, -14, 1, -12, 1 }, poses[1].marks[1].corners)
    assert.same({ 1, "blob" }, { #poses[1].draw, poses[1].shadows[1].slot })
    assert.same({ { name = "step", time = 0.5, number = 0, text = "left" } }, poses[2].events)
    assert.same({ 0, 0 }, { #poses[1].events, #poses[3].events })
  end)

  it("names the valid modes of a layer", function()
    assert.matches("replace, keyed or additive", project:fail("--set", "mode=add").message)
  end)

  it("runs the manual's program, compiled as C++", function()
    project:write("game.cpp", shell.read("docs/runtime.md"):match "```c\n(.-)```")
    shell.must(("cc -c %s/*.c"):format(runtime), project.folder)
    local COMPILE = "c++ -std=c++11 -pedantic -Wall -Werror -I%s game.cpp *.o -lz -o game"
    shell.must(COMPILE:format(runtime), project.folder)
    local result = shell.must("./game < out/hero.rigpack", project.folder)
    assert.equal("body at 2\nbody at 4\nbody at 6\n", result.stdout)
  end)

  it("has public headers that are clean C and C++, each on its own", function()
    local WARNINGS = "-Wall -Wextra -Wshadow -Wconversion -pedantic -Werror -fsyntax-only"
    for _, header in ipairs { "rigpack.h", "rigground.h", "rigplayer.h" } do
      for _, language in ipairs { "cc -xc -std=c99", "c++ -xc++ -std=c++11", "c++ -xc++ -std=c++20" } do
        local result = shell.run(("%s %s %s/%s"):format(language, WARNINGS, runtime, header))
        assert.same({ 0, "" }, { result.status, result.text })
      end
    end
  end)

  it("exports from its shared library what those headers declare, and nothing else", function()
    local function names(text, pattern)
      local found = {}
      for name in text:gmatch(pattern) do
        found[name] = true
      end
      return found
    end
    local headers = shell.must("cat runtime/rig*.h").stdout
    local library = shell.rigmill:gsub("rigmill$", "shared/librigpack.so")
    local symbols = shell.must({ "nm", "--dynamic", "--defined-only", library }).stdout
    local exported = names(symbols, " (rig_[%l%d_]+)")
    assert.is_true(exported.rig_pose)
    assert.same(names(headers:gsub("/%*.-%*/", ""), "(rig_[%l_]+)%("), exported)
  end)

  it("needs no zlib, no allocator and no writable data without inflate.c", function()
    local COMPILE =
      "cc -std=c99 -fno-pic -DRIG_NO_ZLIB -c $(ls %s/*.c | grep -v inflate.c) && nm *.o"
    local symbols = shell.must(COMPILE:format(runtime), shell.folder()).stdout
    assert.matches(" T rig_pose\n", symbols)
    for _, unwanted in ipairs { " U crc32", " U inflate", " U %a*alloc", " [BbDd] " } do
      assert.is_nil(symbols:match(unwanted .. "[^\n]*"))
    end
  end)
end)
