-- An artist lays out all of a character's actions alike. So the directions that show plainly on some
-- of its sheets, such as the walk, hold for those on which a swinging sword hides them.
local decisions = require "pipelines.art.decisions"

local siblings = {}

local SURE_MARGIN = 0.6

---What the other sheets say of one sheet's rows.
---@class sheets.Shared
---@field directions string[] by row
---@field support number from 0 to 1

---Those speak that have as many rows, and show a direction in each.
---@param sheet sheets.Whole
---@param all sheets.Whole[] with that one among them
---@return sheets.Shared|false
local function shared_with(sheet, all)
  local tallies, by_key, support = {}, {}, 0
  for _, other in ipairs(all) do
    local directions = other.decision.chosen.value.directions
    if directions and #directions == #sheet.reel.rows then
      local key = table.concat(directions, ",")
      local vote = decisions.ramp(other.decision.margin or 1, 0, SURE_MARGIN)
      if not by_key[key] then
        by_key[key] = { directions = directions, score = 0 }
        table.insert(tallies, by_key[key])
      end
      by_key[key].score = by_key[key].score + vote
      support = support + (other ~= sheet and vote or 0)
    end
  end
  local best = decisions.best(tallies, 1)[1] --[[@as table]]
  return support > 0 and { directions = best.directions, support = math.min(support, 1) }
end

---@param all sheets.Whole[] each of one action, and decided on its own
---@return (sheets.Shared|false)[] for each
function siblings.shared(all)
  local shared = {}
  for index, sheet in ipairs(all) do
    shared[index] = shared_with(sheet, all)
  end
  return shared
end

return siblings
