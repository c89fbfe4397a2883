-- Whether a clip loops, where neither an option nor its file says. A plain name settles it, and
-- otherwise its frames are compared: a cycle keeps its posture and its pace all the way round.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local cycles = {}

local ramp = decisions.ramp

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

---@class sprites.Change
---@field area number
---@field next number how far it is from the next frame, from 0 to 1
---@field height integer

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

local function says_a_deed(name)
  for _, span in ipairs(vocabulary.spans(name)) do
    if span.traits.action and not span.traits.direction then
      return true
    end
  end
  return false
end

local function is_a_view(name)
  local spans = vocabulary.spans(name)
  local ends_in_initial = #spans > 0 and spans[#spans].traits.initial
  return not says_a_deed(name) and (vocabulary.says(name, "direction") or ends_in_initial)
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

---@param list sprites.Clip[] the character's
---@param views string[] the names among them that are only a direction
---@return art.Signs
local function signs_of_name(clip, list, views)
  local signs, name = decisions.signs(), telling_name(clip)
  local goes_on, is_once = vocabulary.says(name, "looping"), vocabulary.says(name, "once")
  if vocabulary.says(name, "repeats") then
    signs:add(true, SETTLED, "its name says that it loops")
    return signs
  elseif says_a_deed(name) and is_passing(name) then
    signs:add(true, -SETTLED, "it is named as a change of state")
    return signs
  end
  signs:add(goes_on, SETTLED, "it is named for something that goes on")
  local is_brief = is_once or vocabulary.says(name, "brief") and not goes_on
  signs:add(is_brief, -SETTLED, "it is named for something that is done once")
  signs:add(is_a_view(name) and #views > 1, SETTLED, "clips that only name a direction are walks")
  if not (says_a_deed(name) or is_a_view(name) and #views > 1) then
    signs:add(#list == 1, 0.75, "it is all that the character does")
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

---Each range runs from about the most that nine cycles in ten show, to what is usual in an action.
---@param changes sprites.Change[]
local function add_signs_of_pixels(signs, changes)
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
    { ramp(swell, 0.16, 0.35) * (is_long and 1 or 0.5), "something appears or vanishes in it" },
    {
      ramp(largest, 0.33, 0.6) * (is_long and 0.9 or 0),
      "the figure leaps from one frame to the next",
    },
    { 0.6 * ramp(burst, 1.7, 2.7) * is_visible, "its pace is uneven" },
  }
  if count > 3 then -- three drawings of a walk are played there and back
    local reason = "its last frame does not lead into its first"
    table.insert(against, { 1.2 * ramp(seam, 1.2, 2), reason })
  end
  signs:add(true, STEADY, "its frames go round")
  for _, sign in ipairs(against) do
    signs:add(sign[1] > 0, -sign[1], sign[2])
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

local function decide(clip, signs)
  local option = "clips." .. (clip.key or clip.name) .. ".loop="
  local candidates = decisions.either(
    signs,
    { label = "a loop", option = option .. "true" },
    { label = "played once", option = option .. "false" }
  )
  local question = { question = "loop", subject = clip.name, clip = clip.name, close = CLOSE }
  return decisions.make(question, candidates).value
end

---In a plan: sets `loop` on each clip of several frames that nothing has settled.
---@param list sprites.Clip[] changed in place
---@param cuts sprites.Cut[][] by clip and frame
function cycles.decide(list, cuts)
  local open, views = {}, lists.filter(lists.pluck(list, "name"), is_a_view)
  for number, clip in ipairs(list) do
    if clip.loop == nil and clip.override.loop == nil and #clip.frames > 1 then
      local signs = signs_of_name(clip, list, views)
      local is_settled = math.abs((decisions.weigh(signs))) >= SETTLED
      local changes = not is_settled and rm.likeness.changes(pieces_of(cuts[number]))
      table.insert(open, { clip = clip, signs = signs, changes = changes })
    end
  end
  local moving = lists.filter(list, function(clip)
    return #clip.frames > 1
  end)
  for _, question in ipairs(open) do
    if question.changes then
      local clip, changes = question.clip, rm.get(question.changes)
      add_signs_of_pixels(question.signs, changes)
      if clip.is_nameless and #moving == 1 then
        check_is_one(clip, changes)
      end
    end
    question.clip.loop = decide(question.clip, question.signs)
  end
end

return cycles
