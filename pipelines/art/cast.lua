-- Which characters a folder holds. Each run's path names an owner; two owners are two characters
-- if they have the same clips or look unlike, and one if they only differ in how things are done.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local reels = require "pipelines.art.reels"
local runs = require "pipelines.art.runs"
local vocabulary = require "pipelines.base.vocabulary"

local cast = {}

---The shares of colour in common at which two owners surely look unlike, and surely alike.
local OTHER_COLOURS, SAME_COLOURS = 0.3, 0.8

---The most that pixels can say for two characters, and for one.
local COLOURS_APART, SIZE_APART, COLOURS_TOGETHER = 0.8, 0.3, 0.6

---How many times the pixels of the other a figure has: the most among one character's first poses,
---and what marks another. That counts for this much where no action is named.
local SAME_BULK, OTHER_BULK, BULK_APART = 1.5, 2.2, 1.4

---How far apart the first drawings of one character's clips mostly are, and those of two characters.
local SAME_SHAPE, OTHER_SHAPE, SHAPES_APART = 0.3, 0.5, 1

---This many clips of the same names and lengths are no coincidence.
local EXPORTED_CLIPS = 3

---Nor are two sheets of this many frames, or more.
local LONG_LAYOUT = 12

local function count_shared(owner, other)
  local count = 0
  for clip in pairs(owner.clips) do
    count = count + (other.clips[clip] and 1 or 0)
  end
  return count
end

local function last_word_of(owner)
  owner.last_word = owner.last_word or table.remove(vocabulary.words(owner.name)) or ""
  return owner.last_word
end

local function is_a_being(owner)
  return vocabulary.says(last_word_of(owner), "being")
end

local function has_named_clips(owner)
  return next(owner.clips) ~= nil
end

local function is_a_still(owner)
  return #owner.runs == 1 and #owner.runs[1].frames == 1
end

local function has_a_whole_file(owner)
  local first, second = owner.runs[1], owner.runs[2]
  local container = first.container
  local is_divided = second ~= nil and second.container == container
  return container ~= nil
    and (is_divided or container.kind == "grid" and reels.has_many_rows(container))
end

local function is_working(owner)
  local container = owner.runs[1].container
  return container ~= nil and container.kind == "source"
end

---Two characters that are drawn alike come in one form, but a working file and its exports do not.
local function is_export(owner, other)
  local alike = 0
  for clip, length in pairs(owner.clips) do
    alike = alike + (other.clips[clip] == length and 1 or 0)
  end
  return is_working(owner) ~= is_working(other) and alike >= EXPORTED_CLIPS
end

---A part or a picture of a character is none, whatever else lies beside it.
local function is_no_one(owner)
  local is_picture = vocabulary.says(owner.name, "emblem") or vocabulary.says(owner.name, "advert")
  return is_picture or vocabulary.says(last_word_of(owner), "limb")
end

---Skins of one figure are laid out alike.
local function has_layout_of(owner, other)
  local frames, theirs = owner.runs[1].frames, other.runs[1].frames
  local is_sheet = owner.runs[1].container and other.runs[1].container
  return is_sheet
    and #frames == #theirs
    and #frames >= LONG_LAYOUT
    and frames[1].width == theirs[1].width
end

---@return art.Signs signs that they are two characters
local function signs_of_names(owner, main, is_crowded)
  local signs, shared = decisions.signs(), count_shared(owner, main)
  local is_named, main_is_named = has_named_clips(owner), has_named_clips(main)
  local extends = names.after(owner.name, main.name) or names.after(main.name, owner.name)
  if is_named and main_is_named then
    signs:add(shared > 0, shared > 1 and 0.8 or 0.6, "they have the same clips")
    signs:add(shared == 0, -0.6, "no clip is in both")
    signs:add(not extends, 0.3, "their names differ")
    signs:add(is_crowded and not extends, 0.3, "it bears the name of none of the characters there")
    local is_counted = owner.name:gsub("%d+", "") == main.name:gsub("%d+", "")
    signs:add(is_counted, -1.1, "their names differ in a number, as the views of one figure may")
    local is_someone = is_a_being(owner) and not is_counted
    signs:add(is_someone and (is_a_being(main) or extends), 0.3, "it is named as a character")
    signs:add(is_someone and is_a_being(main), 0.3, "so is the other")
    local is_kin = is_someone and not extends and last_word_of(owner) == last_word_of(main)
    signs:add(is_kin, 0.6, "they are named as two kinds of one thing")
  else
    -- Where the other's clips all bear its name, one more would bear it too.
    local is_effect = vocabulary.says(owner.name, "thing")
    local is_expected = main_is_named and (extends or is_effect)
    signs:add(true, is_expected and -1.4 or -0.45, "it may be one more clip")
    signs:add(is_crowded and not extends, 1.5, "it bears the name of none of the characters there")
    signs:add(is_a_being(owner), 1, "it is named as a character")
    signs:add(is_a_being(owner) and is_a_being(main) and not main_is_named, 0.4, "so is the other")
    signs:add(has_a_whole_file(owner), 0.7, "it has a file of many clips")
    signs:add(has_a_whole_file(owner) and has_a_whole_file(main), 1.3, "so has the other")
    signs:add(
      not main_is_named and has_layout_of(owner, main),
      1.2,
      "their sheets are laid out alike"
    )
  end
  signs:add(extends, -0.8, "one name is a part of the other")
  local is_apart = owner.has_scene and main.has_scene
  signs:add(is_apart, 4, "it has a scene of its own")
  signs:add(is_export(owner, main), -3, "one is a working file, and the other has its clips")
  signs:add(is_no_one(owner), -3, "it is named as a part or a picture of a character")
  return signs
