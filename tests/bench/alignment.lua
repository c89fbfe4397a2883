-- Undoes the alignment of characters that came aligned, and counts the clips that `rigmill feet`
-- puts back. SEEDS sets how often; VERBOSE=1 shows every clip, and not only misses and warnings.
local bench = require "tests.support.bench"
local json = require "dkjson"
local shell = require "tests.support.shell"

local TARGET = 90
local LOW_CONFIDENCE = 0.4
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

local function new_tally()
  return { all = 0, back = 0, silent = 0, needless = 0 }
end

local function count(tally, is_back, is_warned)
  tally.all = tally.all + 1
  if is_back then
    tally.back, tally.needless = tally.back + 1, tally.needless + (is_warned and 1 or 0)
  elseif not is_warned then
    tally.silent = tally.silent + 1
  end
end

local function score(character, folder, truth, method, tally)
  local names = character[2]:gsub("%d_", "")
  local reference = names:match "[^,]+"
  local settings = { "--set=align=" .. method, "--set=reference=" .. reference }
  local clips = json.decode(rigmill("feet", folder, "--json", unpack(settings))).animations
  local home = restored(clips[reference], truth[reference])
  for name in names:gmatch ",([^,]+)" do
    local place = restored(clips[name], truth[name])
    local side, ground, growth = place.x - home.x, place.y - home.y, place.scale / home.scale - 1
    local is_back = math.abs(ground) <= math.max(TOLERANCE.ground * home.height, 1)
      and math.abs(side) <= math.max(TOLERANCE.side * home.height, 1)
      and math.abs(growth) <= TOLERANCE.scale
    local is_warned = clips[name].confidence < LOW_CONFIDENCE
    count(tally, is_back, is_warned)
    if method == "auto" and (not is_back or is_warned or os.getenv "VERBOSE") then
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

local function run(characters)
  local auto, mean = new_tally(), new_tally()
  for _, character in ipairs(characters) do
    for seed = 1, SEEDS do
      local folder, truth = scramble(character, seed)
      score(character, folder, truth, "auto", auto)
      score(character, folder, truth, "mean", mean)
    end
  end
  local REMARK = "%d of %d over %d seeds, %d silent misses, %d false warnings; align=mean %d"
  local remark = REMARK:format(auto.back, auto.all, SEEDS, auto.silent, auto.needless, mean.back)
  return auto.back / auto.all * 100, remark
end

local share, remark = run(CHARACTERS)
bench.at_least("alignment: % of clips put back", share, TARGET, remark)
print(("alignment, other characters: %.0f%%; %s"):format(run(OTHERS)))
bench.finish()
