-- The last word on images that no data file describes, once it is known which of them are used:
-- divides each sheet into its clips, and tells what was decided. docs/sheets.md is its manual.
--
-- The way there: `survey` looks at an image (`background`, `furniture`, `divisions`, `sides`,
-- `repeats`, `islands`), `cells` chooses its grid, ../grids.lua cuts it (`steady`, `motion`), and `rows`,
-- `layouts` and `siblings` find its clips.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local rows = require "pipelines.art.sheets.rows"
local siblings = require "pipelines.art.sheets.siblings"
local vocabulary = require "pipelines.base.vocabulary"

local sheets = {}

local function is_sheet(run)
  return run.container ~= nil and run.container.kind == "grid"
end

local function names_action(text)
  return vocabulary.says(text, "action") or vocabulary.heading(text, true) ~= nil
end

local function note(file, message)
  rm.finding { severity = "note", code = "sheet", file = file, message = message }
end

local function tell_of_sheet(container)
  local reel, decision = container.reel, container.decision
  if decision then
    decisions.record(decision)
    if not decision.is_close and not decision.chosen.value.is_named then
      local MESSAGE = "cut into %s; if that is wrong, set cell=WxH or none"
      note(container.file, MESSAGE:format(decision.chosen.label))
    end
  end
  for _, made in ipairs(reel.decisions) do
    decisions.record(made)
  end
  for _, change in ipairs(reel.changes) do
    note(container.file, change)
  end
end

local function tell_of_images(run)
  if run.is_scattered then
    local message = "it holds many separate drawings but has no grid, so it is taken as one "
      .. "picture; put its data file beside it, or set cell=WxH"
    local settle =
      { { option = "cell=uneven", lead = "for a frame of each" }, decisions.keeping "cell=none" }
    local file = run.frames[1].file
    return rm.finding { code = "cell", file = file, message = message, settle = settle }
  end
  for _, decision in ipairs(run.decisions or {}) do
    decision.is_of_series = #run.frames > 1
    decisions.record(decision)
  end
end

---@param run art.Run a whole sheet
---@param clip sheets.Clip
---@return art.Run
local function part_of(run, clip)
  local part = {}
  for field, value in pairs(run) do
    part[field] = value
  end
  part.frames = lists.map(clip.places, function(place)
    return run.frames[place]
  end)
  if clip.suffix then
    local stem = clip.character and ("%s_%d"):format(run.label, clip.character) or run.label
    part.label = vocabulary.is_filler(stem) and clip.suffix or stem .. "_" .. clip.suffix
    part.whole = run.label
    part.member = clip.character and stem
  end
  part.loop = clip.loop
  return part
end

