-- Whose a run is, by its path alone: "knight/walk/left" is the knight's "walk left". Whether two
-- owners are two characters is for cast.lua to weigh.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local runs = require "pipelines.art.runs"
local vocabulary = require "pipelines.base.vocabulary"

local owners = {}

---@class art.Owner
---@field name string as its files spell it; empty if they give none
---@field runs art.Run[]
---@field clips table<string, integer> by what its named clips are called, how many frames each has
---@field has_scene? boolean the game has an object with its clips
---@field look? art.Look
---@field last_word? string of its name

local function tells_who(span)
  local traits = span.traits
  local is_known = traits.filler or traits.manner or traits.action or traits.direction
  return not (is_known or traits.initial or traits.passing)
end

---A name without the words at either end that say nothing of who it is.
local function who_in(name)
  local spans = lists.filter(vocabulary.spans(name), tells_who)
  return #spans > 0 and name:sub(spans[1].from, spans[#spans].to) or ""
end

---"Flying eye" is someone's name, since the clip in it is another action; so is "FlyingEnemy".
local function is_a_name(folder, rest)
  if rest == "" or not (vocabulary.says(folder, "looping") and who_in(folder):find "%a") then
    return false
  end
  local own, spans = lists.set(vocabulary.words(folder)), vocabulary.spans(folder)
  for _, span in ipairs(vocabulary.spans(rest)) do
    if span.traits.action and not span.traits.direction then
      return not own[span.word]
    end
  end
  return spans[1].word:find "ing$" and spans[#spans].traits.being
end

---The same for "walk/left", "Walk/walk_left", "LeftWalk-Sheet" and "walk_left_knight".
---@return string key, string being that it names, or nothing
local function clip_key(text)
  local words, directions, seen, being = {}, {}, {}, ""
  for _, span in ipairs(vocabulary.spans(text)) do
    if span.traits.being then
      being = text:sub(span.from, span.to)
    elseif not (seen[span.word] or span.traits.filler) then
      table.insert(span.traits.direction and directions or words, span.word)
    end
    seen[span.word] = true
  end
  return table.concat(lists.append(words, directions), " "), being
end

---Divides a path into whose it is and what they do.
---@param path string of telling folders, and a label
---@return string[] owner a name for each level that gives one
---@return string? clip none if no word of the path names one
function owners.divide(path)
  local owner, manners = {}, ""
  local function add(name)
    if name ~= "" then
      table.insert(owner, name)
    end
  end
  for name, after in path:gmatch "([^/]+)()" do
    local lead, rest = names.lead(name), path:sub(after + 1)
    if lead and not is_a_name(name, rest) then
      local who = lead:find "^%d+$" and "" or who_in(lead)
      local _, last = name:find(who ~= "" and who or lead:match "^%d*", 1, true)
      local clip, being = clip_key(manners .. name:sub(last + 1) .. "/" .. rest)
      add(who)
      add(#owner == 0 and being or "")
      return owner, clip
    end
    add(lead and name or who_in(name))
    manners = manners .. (who_in(name) == "" and name .. "/" or "")
  end
  return owner
end

---"knight/knight_idle" is the knight's, and "monsters/slime_idle" the slime's among monsters.
---@param levels string[]
---@return string
function owners.name_of(levels)
  local name = ""
  for _, level in ipairs(levels) do
    local is_repeated = names.letters(name):find(names.letters(level), 1, true)
      or names.after(level, name) and name ~= ""
    name = is_repeated and name or names.join(name, level)
  end
  return name
end

---A clip whose name is unknown belongs to the longest owner that it begins with.
---@generic T: { name: string }
---@param name string
---@param candidates T[]
---@return T?
function owners.longest_in(name, candidates)
  local best
  for _, owner in ipairs(candidates) do
    local fits = owner.name ~= "" and names.after(name, owner.name)
    if fits and (not best or #owner.name > #best.name) then
      best = owner
    end
  end
  return best
end

---@param all art.Run[]
---@return art.Owner[] those with named clips first
function owners.of(all)
  local found, by_key, unnamed = {}, {}, {}
  local function owner_called(name)
    local key = names.letters(name)
    if not by_key[key] then
      by_key[key] = { name = name, runs = {}, clips = {} }
      table.insert(found, by_key[key])
    end
    return by_key[key]
  end
  for _, run in ipairs(all) do
    local levels, clip = owners.divide(runs.path(run))
    local is_scene = run.container and run.container.reel.is_scene
    if is_scene then
      levels = names.telling_folders(run.folder)
    elseif run.tagged and not clip then -- its file says whose it is
      levels = owners.divide(table.concat(names.telling_folders(run.folder), "/"))
    end
    if clip or is_scene then
      local owner = owner_called(owners.name_of(levels))
      table.insert(owner.runs, run)
      owner.clips[clip or names.key(run.label)] = #run.frames
      owner.has_scene = owner.has_scene or is_scene
    else
      table.insert(unnamed, { run = run, name = owners.name_of(levels) })
    end
  end
  local named = lists.append({}, found)
  for _, each in ipairs(unnamed) do
    table.insert((owners.longest_in(each.name, named) or owner_called(each.name)).runs, each.run)
  end
  return found
end

return owners
