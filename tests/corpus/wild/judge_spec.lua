-- The measuring stick itself: a right build passes, and each kind of fault is seen.
local judge = require "tests.corpus.wild.judge"
local marks = require "tests.corpus.wild.marks"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local wild = require "tests.corpus.wild.builds"

local FIRST, SECOND, THIRD = "4,2 8x40 300 000a", "5,2 8x40 301 000b", "4,3 9x39 290 000c"
local UNUSED = "0,0 5x5 25 000d"

local function truth_of_hero()
  local clips = {
    { name = "idle", canvas = "16x42", feet = { 8, 42 }, frames = { THIRD } },
    { name = "walk", words = { "walk|run" }, loop = true, canvas = "16x42" },
  }
  clips[2].frames, clips[2].also = { FIRST, SECOND, THIRD }, { { FIRST, SECOND } }
  return { characters = { { name = "hero", clips = clips } }, spare = { UNUSED } }
end

-- A built clip whose origin is at the hero's feet, or `aside` pixels from them.
local function clip(name, texts, aside)
  local frames = {}
  for index, text in ipairs(texts) do
    local mark = marks.parse(text)
    mark.x, mark.y = mark.x - 8 + (aside or 0), mark.y - 42
    frames[index] = mark
  end
  return { name = name, loop = true, frames = frames }
end

local function kinds(truth, build)
  local found = {}
  for index, fault in ipairs(judge(truth, build)) do
    found[index] = fault.kind
  end
  return table.concat(found, " ")
end

describe("the judge", function()
  local WALK = { FIRST, SECOND, THIRD }

  -- Each case changes a right build, and gives the faults that must follow.
  local function case(title, expected, change)
    it(title, function()
      local clips = { clip("idle", { THIRD }), clip("Hero_Walk", WALK) }
      local build = { ok = true, findings = {}, packs = { { name = "hero", clips = clips } } }
      change(clips, build)
      assert.equal(expected, kinds(truth_of_hero(), build))
    end)
  end

  case("passes a right build", "", function() end)
  case("passes another fair reading, and art that the game leaves unused", "", function(clips)
    clips[2], clips[3] = clip("run", { FIRST, SECOND }), clip("other", { UNUSED })
  end)
  case("sees frames out of order", "order extra", function(clips)
    clips[2] = clip("walk", { SECOND, FIRST, THIRD })
  end)
  case("sees a frame too many", "frames extra", function(clips)
    clips[2] = clip("walk", { FIRST, SECOND, THIRD, UNUSED })
  end)
  case("sees a missing clip", "frames", function(clips)
    clips[2] = nil
  end)
  case("sees a copy of a clip", "extra", function(clips)
    clips[3] = clip("sheet", WALK)
  end)
  case("sees a wrong name", "name", function(clips)
    clips[2].name = "jump"
  end)
  case("sees a wrong loop", "loop", function(clips)
    clips[2].loop = false
  end)
  case("sees a frame that is moved in its cell", "cell", function(clips)
    clips[2].frames[2].x = 10
  end)
  case("sees a clip that is moved against the others", "place", function(clips)
    clips[2] = clip("walk", WALK, 3)
  end)
  case("sees an origin that is not at the feet", "feet", function(clips)
    clips[1], clips[2] = clip("idle", { THIRD }, 6), clip("walk", WALK, 6)
  end)
  case("sees a character without a pack", "characters", function(_, build)
    build.packs = {}
  end)
  case("sees a pack too many", "extra", function(_, build)
    build.packs[2] = { name = "copy", clips = { clip("walk", WALK) } }
  end)
  case("sees a failed build", "failed", function(_, build)
    build.ok = false
  end)

  it("wants a skeleton refused by its format, not by its path", function()
    local function refusal(message)
      local findings = { { severity = "error", message = message } }
      return kinds({ refused = "Spine" }, { findings = findings, packs = {} })
    end
    assert.equal("", refusal "this is a Spine 3 skeleton")
    assert.equal("skeleton", refusal "no frames in art/Spine/hero")
  end)
end)

describe("the scorer", function()
  local function classify(loop)
    local clones, frames = shell.folder(), {}
    for index = 1, 3 do
      local picture = png.picture(16, 24):fill(4, 4, 8, 20, 60 * index, 90, 30)
      shell.write(("%s/owner/game/hero/idle_%d.png"):format(clones, index), picture:encode())
      frames[index] = ("4,4 8x20 160 %x"):format(marks.measure(picture, 0, 0).checksum)
    end
    local idle = { name = "idle", loop = loop, canvas = "16x24", feet = { 8, 24 }, frames = frames }
    local truth = { name = "hero", repository = "owner/game", commit = "0", path = "hero" }
    truth.characters = { { name = "hero", clips = { idle } } }
    local before = shell.tree(clones)
    local class = wild.score(truth, clones).class
    assert.same(before, shell.tree(clones))
    return class
  end

  it("reads a real pack, and writes nothing in the clones", function()
    assert.equal(wild.QUIET, classify(true))
    assert.equal(wild.SILENT, classify(false))
  end)
end)
