-- Names that are not UTF-8, as an old zip file or program leaves them.
local Project = require "tests.support.project"
local aseprite = require "tests.support.aseprite"
local png = require "tests.support.png"

local LATIN = "caf\233"
local FRAME = png
  .picture(8, 8, function()
    return 200, 0, 0, 255
  end)
  :encode()

describe("a name that is not UTF-8", function()
  it("is one error, which names the file #posix", function()
    local project = Project { ["idle/0.png"] = FRAME }
    project:write(LATIN .. "/0.png", FRAME)
    project:write(LATIN .. "/1.png", FRAME)
    assert.matches("not UTF%-8; rename it", project:fail().message)
    assert.matches("caf\\xe9/0.png", project:run("build").stderr, nil, true)
    assert.is_nil(project:read "out/game.rigpack")
  end)

  it("is refused within a file too", function()
    local cel = aseprite.cel { pixels = "\1\1\1\255" }
    local chunks = { aseprite.layer {}, aseprite.tags { LATIN, 0, 0 }, cel }
    local failure = Project({ ["hero.aseprite"] = aseprite.file { chunks } }):fail()
    assert.equal("hero.aseprite", failure.file)
    assert.matches("is not UTF%-8", failure.message)
  end)

  it("never reaches a pack #posix", function()
    local project = Project({ ["idle/0.png"] = FRAME }, LATIN)
    assert.matches("is not UTF%-8", project:fail().message)
    assert.is_true(project:build("--set", "name=café").ok)
  end)

  it("does no harm on a file that nothing uses", function()
    assert.is_true(Project({ ["idle/0.png"] = FRAME, [LATIN .. ".doc"] = "" }):build().ok)
  end)
end)
