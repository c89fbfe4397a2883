-- Scores the characters of characters.json, from a folder of clones.
local json = require "dkjson"
local realign = require "tests.support.realign"
local shell = require "tests.support.shell"

local set = {}

local SEED = 1

function set.characters()
  return json.decode(shell.read(shell.root .. "/tests/corpus/alignment/characters.json"))
end

-- Gives the results of all clips, and by character the reference's place. Scrambled art is left in
-- `kept`, if that is given, and used again.
function set.score(clones, is_wanted, kept)
  local results, homes = {}, {}
  for _, character in ipairs(set.characters()) do
    if is_wanted(character) then
      local folder = kept and kept .. "/" .. character.name or shell.folder()
      character.source = ("%s/%s/%s"):format(clones, character.repository, character.path)
      character.reference = "idle"
      for name, files in pairs(character.air or {}) do
        character.clips[name] = files
      end
      realign.scramble(character, SEED, folder)
      homes[character.name] = realign.score(character, folder, "auto", results)
    end
  end
  return results, homes
end

function set.totals(results)
  local all, shown = realign.tally(results), realign.tally(results, "shown")
  local air = realign.tally(results, "air")
  local words = ("On the ground: %s\nShown in the drawing: %s"):format(all.words, shown.words)
  return air.all > 0 and ("%s\nIn the air, sideways: %s"):format(words, air.words) or words
end

return set
