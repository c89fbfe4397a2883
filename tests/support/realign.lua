-- Undoes the alignment of a character that came aligned, and counts the clips that `rigmill feet`
-- puts back. docs/alignment.md has the method.
local json = require "dkjson"
local shell = require "tests.support.shell"
local tolerance = require "tests.support.realign.tolerance"

local realign = {}

local LOW_CONFIDENCE = 0.4
local HERE = shell.root .. "/tests/support/realign"

local cache = shell.folder()

local function rigmill(...)
  return shell.must({ shell.rigmill, "--cache", cache, ... }).stdout
end

-- A character has a `source`, a `reference`, and either `only`, the clips to find there, or `clips`,
-- the files of each. The folder gets `art` and `truth.json`, unless it has them already.
function realign.scramble(character, seed, folder)
  if not shell.read(folder .. "/truth.json") then
    shell.write(folder .. "/character.json", json.encode(character))
    rigmill(
      "build",
      HERE,
      "--pipeline=" .. HERE .. "/scramble.lua",
      "--out=" .. folder .. "/art",
      "--set=character=" .. folder .. "/character.json",
      "--set=seed=" .. seed
    )
    assert(os.rename(folder .. "/art/truth.json", folder .. "/truth.json"))
    os.remove(folder .. "/art/.rigmill")
  end
end

-- A clip's placement, in terms of the canvas that it was drawn on.
local function restored(clip, change)
  return {
    x = clip.anchor[1] / change.scale + change.left,
    y = clip.anchor[2] / change.scale + change.top,
    scale = clip.scale * change.scale,
    height = clip.height / change.scale,
  }
end

-- In the air the game moves the character up and down, so the artist's height is no truth.
local function judge(place, home, is_airborne)
  local limits = tolerance(home.height)
  local side, ground, growth = place.x - home.x, place.y - home.y, place.scale / home.scale - 1
  local is_level = is_airborne or math.abs(ground) <= limits.ground
  return {
    side = side / home.height,
    ground = ground / home.height,
    growth = growth,
    is_airborne = is_airborne,
    is_back = math.abs(side) <= limits.side and is_level and math.abs(growth) <= limits.scale,
  }
end

-- Adds a result for each clip of a scrambled character but the reference, whose place it gives.
function realign.score(character, folder, method, results)
  local truth, reference = json.decode(shell.read(folder .. "/truth.json")), character.reference
  local settings =
    { "--set=align=" .. method, "--set=reference=" .. reference, "--set=include=*.png" }
  local found = json.decode(rigmill("feet", folder .. "/art", "--json", unpack(settings)))
  local home = restored(found.animations[reference], truth[reference].change)
  local before = #results
  for _, name in ipairs(found.order) do
    local clip, known = found.animations[name], assert(truth[name], name)
    truth[name] = nil
    if name ~= reference then
      local result = judge(restored(clip, known.change), home, (character.air or {})[name] ~= nil)
      result.character, result.clip, result.is_hidden = character.name, name, known.is_hidden
      result.confidence, result.evidence = clip.confidence, table.concat(clip.evidence, ", ")
      result.is_warned = clip.confidence < LOW_CONFIDENCE
      table.insert(results, result)
    end
  end
  assert(#results > before and not next(truth), character.name .. " lost a clip")
  return home
end

function realign.describe(result)
  return ("%-6s %-16s %-14s side %+5.1f%%, ground %+5.1f%%, scale %+4.1f%%; %.2f: %s"):format(
    result.is_back and "ok" or result.is_hidden and "hidden" or "miss",
    result.character,
    result.clip,
    result.side * 100,
    result.ground * 100,
    result.growth * 100,
    result.confidence,
    result.evidence
  )
end

-- Counts the clips on the ground; or only those whose place is "shown" in the drawing; or those in
-- the "air".
function realign.tally(results, kind)
  local tally = { all = 0, back = 0, silent = 0, needless = 0 }
  for _, result in ipairs(results) do
    if result.is_airborne == (kind == "air") and not (kind == "shown" and result.is_hidden) then
      tally.all = tally.all + 1
      if result.is_back then
        tally.back = tally.back + 1
        tally.needless = tally.needless + (result.is_warned and 1 or 0)
      elseif not result.is_warned then
        tally.silent = tally.silent + 1
      end
    end
  end
  tally.share = tally.back / tally.all * 100
  local WORDS = "%d of %d put back (%.1f%%), %d silent misses, %d false warnings"
  tally.words = WORDS:format(tally.back, tally.all, tally.share, tally.silent, tally.needless)
  return tally
end

return realign
