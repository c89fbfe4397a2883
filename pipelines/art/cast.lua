-- Which characters a folder holds. Each run's path names an owner, and each owner joins the
-- character that it is most like, or is one of its own.
local decisions = require "pipelines.art.decisions"
local kinship = require "pipelines.art.kinship"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local strangers = require "pipelines.art.strangers"
local vocabulary = require "pipelines.base.vocabulary"

local cast = {}

local function lead_for_two(decision)
  return decision.chosen.value and decision.margin or -decision.margin
end

---One picture is no character, unless it is named for something that characters do.
local function is_a_picture(owner)
  local is_acting = kinship.has_named_clips(owner)
    and (#owner.runs > 1 or vocabulary.says_a_deed(next(owner.clips) or "") or owner.name ~= "")
  return (kinship.is_a_still(owner) or kinship.is_no_one(owner)) and not is_acting
end

local function is_somebody(character)
  return kinship.has_named_clips(character) and not vocabulary.says(character.name, "thing")
end

---An effect that lies among the folders of several characters is none of theirs.
local function is_shared(owner, characters)
  local run = owner.runs[1]
  local is_of_them = kinship.is_a_still(owner)
    or kinship.has_a_whole_file(owner)
    or vocabulary.says(run.label, "copy")
  local housed = lists.filter(characters, function(character)
    return character.runs[1].folder ~= ""
  end)
  local is_preview = run.container and run.container.kind == "animation"
  return run.folder == "" and #housed > 1 and not (is_of_them or is_preview)
end

---@return art.Owner? character the one that it is most like, if it is no character of its own
local function home_of(owner, characters, fallback)
  if is_a_picture(owner) then
    return owners.longest_in(owner.name, characters) or characters[1]
  end
  local nearest, home
  local is_crowded = #lists.filter(characters, is_somebody) > 1
  local is_common = is_shared(owner, characters)
  local candidates = lists.filter(characters, function(character)
    return character.runs[1].folder == "" or not is_common
  end)
  for _, character in ipairs(candidates) do
    local decision = kinship.compare(owner, character, fallback, is_crowded)
    if not nearest or lead_for_two(decision) < lead_for_two(nearest) then
      nearest, home = decision, character
    end
  end
  if nearest and (nearest.chosen.value or owner.looks) then -- else it was no question
    decisions.record(nearest)
  end
  return nearest and not nearest.chosen.value and home or nil
end

---Those with most clips come first, so that the rest are weighed against them.
local function by_standing(found)
  local places = {}
  for place, owner in ipairs(found) do
    places[owner] = place
  end
  local function standing(owner)
    return (owner.is_lifelike and owner.clip_count or 0) + (is_a_picture(owner) and 0 or 0.5)
  end
  table.sort(found, function(left, right)
    if standing(left) ~= standing(right) then
      return standing(left) > standing(right)
    end
    return places[left] < places[right]
  end)
  return found
end

---@class art.Part
---@field name? string none if it is the only character
---@field runs art.Run[] in the folder's order

---@param character_of table<art.Run, string>
---@return art.Part[]
local function parts_of(all, character_of)
  local parts, by_name = {}, {}
  for _, run in ipairs(all) do
    local name = character_of[run]
    if name and not by_name[name] then
      by_name[name] = { name = name, runs = {} }
      table.insert(parts, by_name[name])
    end
    if name then
      table.insert(by_name[name].runs, run)
    end
  end
  return parts
end

---In a plan: the characters that the runs belong to.
---@param all art.Run[]
---@param fallback string the name of one whose files give none
---@return art.Part[]
function cast.guess(all, fallback)
  local characters, character_of, taken = {}, {}, {}
  for _, owner in ipairs(by_standing(owners.of(all))) do
    local home = home_of(owner, characters, fallback)
    if not home then
      local name = owner.name ~= "" and owner.name or fallback
      home, taken[owner] = owner, taken[name:lower()] and name .. "_" .. #characters + 1 or name
      taken[name:lower()] = true
      table.insert(characters, owner)
    end
    for _, run in ipairs(owner.runs) do
      character_of[run] = taken[home]
    end
  end
  local others = #characters == 1 and strangers.among(all, fallback) or {}
  for index, runs in ipairs(others) do
    for _, run in ipairs(runs) do
      character_of[run] = ("%s_%d"):format(taken[characters[1]], index + 1)
    end
  end
  return #characters + #others > 1 and parts_of(all, character_of) or { { runs = all } }
end

---The characters that a user has listed. A run goes to the longest name that its path begins with,
---or else to the first.
---@param all art.Run[]
---@param listed string[]
---@return art.Part[]
function cast.as_listed(all, listed)
  local character_of, wanted = {}, {}
  for index, name in ipairs(listed) do
    wanted[index] = { name = tostring(name) }
  end
  for _, run in ipairs(all) do
    local path = names.path(run)
    local name = owners.name_of((owners.divide(path)))
    local owner = owners.longest_in(name, wanted) or owners.longest_in(path, wanted)
    character_of[run] = (owner or wanted[1]).name
  end
  return parts_of(all, character_of)
end

---Divides a part whose sheets have turned out to hold several characters each.
---@param part art.Part
---@param fallback string
---@return art.Part[]
function cast.members(part, fallback)
  local character_of = {}
  for _, run in ipairs(part.runs) do
    character_of[run] = run.member or part.name or fallback
  end
  local parts = parts_of(part.runs, character_of)
  return #parts > 1 and parts or { part }
end

return cast
