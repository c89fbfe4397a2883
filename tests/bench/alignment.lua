-- Undoes the alignment of characters that came aligned, and counts the clips that `rigmill feet`
-- puts back. SEEDS sets how often; VERBOSE=1 shows every clip, and not only misses and warnings.
local bench = require "tests.support.bench"
local realign = require "tests.support.realign"
local shell = require "tests.support.shell"

local TARGET = 90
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

-- Other artists' work, and a 3D render. These have no target; they show how the score carries over.
local OTHERS = {
  { "sheets/caveman/gif-example", "idle,walk,attack,roll,hit,death" },
  { "sheets/chameleon", "Idle,Attack,Hit,Run" },
  {
    "sheets/lil-wiz",
    "Idle,Casting_Spell,Casting_Spell_Repeating,Ducking,Ground_Recovery,Running",
  },
  { "sheets/paladin", "idle,attack,attack2" },
  { "aseprite/girl", "idle,up,side,hold_side,hold_down,hold_up" },
  { "aseprite/deliveryman", "idle,walk" },
  { "aseprite/tiny-link/player.ase", "idle,run,attack,hurt" },
  { "frames/iso-human", "2_Idle,2_Pickup,2_Run", painted = true },
  { "frames/iso-human", "3_Idle,3_Pickup,3_Run", painted = true },
}

if not shell.corpus then
  print "alignment: skipped; it needs CORPUS=path"
  return
end

local function character_of(row)
  return {
    name = row[1]:match "[^/]+$",
    source = ("%s/art/%s"):format(shell.corpus, row[1]),
    only = row[2],
    reference = row[2]:gsub("%d_", ""):match "[^,]+",
    painted = row.painted,
  }
end

local function run(rows)
  local auto, mean = {}, {}
  for _, row in ipairs(rows) do
    for seed = 1, SEEDS do
      local character, folder = character_of(row), shell.folder()
      realign.scramble(character, seed, folder)
      realign.score(character, folder, "auto", auto)
      realign.score(character, folder, "mean", mean)
    end
  end
  for _, result in ipairs(auto) do
    if not result.is_back or result.is_warned or os.getenv "VERBOSE" then
      print("  " .. realign.describe(result))
    end
  end
  local tally, REMARK = realign.tally(auto), "%s, over %d seeds; align=mean %d"
  return tally.share, REMARK:format(tally.words, SEEDS, realign.tally(mean).back)
end

local share, remark = run(CHARACTERS)
bench.at_least("alignment: % of clips put back", share, TARGET, remark)
print(("alignment, other characters: %.0f%%; %s"):format(run(OTHERS)))
bench.finish()