end

---Its first idle frame, or else its first: effects have least part in those.
local function sample_of(owner)
  for _, run in ipairs(owner.runs) do
    if vocabulary.says(runs.path(run), "idle") then
      return run.frames[1]
    end
  end
  return owner.runs[1].frames[1]
end

local function add_signs_of_pixels(signs, owner, main)
  owner.look = owner.look or looks.of { sample_of(owner) }
  main.look = main.look or looks.of { sample_of(main) }
  local unlike = decisions.ramp(looks.overlap(owner.look, main.look), SAME_COLOURS, OTHER_COLOURS)
  local weight = unlike * (COLOURS_APART + COLOURS_TOGETHER) - COLOURS_TOGETHER
  signs:add(true, weight, weight > 0 and "their colours differ" or "they have the same colours")
  local size, other = looks.canvas(sample_of(owner)), looks.canvas(sample_of(main))
  local is_other_size = size.width ~= other.width and size.height ~= other.height
  signs:add(is_other_size and weight > 0, SIZE_APART, "their canvases differ")
  local least, most =
    math.min(owner.look.area, main.look.area), math.max(owner.look.area, main.look.area)
  local is_by_pixels = least > 0 and not (has_named_clips(owner) or has_named_clips(main))
  local differs = is_by_pixels and decisions.ramp(most / least, SAME_BULK, OTHER_BULK)
  signs:add(differs, BULK_APART, "their figures differ in size")
  local distance = is_by_pixels and looks.distance(sample_of(owner), sample_of(main))
  local is_other = distance and decisions.ramp(distance, SAME_SHAPE, OTHER_SHAPE)
  signs:add(is_other, SHAPES_APART, "their figures differ in shape")
end

---@param is_crowded boolean whether the folder is known to hold several characters
---@return art.Decision whose value is true for two characters
local function compare(owner, main, fallback, is_crowded)
  local signs = signs_of_names(owner, main, is_crowded)
  local is_the_folder = main.name == "" and names.letters(owner.name) == names.letters(fallback)
  signs:add(is_the_folder, -1, "it has the folder's name")
  local score = decisions.weigh(signs)
  local is_open = score < COLOURS_TOGETHER + decisions.CLOSE
    and score > -(COLOURS_APART + SIZE_APART + decisions.CLOSE)
  if is_open then
    add_signs_of_pixels(signs, owner, main)
  end
  local own = owner.name ~= "" and owner.name or fallback
  local other = main.name ~= "" and main.name or fallback
  return decisions.choose(
    { question = "characters", subject = own, file = owner.runs[1].frames[1].file },
    decisions.either(
      signs,
      { label = "a character of its own", option = ('characters="%s,%s"'):format(other, own) },
      { label = "more clips of " .. other, option = "characters=false" }
    )
  )
end

local function lead_for_two(decision)
  return decision.chosen.value and decision.margin or -decision.margin
end

---An effect that lies among the folders of several characters is none of theirs.
local function is_shared(owner, characters)
  local run = owner.runs[1]
  local is_a_picture = is_a_still(owner)
    or has_a_whole_file(owner)
    or vocabulary.says(run.label, "copy")
  local housed = lists.filter(characters, function(character)
    return character.runs[1].folder ~= ""
  end)
  local is_preview = run.container and run.container.kind == "animation"
  return run.folder == "" and #housed > 1 and not (is_a_picture or is_preview)
end

---@return art.Owner? character the one that it is most like, if it is no character of its own
local function home_of(owner, characters, fallback)
  if (is_a_still(owner) or is_no_one(owner)) and not has_named_clips(owner) then
    return characters[1] -- one picture is no character either
  end
  local nearest, home
  local is_crowded = #lists.filter(characters, has_named_clips) > 1
  local is_common = is_shared(owner, characters)
  local candidates = lists.filter(characters, function(character)
    return character.runs[1].folder == "" or not is_common
  end)
  for _, character in ipairs(candidates) do
    local decision = compare(owner, character, fallback, is_crowded)
    if not nearest or lead_for_two(decision) < lead_for_two(nearest) then
      nearest, home = decision, character
    end
  end
  if nearest and (nearest.chosen.value or owner.look) then -- else it was no question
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
    return count_shared(owner, owner) + ((is_a_still(owner) or is_no_one(owner)) and 0 or 0.5)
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
  return #characters > 1 and parts_of(all, character_of) or { { runs = all } }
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
    local path = runs.path(run)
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
