-- Whether a clip loops, where neither an option nor its file says. A plain name settles it, and
-- otherwise its frames are compared: a cycle keeps its posture and its pace all the way round.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local cycles = {}

local ramp, says_a_deed = decisions.ramp, vocabulary.says_a_deed

---Names settle the question when their signs add up to this, so no frames are compared.
local SETTLED = 2

---Frames that show no sign of an action are worth this much as a cycle.
local STEADY = 0.6

---Pixels tell a cycle from an action less surely than they tell most things, so that the usual
---margin would make a third of all such calls close.
local CLOSE = 0.15

---A step of this many times the usual one may start another clip, among this many frames or more.
---Twice as many that move at all are seldom one action.
local JUMP, LONG_CLIP, LEAST_STEP = 1.8, 9, 0.06

---The mean colour of one figure seldom moves this far at every frame.
local OTHER_FIGURE = 0.12

---The way in which each of these leads to another posture.
local POSTURES = { stand = "up", get = "up", pick = "up", sit = "down", lie = "down", lay = "down" }

---@class sprites.Change
---@field area number
---@field next number how far it is from the next frame, from 0 to 1
---@field height integer
---@field colour number[] its mean

---"run_start" and "idle_to_run", but not "walk_to_left".
local function is_passing(name)
  local spans = vocabulary.spans(name)
  for place, span in ipairs(spans) do
    local heads_somewhere = span.word == "to" and (spans[place + 1] or span).traits.direction
    if span.traits.passing and not heads_somewhere then
      return true
    end
  end
  return false
end

---"stand_up" and "sit_down" are, unless other sides of that action show that they are views.
local function changes_posture(name, list)
  local action, way = table.concat(vocabulary.words(name), " "):match "(%a+) (%a+)$"
  if not (POSTURES[action] and POSTURES[action] == way) then
    return false
  end
  return #lists.filter(list, function(other)
    return other.name:lower():find(action, 1, true) and vocabulary.says(other.name, "direction")
  end) == 1
end

---"back_row2" is whatever is done in that row.
local function is_a_view(name)
  if name:find "_row%d+$" then
    return false
  end
  local spans = vocabulary.spans(name)
  local ends_in_initial = #spans > 0 and spans[#spans].traits.initial
  return not says_a_deed(name) and (vocabulary.says(name, "direction") or ends_in_initial)
end

---The same for one action seen from each side: "sit_left", "sit_up".
local function without_views(name)
  local spans = lists.filter(vocabulary.spans(name), function(span)
    return not (span.traits.direction or span.traits.initial)
  end)
  return table.concat(lists.pluck(spans, "word"), " ")
end

---Where a clip's own name says nothing, its nearest folder may.
---@param clip sprites.Clip
local function telling_name(clip)
  local folder = clip.path:match "([^/]*)/[^/]*$"
  return not says_a_deed(clip.name) and folder and says_a_deed(folder) and folder or clip.name
end

