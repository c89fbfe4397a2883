-- Undoes the alignment of characters that came aligned, and counts the clips that `rigmill feet`
-- puts back. SEEDS sets how often; VERBOSE=1 shows every clip, and not only the misses.
local bench = require "tests.support.bench"
local json = require "dkjson"
local shell = require "tests.support.shell"

local TARGET = 90
local TOLERANCE = { ground = 0.015, side = 0.04, scale = 0.015 }
local SEEDS = tonumber(os.getenv "SEEDS") or 3

-- The reference, and then every grounded clip.
local CHARACTERS = {
  { "frames/flat-boy", "Idle,Dead,Run,Walk", painted = true },
  { "frames/chibi-knight", "attack,run", painted = true },
  { "frames/toon-robot", "idle,walk", painted = true },
  { "frames/captain", "idle,attack,hit,run" },
  { "frames/fox", "idle,crouch,hurt,run" },
  {
    "frames/warrior",
    "idle,run,attack_down_a,attack_down_b,attack_side_a,attack_side_b,attack_up_a,attack_up_b",
  },
}
--EXTRA
if not shell.corpus then
  print "alignment: skipped; it needs CORPUS=path"
  return
end

local scratch = shell.folder()

local function rigmill(...)
  return shell.must({ shell.rigmill, "--cache", scratch .. "/cache", ... }).stdout
end

local function scramble(character, seed)
  local folder = shell.folder()
  rigmill(
    "build",
    shell.root .. "/tests/support",
    "--pipeline=" .. shell.root .. "/tests/support/scramble.lua",
    "--out=" .. folder,
    ("--set=source=%s/art/%s"):format(shell.corpus, character[1]),
    "--set=only=" .. character[2],
    "--set=seed=" .. seed,
    "--set=painted=" .. tostring(character.painted or false)
  )
  local truth = json.decode(shell.read(folder .. "/truth.json"))
  os.remove(folder .. "/truth.json")
  os.remove(folder .. "/.rigmill")
  return folder, truth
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

local function score(character, folder, truth, method, tally)
  local reference = character[2]:match "[^,]+"
  local settings = { "--set=align=" .. method, "--set=reference=" .. reference }
  local clips = json.decode(rigmill("feet", folder, "--json", unpack(settings))).animations
  local home = restored(clips[reference], truth[reference])
  for name in character[2]:gmatch ",([^,]+)" do
    local place = restored(clips[name], truth[name])
    local side, ground, growth = place.x - home.x, place.y - home.y, place.scale / home.scale - 1
    local is_back = math.abs(ground) <= math.max(TOLERANCE.ground * home.height, 1)
      and math.abs(side) <= math.max(TOLERANCE.side * home.height, 1)
      and math.abs(growth) <= TOLERANCE.scale
    tally.all, tally.back = tally.all + 1, tally.back + (is_back and 1 or 0)
    if method == "auto" and (not is_back or os.getenv "VERBOSE") then
      local LINE = "  %-4s %-20s %-14s side %+6.1f%%, ground %+5.1f%%, scale %+5.1f%%; %.2f: %s"
      print(
        LINE:format(
          is_back and "ok" or "miss",
          character[1]:match "[^/]+$",
          name,
          side / home.height * 100,
          ground / home.height * 100,
          growth * 100,
          clips[name].confidence,
          table.concat(clips[name].evidence, ", ")
        )
      )
    end
  end
end

local tallies = { auto = { all = 0, back = 0 }, mean = { all = 0, back = 0 } }
for _, character in ipairs(CHARACTERS) do
  for seed = 1, SEEDS do
    local folder, truth = scramble(character, seed)
    for method, tally in pairs(tallies) do
      score(character, folder, truth, method, tally)
    end
  end
end

local auto, mean = tallies.auto, tallies.mean
local remark = ("%d of %d over %d seeds; align=mean %d"):format(
  auto.back,
  auto.all,
  SEEDS,
  mean.back
)
bench.at_least("alignment: % of clips put back", auto.back / auto.all * 100, TARGET, remark)
bench.finish()
