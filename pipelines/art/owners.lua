-- Whose a run is, by its path alone: "knight/walk/left" is the knight's "walk left". Whether two
-- owners are two characters is for cast.lua to weigh.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local vocabulary = require "pipelines.base.vocabulary"

local owners = {}

---A word is read as a name if this many others stand where it does.
local CROWD = 2

---@class art.Owner
---@field name string as its files spell it; empty if they give none
---@field runs art.Run[]
---@field clips table<string, integer> by what its named clips are called, how many frames each has
---@field clip_count integer of those
---@field deeds table<string, true> those names by their known words alone, however inflected
---@field is_lifelike? boolean it has a clip that hardly anything but a character has
---@field is_trailing? boolean its name comes after its actions, where a manner may stand too
---@field namesakes integer how many owners have its name but for a number, itself among them
---@field has_scene? boolean the game has an object with its clips
---@field looks? art.Look[]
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
    if span.traits.being and not span.traits.action then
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

---What the path of one run says.
---@class art.Claim
---@field run art.Run
---@field name string of its owner
---@field clip? string
---@field is_scene? boolean
---@field is_trailing? boolean

---@return art.Claim
local function claim_of(run)
  local levels, clip = owners.divide(names.path(run))
  local is_scene = run.container and run.container.reel.is_scene
  if is_scene then
    levels, clip = names.telling_folders(run.folder), clip or names.key(run.label)
  elseif run.tagged and not clip then -- its file says whose it is
    levels = owners.divide(table.concat(names.telling_folders(run.folder), "/"))
  elseif not clip and run.label == "" and #levels > 1 and levels[#levels]:find "^%d+$" then
    table.remove(levels) -- "dog/0/" and "dog/1/" are the dog's clips
  end
  return { run = run, name = owners.name_of(levels), clip = clip, is_scene = is_scene }
end

local function key_of(claim)
  return names.letters(claim.name)
end

local function is_telling(span)
  return span.traits.action or span.traits.direction
end

---The same for "walking/pinkbat_run" and "walk/phantom_running", and for "dead" and "death".
---@param clip string
---@return string
function owners.deed_of(clip)
  local roots, seen = {}, {}
  for _, span in ipairs(vocabulary.spans(clip)) do
    local root = vocabulary.root(span)
    if (is_telling(span) or span.traits.initial) and not seen[root] then
      seen[root] = true
      table.insert(roots, root)
    end
  end
  table.sort(roots)
  return #roots > 0 and table.concat(roots, " ") or clip
end

---Its first action, if that may as well be someone's name: "fly", "duck", "block".
---@return base.Span?
local function noun_of(claim)
  local first = lists.filter(vocabulary.spans(names.path(claim.run)), is_telling)[1]
  local is_noun = first and (first.traits.being or first.traits.thing)
  return is_noun and not (claim.run.tagged or claim.is_scene) and first or nil
end

---Whether it is a clip that hardly anything but a character has.
local function is_lifelike(claim)
  local clip = claim.clip or ""
  local is_a_fight = vocabulary.says(clip, "once") and vocabulary.says(clip, "bent")
  local is_a_state = vocabulary.says(clip, "looping") or vocabulary.says(clip, "direction")
  return is_a_fight or is_a_state
end

local function is_surely_somebody(claim)
  return is_lifelike(claim) and not noun_of(claim)
end

---"fly_dead" beside "bee_dead" and "frog_dead" is a fly's. Beside "idle" it is somebody's flight.
---@param groups art.Claim[][] by owner
local function read_nouns(groups)
  for _, group in ipairs(groups) do
    local neighbours = lists.filter(groups, function(other)
      return other ~= group and names.after(other[1].name, group[1].name)
    end)
    local is_nobody = #neighbours >= CROWD and #lists.filter(group, is_surely_somebody) == 0
    for _, claim in ipairs(is_nobody and lists.filter(group, noun_of) or {}) do
      local path, noun = names.path(claim.run), assert(noun_of(claim))
      local rest, clip = owners.divide(names.trim(path:sub(noun.to + 1)))
      local levels = { claim.name, path:sub(noun.from, noun.to), unpack(rest) }
      claim.name, claim.clip = owners.name_of(levels), clip
    end
  end
