-- Whether two owners are two characters. They are if they have the same clips or look unlike, and
-- are one if they only differ in how things are done.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local reels = require "pipelines.art.reels"
local vocabulary = require "pipelines.base.vocabulary"

local kinship = {}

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

---A figure that is drawn from several sides has at least this many.
local FEWEST_VIEWS = 4

local function count_shared(owner, other)
  local count = 0
  for deed in pairs(owner.deeds) do
    count = count + (other.deeds[deed] and 1 or 0)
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

---@param owner art.Owner
---@return boolean
function kinship.has_named_clips(owner)
  return next(owner.clips) ~= nil
end

---@param owner art.Owner
---@return boolean
function kinship.is_a_still(owner)
  return #owner.runs == 1 and #owner.runs[1].frames == 1
end

---@param owner art.Owner
---@return boolean
function kinship.has_a_whole_file(owner)
  local first, second = owner.runs[1], owner.runs[2]
  local container = first.container
  local is_divided = second ~= nil and second.container == container
  return container ~= nil
    and (is_divided or container.kind == "grid" and reels.has_many_rows(container))
end

local function form_of(owner)
  local container = owner.runs[1].container
  return container and container.kind or "images"
end

---Two characters that are drawn alike come in one form, but a working file and its exports do not,
---nor do frames and the atlas that has their names.
local function is_export(owner, other)
  local alike = 0
  for clip, length in pairs(owner.clips) do
    alike = alike + (other.clips[clip] == length and 1 or 0)
  end
  local own, theirs = form_of(owner), form_of(other)
  local is_related = own == "source"
    or theirs == "source"
    or lists.set(lists.pluck(other.runs, "label"))[owner.runs[1].label]
  return own ~= theirs and is_related and alike >= EXPORTED_CLIPS
end

---A part or a picture of a character is none, whatever else lies beside it.
---@param owner art.Owner
---@return boolean
function kinship.is_no_one(owner)
  local is_picture = vocabulary.says(owner.name, "emblem") or vocabulary.says(owner.name, "advert")
  local is_scenery = vocabulary.says(owner.name, "scenery") and not owner.is_lifelike
  return is_picture or is_scenery or vocabulary.says(last_word_of(owner), "limb")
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

local function is_counted(owner, main)
  return owner.name:gsub("%d+", "") == main.name:gsub("%d+", "")
end

local function names_its_views(owner)
  return #lists.filter(owner.runs, function(run)
    return vocabulary.says(names.path(run), "direction")
  end) > 0
end

local function is_in_own_folder(owner)
  local folders = names.telling_folders(owner.runs[1].folder)
  return folders[1] ~= nil and names.after(owner.name, folders[1]) ~= nil
end

---Both have clips that are named for actions.
local function add_signs_of_casts(signs, owner, main, extends)
  local shared, counted = count_shared(owner, main), is_counted(owner, main)
  signs:add(shared > 0, shared > 1 and 0.8 or 0.6, "they have the same clips")
  signs:add(shared == 0, -0.6, "no clip is in both")
  signs:add(not extends, 0.3, "their names differ")
  local may_be_views = counted and owner.namesakes >= FEWEST_VIEWS and not names_its_views(owner)
  signs:add(may_be_views, -1.1, "their names differ in a number, as the views of one figure may")
  local is_a_letter = owner.name:find "^%a$" and not is_in_own_folder(owner)
  signs:add(is_a_letter, -0.7, "its name is one letter, as a kind of blow may be")
  signs:add(owner.is_trailing, -0.7, "its name comes last, as a way of doing things may")
  local is_someone = is_a_being(owner) and not counted
  signs:add(is_someone and (is_a_being(main) or extends), 0.3, "it is named as a character")
  signs:add(is_someone and is_a_being(main), 0.3, "so is the other")
  local is_kin = is_someone and not extends and last_word_of(owner) == last_word_of(main)
  signs:add(is_kin, 0.6, "they are named as two kinds of one thing")
end

---One or both name no action.
local function add_signs_of_strangers(signs, owner, main, extends)
  local main_is_named = kinship.has_named_clips(main)
  -- Where the other's clips all bear its name, one more would bear it too.
  local is_expected = main.is_lifelike and (extends or vocabulary.says(owner.name, "thing"))
  signs:add(true, is_expected and -1.4 or -0.45, "it may be one more clip")
  local is_someone = is_a_being(owner) and not is_counted(owner, main)
  signs:add(is_someone, 1, "it is named as a character")
  signs:add(is_someone and is_a_being(main) and not main_is_named, 0.4, "so is the other")
  local is_a_list = owner.name:find "%d$" and is_counted(owner, main) and is_in_own_folder(owner)
  signs:add(is_a_list, -0.5, "their folders differ in a number, as those of one figure's clips may")
  local is_whole = kinship.has_a_whole_file(owner)
  signs:add(is_whole, 0.7, "it has a file of many clips")
  signs:add(is_whole and kinship.has_a_whole_file(main), 1.3, "so has the other")
  signs:add(
    not main_is_named and has_layout_of(owner, main),
    1.2,
    "their sheets are laid out alike"
  )
