-- A user's own C plugin, from `init plugin` on.
local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local PIPELINE = [[
local rm = require "rigmill"
return function()
  rm.write("a.png", rm.glow.tint(rm.image.decode "a.png", { blue = 0 }))
end]]

describe("a plugin", function()
  local project, source

  local function compile(text)
    project:write("plugins/glow/glow.c", text)
    shell.must("make -B CFLAGS=-O0", project:path "plugins/glow")
  end

  before_each(function()
    local picture = png.picture(1, 1):fill(0, 0, 1, 1, 200, 200, 200):encode()
    project = Project { ["pipeline.lua"] = PIPELINE, ["a.png"] = picture }
    project:json("init", "plugin", "plugins/glow")
    source = project:read "plugins/glow/glow.c"
  end)

  it("builds from the template, and runs again when it is compiled anew", function()
    assert.matches(
      "lists them. If it is yours, compile it to plugins/glow" .. shell.plugin_suffix,
      project:fail().message
    )
    compile(source)
    project:build()
    assert.same({ 200, 100, 0, 255 }, { png.decode(project:read "out/a.png"):get(0, 0) })
    compile((source:gsub('"0.5"', '"0.25"')))
    project:build()
    assert.same({ 200, 50, 0, 255 }, { png.decode(project:read "out/a.png"):get(0, 0) })
  end)

  it("is found in a folder whose name Lua cannot spell", function()
    project:json("init", "plugin", "plugins/my-glow")
    shell.must("make CFLAGS=-O0", project:path "plugins/my-glow")
    assert.equal("an image of 1x1", project:json("run", "my_glow.tint", "a.png").result)
  end)

  it("is not started under a name that is taken", function()
    for _, name in ipairs { "step", "image", "end" } do
      local result = project:run("init", "plugin", "plugins/" .. name)
      assert.equal(2, result.status)
      assert.same({}, project:outputs("plugins/" .. name))
    end
  end)

  it("is listed with its arguments", function()
    compile(source)
    assert.matches("glow.tint(image, options?)", project:run("steps").stdout, 1, true)
    assert.matches("green: number = 0.5", project:run("steps", "glow").stdout, 1, true)
    assert.equal("image", project:json("steps", "glow.tint").steps[1].parameters[1].type)
  end)

  it("that crashes costs one step, and is named", function()
    compile((source:gsub("return result;", "__builtin_abort();")))
    local finding = project:fail()
    assert.same({ "crash", "pipeline.lua", 3 }, { finding.code, finding.file, finding.line })
    assert.matches('plugin step "glow.tint" crashed', finding.message)
  end)

  it("may hand over memory, but none that is missing or too small for its size", function()
    compile [[
      #include <stdlib.h>
      #include "rigmill_plugin.h"
      static rm_value adopt(rm_call *call, const rm_value *given) {
          void *bytes = given[0].number > 0 ? calloc(given[0].number, 1) : NULL;
          if (given[2].type == RM_NIL)
              return rm_adopt_blob(call, bytes, given[1].number);
          return rm_adopt_image(call, bytes, given[1].number, given[2].number);
      }
      RM_PLUGIN("", {"adopt", "", "", adopt, RM_PARAMETERS({"allocated", RM_NUMBER, ""},
          {"size", RM_NUMBER, ""}, {"height", RM_NUMBER | RM_OPTIONAL, ""})});]]
    local function adopting(arguments)
      local PLAN =
        'local rm = require "rigmill" return function() rm.write("a", rm.glow.adopt(%s)) end'
      project:write("pipeline.lua", PLAN:format(arguments))
      return project
    end
    adopting("24, 2, 3"):build()
    assert.equal(3, png.decode(project:read "out/a").height)
    adopting("0, 0"):build()
    assert.equal("", project:read "out/a")
    for arguments, message in pairs {
      ["4, 0, 1"] = "0x1 is empty",
      ["4, -1, -1"] = "-1x-1 is empty",
      ["4, 2^32 + 1, 1"] = "past the limit",
      ["4, 2^31"] = "past the limit",
      ["400, 100, 100"] = "too small for 40000 bytes; allocate",
      ["400, 4000"] = "too small for 4000 bytes; allocate",
      ["0, 1, 1"] = "out of memory for 4 bytes",
      ["0, 9"] = "out of memory for 9 bytes",
    } do
      assert.matches(message, adopting(arguments):fail().message, 1, true)
    end
  end)

  it("is refused for a missing symbol #posix", function()
    compile("void absent(void);\n" .. source:gsub("return result;", "absent(); return result;"))
    assert.matches("undefined symbol: absent", project:fail().message)
  end)

  it("is refused for another ABI version, or for not being one", function()
    local header = project:read "plugins/glow/rigmill_plugin.h"
    project:write(
      "plugins/glow/rigmill_plugin.h",
      (header:gsub("RM_ABI_MAJOR 1", "RM_ABI_MAJOR 2"))
    )
    compile(source)
    assert.matches("ABI version 2.0, and this rigmill has 1.0", project:fail().message)
    project:write("plugins/glow/rigmill_plugin.h", header)
    compile "int nothing;"
    assert.matches("does not export", project:fail().message)
    project:write("plugins/glow/glow" .. shell.plugin_suffix, "text")
    assert.equal("plugins/glow/glow" .. shell.plugin_suffix, project:fail().file)
  end)

  it("is never overwritten by init", function()
    project:write("plugins/glow/glow.c", "mine")
    assert.equal(1, project:run("init", "plugin", "plugins/glow").status)
    assert.equal("mine", project:read "plugins/glow/glow.c")
  end)
end)
