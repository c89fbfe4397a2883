-- Turns the options that a finding or a decision offers into the commands that store them. Whoever
-- guesses only says `settle = "cell=32x32"`; the target, the key and the quoting are known here.
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local keys = require "rigmill.keys"
local native = require "rigmill.native"
local options = require "rigmill.options"
local values = require "rigmill.values"

local settle = {}

---One way to settle a guess. Whoever raises it gives the first group, or the option alone.
---@class rigmill.Settlement
---@field option? string|string[] KEY=VALUE, or several that add to one list; with none, the warning
---is accepted
---@field lead? string the words before the command: "to keep it"
---@field is_kept? boolean it confirms what was guessed
---@field is_general? boolean it is for all files, though the option could be set for one
---
---@field key? rigmill.Key
---@field value? any all that the option then holds
---@field command? string to run in the project's folder; the terminal shows the folder as typed

---Where nothing is wrong, a command for more files than this is only in the data.
local MOST_SHOWN = 4

---Double quotes serve sh, cmd and PowerShell alike, unless one of them reads something in the word.
---The report holds these commands, so they cannot differ between systems.
local function quoted(word)
  if word:find "^[%w_@%%+=:,./-]+$" then
    return word
  elseif not word:find '["$`\\!%%]' then
    return '"' .. word .. '"'
  end
  return "'" .. word:gsub("'", "'\\''") .. "'"
end

---A choice is tried before it is stored, so its command repeats what shaped this build.
---@return string[]
local function flags()
  local given = context.given or { set = {} }
  local words = { given.pipeline and "--pipeline", given.pipeline }
  for _, assignment in ipairs(given.set) do
    local option = (context.schema or {})[assignment:match "^[^.=]*"]
    if not (option and option.is_late) then
      table.insert(words, "--set")
      table.insert(words, assignment)
    end
  end
  return words
end

---@param words string[]
---@param last? string[] those after the flags
---@return string
function settle.command(words, last)
  local parts = { "rigmill set ." } -- host/schedule/advice.c looks for these words
  for _, list in ipairs { words, flags(), last } do
    for _, word in ipairs(list) do
      table.insert(parts, quoted(word))
    end
  end
  return table.concat(parts, " ")
end

---What comes before a key, to set it for the target that is being planned.
---@return string
function settle.prefix()
  return context.is_single and "" or context.target.name .. "."
end

---A word that begins with a dash would be taken for a flag.
---@param texts string[] as KEY=VALUE
local function command_for(texts)
  local words = {}
  for index, text in ipairs(texts) do
    words[index] = settle.prefix() .. text
  end
  if words[1]:find "^%-" then
    return settle.command({}, { "--", unpack(words) })
  end
  return settle.command(words)
end

---A copy of the list that the file, or a guess, gives an option.
local function list_at(key)
  local _, held = choices.overrider(context.weaker or {}, key)
  return type(held) == "table" and { unpack(held) } or { held }
end

---The key of an assignment, for the finding's file alone if the option can be set so.
---@return rigmill.Key key, string text, boolean adds
local function parse(assignment, offer, finding)
  local schema = context.schema or {}
  local key, text, sign = keys.assignment(schema, assignment)
  local top = schema[key[1]] or {}
  if top.for_file and finding.file and not offer.is_general then
    for index, name in ipairs(top.for_file(values.file(finding.file), context.options)) do
      table.insert(key, index, name)
    end
  end
  return key, text:match '^"(.*)"$' or text, sign ~= nil or top.holds == "patterns"
end

---Files are added to a list one at a time, so that settling one does not undo another.
---@param offer rigmill.Settlement
---@param given string[] its options
---@return rigmill.Settlement? settlement none if a choice would be overridden
---@return string mend in words
local function settlement_of(offer, given, finding)
  local settlement, texts = { lead = offer.lead, is_kept = offer.is_kept }, {}
  for index, assignment in ipairs(given) do
    local key, text, adds = parse(assignment, offer, finding)
    local option = keys.option(context.schema or {}, key) or {}
    if adds then
      settlement.value = settlement.value or list_at(key)
      table.insert(settlement.value, options.item_from_text(text, option))
    else
      settlement.value = options.from_text(text, option)
    end
    settlement.key, texts[index] = key, table.concat(key, ".") .. (adds and "+=" or "=") .. text
  end
  local name = table.concat(settlement.key, ".")
  local winner = name ~= "accept" and choices.overrider(context.stronger or {}, settlement.key)
  if winner then
    local place = winner.site and winner.site.file or winner.origin
    return nil, ("give %s in %s"):format(texts[1], place)
  end
  settlement.command = command_for(texts)
  if #texts > MOST_SHOWN and finding.severity ~= "warning" then
    return settlement, ("run `%s` for each"):format(command_for { texts[1] })
  end
  return settlement, ("run `%s`"):format(settlement.command)
end

---A guess that no option states can still be declared right.
local function acceptance_of(finding)
  local acceptance = { code = finding.code, file = finding.file, clip = finding.clip }
  acceptance.reason = "the guess is right"
  return "accept+=" .. native.json(acceptance, 0)
end

---@param offer rigmill.Settlement
---@return rigmill.Settlement? settlement, string? mend
local function complete_offer(offer, finding)
  local can_accept = finding.severity == "warning" and context.schema ~= nil
  local option = offer.option or can_accept and acceptance_of(finding)
  local given = type(option) == "table" and option or { option or nil }
  if #given == 0 then
    return nil
  elseif not context.target then -- a command such as `extract`, which has no project
    return nil, "add --set " .. quoted((given[1]:gsub('="(.*)"$', "=%1")))
  end
  return settlement_of(offer, given, finding)
end

---Gives the finding's `settle` its keys, values and commands, and its message the mends. Only a
---warning needs to be told how to keep what it has.
---@param finding rigmill.Finding changed in place; its `settle` is replaced, never changed
function settle.complete(finding)
  ---@type any
  local offers = finding.settle
  local completed = {}
  for _, offer in ipairs(type(offers) == "table" and offers or { offers }) do
    offer = type(offer) == "table" and offer or { option = tostring(offer) }
    local settlement, mend = complete_offer(offer, finding)
    if mend and (finding.severity == "warning" or not offer.is_kept) then
      finding.message = ("%s; %s, %s"):format(finding.message, offer.lead or "to settle it", mend)
    end
    table.insert(completed, settlement)
  end
  finding.settle = #completed > 0 and completed or nil
end

return settle