end

---Files that bear no name may be anybody's, but "slime1.png" is not one more of their clips.
local function is_part_of_name(owner, main)
  if main.name == "" then
    return main.is_lifelike and (kinship.has_named_clips(owner) or not is_a_being(owner))
  end
  local is_longer = names.after(owner.name, main.name) or names.after(main.name, owner.name)
  return is_longer and not (is_counted(owner, main) and count_shared(owner, main) > 0)
end

---@return art.Signs signs that they are two characters
local function signs_of_names(owner, main, is_crowded)
  local signs, extends = decisions.signs(), is_part_of_name(owner, main)
  local are_named = kinship.has_named_clips(owner) and kinship.has_named_clips(main)
  if are_named then
    add_signs_of_casts(signs, owner, main, extends)
  else
    add_signs_of_strangers(signs, owner, main, extends)
  end
  local apart = not are_named and 1.5 or owner.is_lifelike and 1.2 or 0.3
  signs:add(is_crowded and not extends, apart, "it bears the name of none of the characters there")
  local is_complete = is_crowded and extends and main.name ~= "" and count_shared(owner, main) > 1
  signs:add(is_complete, 0.5, "it has clips of its own, as the characters there have")
  signs:add(extends, -0.8, "one name is a part of the other")
  local is_apart = owner.has_scene and main.has_scene
  signs:add(is_apart, 4, "it has a scene of its own")
  signs:add(is_export(owner, main), -3, "one has the other's clips, in another form")
  signs:add(kinship.is_no_one(owner), -3, "it is named as a part or a picture of a character")
  return signs
end

---The first frame of its idle, or else of its first clip: effects have least part in those. Then
---the last, since a clip may begin with a flash.
---@return art.Frame first, art.Frame last
local function samples_of(owner)
  local idle = lists.filter(owner.runs, function(run)
    return vocabulary.says(names.path(run), "idle")
  end)[1]
  local frames = (idle or owner.runs[1]).frames
  return frames[1], frames[#frames]
end

local function looks_of(owner)
  owner.looks = owner.looks
    or lists.map({ samples_of(owner) }, function(frame)
      return looks.of { frame }
    end)
  return owner.looks
end

local function add_signs_of_pixels(signs, owner, main)
  local own, theirs = looks_of(owner), looks_of(main)
  local overlap = math.max(looks.overlap(own[1], theirs[1]), looks.overlap(own[2], theirs[1]))
  local unlike = decisions.ramp(overlap, SAME_COLOURS, OTHER_COLOURS)
  local weight = unlike * (COLOURS_APART + COLOURS_TOGETHER) - COLOURS_TOGETHER
  signs:add(true, weight, weight > 0 and "their colours differ" or "they have the same colours")
  local sample, other_sample = samples_of(owner), samples_of(main)
  local size, other = looks.canvas(sample), looks.canvas(other_sample)
  local is_other_size = size.width ~= other.width and size.height ~= other.height
  signs:add(is_other_size and weight > 0, SIZE_APART, "their canvases differ")
  local least, most = math.min(own[1].area, theirs[1].area), math.max(own[1].area, theirs[1].area)
  local is_by_pixels = least > 0
    and not (kinship.has_named_clips(owner) or kinship.has_named_clips(main))
  local differs = is_by_pixels and decisions.ramp(most / least, SAME_BULK, OTHER_BULK)
  signs:add(differs, BULK_APART, "their figures differ in size")
  local distance = is_by_pixels and looks.distance(sample, other_sample)
  local is_other = distance and decisions.ramp(distance, SAME_SHAPE, OTHER_SHAPE)
  signs:add(is_other, SHAPES_APART, "their figures differ in shape")
end

---In a plan.
---@param owner art.Owner
---@param main art.Owner a character
---@param fallback string the name of one whose files give none
---@param is_crowded boolean whether the folder is known to hold several characters
---@return art.Decision whose value is true for two characters
function kinship.compare(owner, main, fallback, is_crowded)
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

return kinship