local function begins_another(name, list)
  for _, other in ipairs(list) do
    if other.name:sub(1, #name) == name and (names.after(other.name, name) or "") ~= "" then
      return true
    end
  end
  return false
end

---@return table<base.Trait, true>
local function last_deed(name)
  return table.remove(lists.filter(vocabulary.spans(name), function(span)
    return span.traits.looping or span.traits.once
  end)).traits
end

local function has_its_cycles(list)
  local all = table.concat(lists.pluck(list, "name"), " ")
  return vocabulary.says(all, "idle") and vocabulary.says(all, "gait")
end

---@param list sprites.Clip[] the character's
---@param views string[] the names among them that are only a direction
---@return art.Signs
local function signs_of_name(clip, list, views)
  local signs, name = decisions.signs(), telling_name(clip)
  local goes_on, is_once = vocabulary.says(name, "looping"), vocabulary.says(name, "once")
  if vocabulary.says(name, "repeats") then
    signs:add(true, SETTLED, "its name says that it loops")
    return signs
  elseif says_a_deed(name) and is_passing(name) or changes_posture(name, list) then
    signs:add(true, -SETTLED, "it is named as a change of state")
    return signs
  end
  local is_brief = is_once or vocabulary.says(name, "brief") and not goes_on
  -- In "stand_attack" and "attack_idle" the last word says more. "run_shoot" goes on with the legs.
  local last = goes_on and is_once and last_deed(name) or {}
  local is_posture = last.once and not vocabulary.says(name, "gait")
  signs:add(
    goes_on,
    is_posture and SETTLED / 2 or SETTLED,
    "it is named for something that goes on"
  )
  signs:add(
    is_brief,
    last.looping and -SETTLED / 2 or -SETTLED,
    "it is named for something that is done once"
  )
  local is_lasting = vocabulary.says(name, "lasting")
    or name:find "%l%l%ling$" and not says_a_deed(name)
  signs:add(
    is_lasting and not (goes_on or is_brief),
    0.6,
    "it is named for something that may last"
  )
  local is_one_of_views = is_a_view(name) and #views > 1
  local is_bare = without_views(name):find "^[%d ]*$"
  signs:add(is_one_of_views and is_bare, SETTLED, "clips that only name a direction are walks")
  signs:add(
    is_one_of_views and not is_bare and #views == #list,
    0.75,
    "every clip names a direction"
  )
  if not (says_a_deed(name) or is_one_of_views) then
    signs:add(#list == 1, 0.75, "it is all that the character does")
    signs:add(#list == 1 and vocabulary.says(name, "being"), 0.5, "it is named as a character")
    signs:add(has_its_cycles(list) and is_passing(name), -1, "it is named as a change of state")
    signs:add(has_its_cycles(list), -0.3, "the character has an idle and a walk besides")
    signs:add(begins_another(clip.name, list), 0.75, "it has the character's bare name")
  end
  return signs
end

local function greatest(numbers, count)
  local most = 0
  for index = 1, count or #numbers do
    most = math.max(most, numbers[index])
  end
  return most
end

local function ratio(part, whole)
  return whole > 0 and part / whole or 0
end

---How far apart the least and the greatest of some numbers are.
local function spread(numbers)
  local least, most = math.huge, -math.huge
  for _, number in ipairs(numbers) do
    least, most = math.min(least, number), math.max(most, number)
  end
  return math.max(most - least, 0)
end

---How far its mean colour strays, as when it turns white or red at a hit.
local function flash_of(changes)
  local drawn = lists.filter(changes, function(change)
    return change.area > 0
  end)
  return greatest(lists.map({ 1, 2, 3 }, function(channel)
    return spread(lists.map(drawn, function(change)
      return change.colour[channel]
    end))
  end))
end

---How far one side moves out against the other, in pixels. Wings and legs part both ways at once.
local function reach_of(pieces)
  local sums = {}
  for _, piece in ipairs(pieces) do
    if piece.image then
      table.insert(sums, 2 * piece.left + piece.image.width)
    end
  end
  return spread(sums)
end

---Each range runs from about the most that nine cycles in ten show, to what is usual in an action.
---@param changes sprites.Change[]
---@param pieces art.Piece[]
---@param share number of the clips that are judged together, which this one is
local function add_signs_of_pixels(signs, changes, pieces, share)
  local count, steps, swells = #changes, lists.pluck(changes, "next"), {}
  for index, change in ipairs(changes) do
    swells[index] = math.abs(change.area - changes[index % count + 1].area)
  end
  local is_long = count > 2 -- any two drawings alternate, however unlike they are
  local tallest, largest = greatest(lists.pluck(changes, "height")), greatest(steps)
  local sinking = ratio(math.abs(changes[1].height - changes[count].height), tallest)
  local swell = ratio(greatest(swells), greatest(lists.pluck(changes, "area")))
  local is_visible = ramp(largest, 0.05, 0.2) -- a blink is uneven too, but small
  local seam = ratio(steps[count], greatest(steps, count - 1))
  local burst = ratio(largest, lists.median(steps))
  local against = {
    { ramp(sinking, 0.12, 0.3), "it ends in another posture than it begins in" },
    { ramp(swell, 0.16, 0.35) * (is_long and 0.8 or 0.4), "something appears or vanishes in it" },
    { 1.2 * ramp(ratio(reach_of(pieces), tallest), 0.2, 0.45), "it reaches out to one side" },
    { 1.2 * ramp(flash_of(changes), 0.05, 0.15), "it flashes in another colour" },
    { 0.45 * ramp(burst, 1.7, 2.7) * is_visible, "its pace is uneven" },
  }
  if count > 3 then -- three drawings of a walk are played there and back
    local reason = "its last frame does not lead into its first"
    table.insert(against, { 1.2 * ramp(seam, 1.2, 2), reason })
  end
  signs:add(share, STEADY, "its frames go round")
  for _, sign in ipairs(against) do
    signs:add(share * sign[1], -1, sign[2])
  end
end

---Frames that were cropped one by one share no canvas, so they are stood on one spot.
---@param cuts sprites.Cut[]
---@return art.Piece[]
local function pieces_of(cuts)
  return lists.map(cuts, function(cut)
    local left = (cut.piece.left or 0) - math.floor(cut.width / 2)
    return { image = cut.piece.image, left = left, top = (cut.piece.top or 0) - cut.height }
  end)
end

---Frames that nothing names may be all of a character's clips, one after another.
---@param changes sprites.Change[]
local function check_is_one(clip, changes)
  local steps, jumps = lists.pluck(changes, "next"), 0
  local usual = math.max(lists.median(steps), LEAST_STEP)
  for index = 1, #steps - 1 do
    jumps = jumps + (steps[index] > JUMP * usual and 1 or 0)
  end
  if #steps >= LONG_CLIP and jumps > 0 or #steps >= 2 * LONG_CLIP and usual > LEAST_STEP then
    local MESSAGE = "nothing names its %d frames, which look like more than one clip; divide them "
      .. "with ranges.idle=0-5, or name the files for their action"
    local message = MESSAGE:format(#steps)
    local finding = { code = "rows", file = clip.frames[1].file, clip = clip.name }
    finding.message, finding.settle = message, { decisions.keeping() }
    rm.finding(finding)
  end
end

---"enemy1.png" and "enemy2.png" may be two enemies. One figure keeps its colours.
---@param changes sprites.Change[]
local function check_is_one_figure(clip, changes)
  local shifts = {}
  for index, change in ipairs(changes) do
    shifts[index] = flash_of { change, changes[index % #changes + 1] }
  end
  if lists.median(shifts) > OTHER_FIGURE and not vocabulary.says(clip.path, "thing") then
    local MESSAGE = "nothing names its %d frames, whose colours differ as separate figures' "
      .. "do; give each a folder, or name the files for their action"
    local finding = { code = "characters", file = clip.frames[1].file, clip = clip.name }
    finding.message, finding.settle = MESSAGE:format(#changes), { decisions.keeping() }
    rm.finding(finding)
  end
end

local function decide(clip, signs)
  local key = clip.key or clip.name
  local option = "clips." .. key .. ".loop="
  local candidates = decisions.either(
    signs,
    { label = "a loop", option = option .. "true" },
    { label = "played once", option = option .. "false" }
  )
  local question = { question = "loop", subject = key, clip = clip.name, close = CLOSE }
  question.file = key ~= clip.name and clip.frames[1].file or nil
  return decisions.make(question, candidates).value
end

---In a plan: sets `loop` on each clip of several frames that nothing has settled.
---@param list sprites.Clip[] changed in place
---@param cuts sprites.Cut[][] by clip and frame
function cycles.decide(list, cuts)
  local open, views = {}, lists.filter(lists.pluck(list, "name"), is_a_view)
  local by_action = {}
  for number, clip in ipairs(list) do
    if clip.loop == nil and clip.override.loop == nil and #clip.frames > 1 then
      local signs = signs_of_name(clip, list, views)
      local is_settled = math.abs((decisions.weigh(signs))) >= SETTLED
      local question = { clip = clip, signs = signs, pieces = pieces_of(cuts[number]) }
      table.insert(open, question)
      if not is_settled then
        local action = without_views(clip.name) .. "/" .. #clip.frames
        question.changes = rm.likeness.changes(question.pieces)
        by_action[action] = lists.append(by_action[action] or {}, { question })
        question.views = by_action[action]
      end
    end
  end
  local moving = lists.filter(list, function(clip)
    return #clip.frames > 1
  end)
  for _, question in ipairs(open) do
    for _, view in ipairs(question.views or {}) do
      add_signs_of_pixels(question.signs, rm.get(view.changes), view.pieces, 1 / #question.views)
    end
    if question.changes and question.clip.is_nameless and #moving == 1 then
      check_is_one(question.clip, rm.get(question.changes))
      check_is_one_figure(question.clip, rm.get(question.changes))
    end
    question.clip.loop = decide(question.clip, question.signs)
  end
end

return cycles