---The option that divides a sheet into these clips, if there is one. It also names them, so it does
---not do for keeping a guess.
---@param run art.Run the whole sheet
---@param clips sheets.Clip[]
---@return string?
local function option_for(run, clips)
  local reel, labels = run.container.reel, {}
  ---@cast reel sheets.Reel
  if #clips == 1 then
    local drawn = lists.filter(reel.frames, function(picture)
      return picture.image ~= nil
    end)
    return ("ranges.%s=0-%d"):format(run.label, #drawn - 1)
  end
  for index, clip in ipairs(clips) do
    local is_a_row = #clips == #reel.rows
      and rm.hash(clip.places) == rm.hash(reel.rows[index].places)
    if not is_a_row then
      return nil
    end
    labels[index] = clip.suffix
  end
  return "rows=" .. table.concat(labels, ",")
end

---Only the game's code knows where the clips of such a sheet start, and which of them loop.
local function warn_of_unnamed(run, clips, decision)
  local ROWS = "nothing names its clips, so each of its %d rows is taken as one"
  local ONE = "nothing names its clips, and its %d frames look like more than one; divide it with "
    .. "ranges.idle=0-5, or name the file for its action"
  local OTHER = "nothing names its clips, so it is taken as %s; name them with ranges.idle=0-5"
  local message = #clips > 1 and OTHER:format(decision.chosen.label) or ONE:format(#clips[1].places)
  local settle, naming = { decisions.keeping() }, #clips > 1 and option_for(run, clips)
  if naming then
    message = ROWS:format(#clips)
    table.insert(settle, 1, { option = naming, lead = "with your own names, such as idle,walk" })
  end
  decision.is_close = false -- one warning is enough
  rm.finding { code = "rows", file = run.container.file, message = message, settle = settle }
end

---Beside files that are named for actions, an unknown word is one too. "all" is not, nor is the name
---that those files begin with.
---@param actions art.Run[] in its folder
local function is_unknown_action(run, actions)
  local label = run.label
  if vocabulary.is_filler(label) or vocabulary.says(label, "copy") then
    return false
  end
  for _, other in ipairs(actions) do
    if other.label:sub(1, #label) == label then
      return false
    end
  end
  return #actions > 0
end

---@param actions art.Run[] those in its folder that are named for actions
---@return sheets.Name
local function name_of(run, actions)
  local is_named = names_action(run.label) or names_action(run.folder:match "[^/]*$")
  local is_only_a_view = is_named and not vocabulary.says_a_deed(run.folder .. "/" .. run.label)
  local is_marked = run.container.file.name:find "^!?%$" ~= nil
  local action = is_named or is_unknown_action(run, actions)
  return {
    action = action and not (is_marked or is_only_a_view),
    is_marked = is_marked,
    is_known = is_named,
    is_only_a_view = is_only_a_view,
  }
end

---A sheet that no option has divided.
---@class sheets.Whole
---@field reel sheets.Reel
---@field file rigmill.File
---@field name sheets.Name
---@field decision art.Decision of its rows

---Decides each on its own, and those of one action again with what the others came to.
---@return table<art.Run, sheets.Whole>
local function decide_rows(all)
  local actions, wholes, of_actions = {}, {}, {}
  for _, run in ipairs(all) do
    actions[run.folder] = actions[run.folder] or {}
    table.insert(actions[run.folder], names_action(run.label) and run or nil)
  end
  for _, run in ipairs(all) do
    if is_sheet(run) and not run.tagged then
      local whole = { reel = run.container.reel, file = run.container.file }
      whole.name = name_of(run, actions[run.folder])
      whole.decision, wholes[run] = rows.decide(whole.reel, whole.file, whole.name), whole
      table.insert(of_actions, whole.name.action and whole or nil)
    end
  end
  for index, shared in ipairs(siblings.shared(of_actions)) do
    local whole = of_actions[index]
    if shared then
      whole.decision = rows.decide(whole.reel, whole.file, whole.name, shared)
    end
  end
  return wholes
end

---@param whole sheets.Whole
local function divide(run, whole)
  local decision, name = whole.decision, whole.name
  local clips, other = decision.chosen.value, decision.runner_up
  decision.chosen.option = nil
  if other then
    other.option = other.option or option_for(run, other.value)
  end
  if clips.is_unnamed and (name.is_only_a_view and #clips > 1 or not name.is_known) then
    warn_of_unnamed(run, clips, decision)
  end
  decisions.record(decision)
  return lists.map(clips, function(clip)
    return part_of(run, clip)
  end)
end

---In a plan.
---@param all art.Run[] in which a sheet is one run, unless an option has divided it
---@return art.Run[]
function sheets.finish(all)
  local finished, told, wholes = {}, {}, decide_rows(all)
  for _, run in ipairs(all) do
    if is_sheet(run) and not told[run.container] then
      told[run.container] = true
      tell_of_sheet(run.container)
    elseif run.change and not told[run.change] then
      told[run.change] = true
      note(run.frames[1].file, run.change)
    end
    tell_of_images(run)
    lists.append(finished, wholes[run] and divide(run, wholes[run]) or { run })
  end
  return finished
end

return sheets