end

---"Noble" of "Walk-Noble".
local function tail_of(claim)
  local label = claim.run.label
  local last = table.remove(lists.filter(vocabulary.spans(label), is_telling))
  local tail = last and not (claim.run.tagged or claim.is_scene) and who_in(label:sub(last.to + 1))
  return tail and tail:find "^%a%a" and tail or nil
end

---"Walk-Noble" and "Dead-Noble", beside "Walk-Tengu" and "Dead-Tengu", have their owners last.
---@param group art.Claim[] of one owner
local function read_tails(group)
  local tails = lists.filter(lists.group(group, tail_of), function(claims)
    return #lists.group(claims, function(claim)
      return owners.deed_of(claim.clip or "")
    end) > 1
  end)
  for _, claims in ipairs(#tails >= CROWD and tails or {}) do
    for _, claim in ipairs(claims) do
      claim.name, claim.is_trailing = owners.name_of { claim.name, tail_of(claim) }, true
    end
  end
end

---"MonsterD" beside "MonsterA" is one more monster, and does not face down.
---@param claims art.Claim[]
local function read_letters(claims)
  local lettered = {}
  for _, claim in ipairs(claims) do
    local spans = vocabulary.spans(claim.name)
    if #spans > 1 and spans[#spans].word == "a" then
      lettered[key_of(claim):sub(1, -2)] = true
    end
  end
  for _, claim in ipairs(claims) do
    local path = names.path(claim.run)
    local rest = lettered[key_of(claim)] and names.after(path, claim.name)
    local first = rest and vocabulary.spans(rest)[1]
    if first and first.word:find "^%a$" then
      local letter = #names.trim(path) - #rest + first.to
      claim.name = path:sub(1, letter):gsub("/", "_")
      claim.clip = select(2, owners.divide(names.trim(path:sub(letter + 1))))
    end
  end
end

---@param owner art.Owner
local function unnumbered(owner)
  return (owner.name:lower():gsub("%d+", ""))
end

---@param all art.Run[]
---@return art.Owner[] those with named clips first
function owners.of(all)
  local claims, found, by_key = lists.map(all, claim_of), {}, {}
  read_letters(claims)
  read_nouns(lists.group(claims, key_of))
  for _, group in ipairs(lists.group(claims, key_of)) do
    read_tails(group)
  end
  local function owner_of(claim)
    local key = key_of(claim)
    if not by_key[key] then
      by_key[key] = { name = claim.name, runs = {}, clips = {}, deeds = {}, clip_count = 0 }
      table.insert(found, by_key[key])
    end
    return by_key[key]
  end
  for _, claim in ipairs(claims) do
    if claim.clip then
      local owner = owner_of(claim)
      table.insert(owner.runs, claim.run)
      owner.clip_count = owner.clip_count + (owner.clips[claim.clip] and 0 or 1)
      owner.clips[claim.clip] = #claim.run.frames
      owner.deeds[owners.deed_of(claim.clip)] = true
      owner.is_lifelike = owner.is_lifelike or is_lifelike(claim)
      owner.has_scene, owner.is_trailing = owner.has_scene or claim.is_scene, claim.is_trailing
    end
  end
  local named = lists.append({}, found)
  for _, claim in ipairs(claims) do
    if not claim.clip then
      table.insert((owners.longest_in(claim.name, named) or owner_of(claim)).runs, claim.run)
    end
  end
  for _, namesakes in ipairs(lists.group(found, unnumbered)) do
    for _, owner in ipairs(namesakes) do
      owner.namesakes = #namesakes
    end
  end
  return found
end

return owners
