-- A team mixes systems and commits its outputs.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"
local wine = require "tests.windows.wine"

local EXPORTS = {
  walker = "export=godot4,phaser,aseprite",
  duelist = "export=godot4,godot3",
}

local function differing(ours, theirs)
  local paths = {}
  for _, tree in ipairs { ours, theirs } do
    for path in pairs(tree) do
      if ours[path] ~= theirs[path] then
        paths[path] = true
      end
    end
  end
  return paths
end

describe("on Linux and on Windows,", function()
  local samples

  local function on_linux(...)
    shell.must({ wine.linux_rigmill, "--cache", samples.cache, ... }, samples.folder)
  end

  local function on_windows(...)
    local result = samples:run(...)
    assert(result.status == 0, result.text)
  end

  setup(function()
    samples = Project {}
    shell.must { "cp", "-r", "samples", samples.folder }
    shell.must("rm -rf samples/*/out samples/scout/scout.rig.lua", samples.folder)
    for _, compiler in ipairs { "cc", wine.COMPILER } do
      local include = "RIGMILL_INCLUDE=" .. wine.folder .. "/host/include"
      shell.must({ "make", "CC=" .. compiler, include }, samples:path "samples/custom-step")
    end
  end)

  it("a drawing is cut alike", function()
    on_linux("cut", "samples/scout/scout.png", "-o", "linux/scout")
    on_windows("cut", "samples\\scout\\scout.png", "-o", "windows\\scout")
    assert.same({}, differing(samples:outputs "linux/scout", samples:outputs "windows/scout"))
    on_linux("cut", "samples/scout/scout.png", "-o", "samples/scout")
  end)

  for name in shell.must("ls samples").stdout:gmatch "%S+" do
    it(("samples/%s gives the same bytes, and passes the other's --check"):format(name), function()
      local words = { "samples/" .. name, EXPORTS[name] and "--set", EXPORTS[name] }
      on_linux("build", "--out", "linux/out-" .. name, unpack(words))
      on_windows("build", "--out", "windows/out-" .. name, unpack(words))
      local outputs = samples:outputs("linux/out-" .. name)
      assert.truthy(outputs[".rigmill"])
      assert.same({}, differing(outputs, samples:outputs("windows/out-" .. name)))
      on_windows("build", "--check", "--out", "linux/out-" .. name, unpack(words))
      on_linux("build", "--check", "--out", "windows/out-" .. name, unpack(words))
    end)
  end

  it("Lua's maths and numbers agree", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        return function()
          math.randomseed(5)
          local numbers = {}
          for index = 1, 3000 do
            local x = (math.random() - 0.5) * 10 ^ (index % 7 - 2)
            for _, name in ipairs { "sin", "cos", "tan", "atan", "sinh", "tanh", "exp" } do
              table.insert(numbers, math[name](x % 50))
            end
            table.insert(numbers, math.log(math.abs(x)) + math.abs(x) ^ 0.3 + math.atan2(x, 2))
            table.insert(numbers, math.acos(x % 1) + math.asin(x % 1) + math.log10(index) + 2 ^ (x % 90))
          end
          local text = rm.json.encode(numbers)
          rm.write("a.json", text)
          rm.write("b.txt", table.concat(numbers, "\n"))
          rm.write("c.json", rm.json.encode(rm.json.decode(text)))
        end]],
    }
    shell.must(
      { wine.linux_rigmill, "build", "--cache", project.cache, "--out", "linux" },
      project.folder
    )
    project:build()
    assert.same({}, differing(project:outputs "linux", project:outputs()))
  end)

  it("a number that lies halfway is rounded alike in a glTF file", function()
    local project = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        return function()
          local bone = { name = "a", translation = { 12.8506011962890625, 0, 0 } }
          bone.rotation, bone.scale = { 0, 0, 0, 1 }, { 1, 1, 1 }
          rm.write("a.glb", rm.gltf.write({ bone }, {}))
        end]],
    }
    project:build()
    assert.matches("12.850601196289062", project:read "out/a.glb", 1, true)
  end)

  it("a C program prints the same poses and events, there from the DLL", function()
    local project, module = stage.project(), wine.folder .. "/runtime/love/rigpack"
    project:write("rigpack.dll", shell.read(module .. "/rigpack.dll"))
    local source = stage.here .. "/script.c"
    shell.must(
      { wine.COMPILER, "-I" .. module, source, "rigpack.dll", "-o", "script.exe" },
      project.folder
    )
    local printed = shell.must("wine script.exe", project.folder).stdout
    assert.same(stage.reference(project), stage.numbers(printed))
  end)
end)
