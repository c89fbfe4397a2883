local animations = require "tests.support.animations"
local art = require "tests.support.art"

describe("a GIF", function()
  for disposal, third in pairs { [0] = "1 2 3", "1 2 3", "1 . 3", "1 1 3" } do
    it("follows disposal " .. disposal, function()
      local gif = animations.gif {
        width = 3,
        height = 1,
        { 0, 0, 3, 1, indices = { 1, 1, 0 } },
        { 1, 0, 1, 1, indices = { 2 }, disposal = disposal },
        { 1, 0, 3, 1, indices = { 0, 3, 4 } },
      }
      assert.same({ "1 1 .", "1 2 .", third }, art.reds_of("a.GIF", gif))
    end)
  end

  it("may be interlaced", function()
    local frame = { 0, 0, 1, 5, indices = { 1, 5, 3, 2, 4 }, interlaced = true }
    local gif = animations.gif { width = 1, height = 5, frame }
    assert.same({ "1 / 2 / 3 / 4 / 5" }, art.reds_of("a.gif", gif))
  end)

  it("is a clip, with its timing, named without its place in a list", function()
    local frame = { 0, 0, 1, 1, indices = { 1 }, delay = 7 }
    local clips = art.find(art.project {
      ["1-idle.gif"] = animations.gif { width = 1, height = 1, loops = 0, frame, frame },
      ["2-wave2.gif"] = animations.gif { width = 1, height = 1, loops = 1, frame },
    })
    assert.same({ idle = "0 1", wave2 = "0" }, art.outline(clips))
    assert.same(
      { true, false, 0.07 },
      { clips.idle.loop, clips.wave2.loop, clips.idle.frames[2].duration }
    )
  end)
end)

describe("an APNG", function()
  local function apng(second, still)
    local first, last = { 0, 0, 2, 1, colour = "\1\0\0\255" }, { 0, 0, 1, 1, colour = "\3\0\0\255" }
    table.move({ 1, 0, 1, 1 }, 1, 4, 1, second)
    return animations.apng { width = 2, height = 1, still = still, first, second, last }
  end

  for disposal, third in pairs { [0] = "3 2", "3 .", "3 1" } do
    it("follows disposal " .. disposal, function()
      local file = apng { colour = "\2\0\0\255", disposal = disposal }
      assert.same({ "1 1", "1 2", third }, art.reds_of("a.png", file))
    end)
  end

  it("replaces or blends, and leaves out a still picture that is no frame", function()
    assert.equal("1 .", art.reds_of("a.apng", apng { colour = "\0\0\0\0" })[2])
    local file = apng({ colour = "\201\0\0\128", over = true }, "\9\9\9\255")
    assert.same({ "1 1", "1 101", "3 101" }, art.reds_of("a.png", file))
  end)

  it("is a clip, though it is named like a still", function()
    local clips =
      art.find(art.project { ["walk.png"] = apng { colour = "\2\0\0\255", delay = 25 } })
    assert.same({ walk = "0 1 2" }, art.outline(clips))
    assert.equal(0.25, clips.walk.frames[2].duration)
  end)
end)
