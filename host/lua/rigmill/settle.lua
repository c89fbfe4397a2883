-- Turns the options that a finding or a decision offers into the commands that store them. Whoever
-- guesses only says `settle = "cell=32x32"`; the target, the key and the quoting are known here.
local assignments = require "rigmill.assignments"
local choices = require "rigmill.choices"
local context = require "rigmill.context"
local keys = require "rigmill.keys"
local native = require "rigmill.native"
local options = require "rigmill.options"

local settle = {}

---One way to settle a guess. Whoever raises it gives the first two, or the option alone.
---@class rigmill.Settlement
---@field option? string KEY=VALUE, as for --set
---@field lead? string the words before the command: "to keep it"
---@field is_kept? boolean it confirms what was guessed
---@field key? rigmill.Key
---@field value? any all that the option then holds
---@field command? string to run in the project's folder; the terminal shows the folder as typed

---For a POSIX shell.
local function quoted(word)
  return word:find "^[%w_@%%+=:,./-]+$" and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---A choice is tried before it is stored, so the command repeats what this build was given.
---@param words string[]
---@param last? string[] those after the flags
---@return string
function settle.command(words, last)
  local parts = { "rigmill set ." } -- host/schedule/advice.c looks for these words
  for _, list in ipairs { words, context.flags or {}, last } do
    for _, word in ipairs(list) do
      table.insert(parts, quoted(word))
    end
  end
  return table.concat(parts, " ")
end

---A word that begins with a dash would be taken for a flag.
local function command_for(assignment)
  local word = (context.is_single and "" or context.target.name .. ".") .. assignment
  return word:find "^%-" and settle.command({}, { "--", word }) or settle.command { word }
end

---The list as the file is to hold it, with one more item.
local function with_item(key, item)
  local list = {}
  for _, layer in ipairs(context.weaker or {}) do
    local held = keys.get(layer.values, key)
    list = held == nil and list or type(held) == "table" and { unpack(held) } or { held }
  end
  table.insert(list, item)
  return list
end

---Files are named one at a time, so that settling one does not undo another.
---@param settlement rigmill.Settlement changed in place
---@return string mend in words
local function complete(settlement)
  local schema = context.schema or {}
  local key, text, sign = keys.assignment(schema, settlement.option)
  local option, name = keys.option(schema, key), table.concat(key, ".")
  local winner = key[1] ~= "accept" and choices.overrider(context.stronger or {}, key)
  if winner then
    local place = winner.site and winner.site.file or winner.origin
    return ("set %s in %s"):format(settlement.option, place)
  end
  text = text:match '^"(.*)"$' or text
  settlement.key = key
  if sign or option and option.holds == "patterns" then
    settlement.value = with_item(key, options.item_from_text(text, option))
    settlement.command = command_for(name .. "+=" .. text)
  else
    settlement.value = option and options.from_text(text, option)
    if not option then
      settlement.value = assignments.convert(text)
    end
    settlement.command = command_for(name .. "=" .. text)
  end
  return ("run `%s`"):format(settlement.command)
end

---A guess that no option states can still be declared right.
local function acceptance_of(finding)
  local acceptance = { code = finding.code, file = finding.file, clip = finding.clip }
  acceptance.reason = "the guess is right"
  return "accept+=" .. native.json(acceptance, 0)
end

---Gives the finding's `settle` its keys, values and commands, and its message the mends.
---@param finding rigmill.Finding changed in place; its `settle` is replaced, never changed
function settle.complete(finding)
  local offers, completed = finding.settle, {}
  offers = (type(offers) == "string" or offers.option) and { offers } or offers
  for _, offer in ipairs(offers) do
    offer = type(offer) == "string" and { option = offer } or offer
    local settlement = { option = offer.option, lead = offer.lead, is_kept = offer.is_kept }
    local mend = settlement.option and "set " .. settlement.option
    if context.target and (mend or finding.severity == "warning" and context.schema) then
      settlement.option = settlement.option or acceptance_of(finding)
      mend = complete(settlement)
    end
    if mend and not (settlement.is_kept and finding.severity ~= "warning") then
      local lead = settlement.lead and "; " .. settlement.lead .. ", " or " "
      finding.message = finding.message .. lead .. mend
    end
    if settlement.command then
      table.insert(completed, settlement)
    end
  end
  finding.settle = #completed > 0 and completed or nil
end

return settle
