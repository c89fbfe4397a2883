-- Tells a clip from a picture that only lies among the clips: an icon, a portrait, a prop, a still
-- of the character, or one sheet that repeats all the strips.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local repeats = require "pipelines.art.repeats"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local props = {}

---A pose is within this factor of some frame, in both width and height.
local SIZE_FACTOR = 2

---The share of colour in common below which it is something else.
local OTHER_COLOURS = 0.25

---Below this it is something else, if its size or its solid canvas says so too.
local FOREIGN_COLOURS = 0.4

---And below this, whatever its name says.
local NO_COLOURS = 0.1

---Drawings that are less far apart than this show one pose.
local SAME_POSE = 0.06

---Names settle a question when their signs add up to this, so no pixel is read.
local SETTLED = 1.5

---The runs of one file, or one sequence of images.
---@class art.Item
---@field runs art.Run[]
---@field frames art.Frame[]
---@field label string of the file
---@field path string its telling folders, and that label
---@field is_named boolean whether it, or a clip in it, says an action or a direction

---What the clips of a folder have in common.
---@class art.Company
---@field items art.Item[] those that are clips beyond doubt
---@field runs art.Run[] theirs
---@field poses art.Run[] those of them that show the figure's size, which one picture may not
---@field lead? string the character's name, if all of theirs begin with it
---@field is_listed? boolean whether the game's own data gives any of them
---@field idle? art.Frame the first frame of its plainest idle

---@return art.Item[]
local function items_of(all, source)
  local items, by_container = {}, {}
  for _, run in ipairs(all) do
    local container, item = run.container, by_container[run.container]
    if not item then
      local file = container and { folder = source:folder_of(container.file) } or run
      local label = container and container.file.stem or run.label
      item = { runs = {}, frames = {}, label = label }
      item.path = names.path { folder = file.folder, label = label }
      by_container[container or run] = item
      table.insert(items, item)
    end
    table.insert(item.runs, run)
    lists.append(item.frames, run.frames)
    local said = container and container.kind == "grid" and item.path or names.path(run)
    item.is_named = item.is_named or vocabulary.names_a_clip(said)
  end
  return items
end

local function is_still(item)
  local run = item.runs[1]
  return #item.frames == 1 and not run.tagged
end

---"Limbs/head_hurt.png" is a part for a rig, though it names an action. So are "BossLeg1.png",
---"Left Arm.png" and "Parts/Face 01.png".
local function is_a_limb(item)
  if item.is_named and not is_still(item) then
    return false
  end
  for name in item.path:gmatch "[^/]+" do
    local last = {}
    for _, span in ipairs(vocabulary.spans(name)) do
      if span.traits.action and not span.traits.direction then
        return last.limb == true
      elseif not (span.traits.direction or span.traits.initial or span.word:find "^%d") then
        last = span.traits
      end
    end
    if last.limb then
      return true
    end
  end
  return false
end

local function is_scenery(item)
  return vocabulary.says(item.path, "scenery") and not vocabulary.says_a_deed(item.path)
end

local function is_an_advert(item)
  return vocabulary.says(item.label, "advert") and not (item.is_named or item.runs[1].numbered)
end

local function shared_lead(items)
  local shared
  for _, item in ipairs(items) do
    local lead = names.lead(item.label)
    if lead and shared and names.letters(lead) ~= names.letters(shared) then
      return nil
    end
    shared = shared or lead
  end
  return shared ~= "" and shared or nil
end

---@return art.Company
local function company_of(items)
  local sure = lists.filter(items, function(item)
    local is_sequence = item.runs[1].numbered and #item.frames > 1 or not is_still(item)
    local is_other = vocabulary.says(item.path, "emblem") or is_a_limb(item) or is_an_advert(item)
    return (item.is_named or is_sequence) and not (is_other or is_scenery(item))
  end)
  local company = { items = sure, runs = {}, lead = shared_lead(sure) }
  for _, item in ipairs(sure) do
    for _, run in ipairs(item.runs) do
      local path = names.path(run)
      table.insert(company.runs, run)
      company.is_listed = company.is_listed or run.container and run.container.reel.is_listed
      if vocabulary.says(path, "idle") and not (company.idle and vocabulary.says(path, "bent")) then
        company.idle = run.frames[1]
      end
    end
  end
  company.poses = lists.filter(company.runs, function(run)
    return #run.frames > 1 or vocabulary.says(names.path(run), "idle")
  end)
  company.poses = company.poses[1] and company.poses or company.runs
  return company
end

local function is_near(length, other, factor)
  return length <= other * factor and other <= length * factor
end

---@param others art.Run[]
local function is_sized_like(run, others, factor)
  local size = run.size or looks.canvas(run.frames[1])
  for _, other_run in ipairs(others) do
    local other = other_run.size or looks.canvas(other_run.frames[1])
    if is_near(size.width, other.width, factor) and is_near(size.height, other.height, factor) then
      return true
    end
  end
  return false
end

local function figure_of(company)
  return company.idle or company.poses[1].frames[1]
end

local function overlap_with(frame, company)
  return looks.overlap(looks.of { frame }, looks.of { figure_of(company) })
end

---Tiles, backdrops and photographs are solid all over, where the character is cut out.
local function add_sign_of_scenery(signs, frame, company)
  local is_solid = looks.fills_its_canvas(frame)
    and not looks.fills_its_canvas(figure_of(company))
    and overlap_with(frame, company) < FOREIGN_COLOURS
  signs:add(is_solid, 3, "it fills its canvas, as scenery does")
end

---Whether a label has no word but the character's name, or such as "base" and "0".
---@param may_act? boolean whether it may also say what the character does
local function is_only_the_character(label, company, folder, may_act)
  local own = lists.set(vocabulary.words((company.lead or "") .. " " .. folder))
  for _, span in ipairs(vocabulary.spans(label)) do
    local traits = span.traits
    local says_nothing = traits.being or traits.filler or traits.plain or span.word:find "^%d"
    local acts = may_act and (traits.action or traits.direction or traits.manner)
    if not (own[span.word] or says_nothing or acts) then
      return false
    end
  end
  return true
end

---"back.png" may be a backdrop, and "hero_is_dead.png" a caption.
---@return art.Signs? signs that it is no clip, unless it has a pose's size
local function signs_of_named_still(item, company, folder)
  local is_a_deed = vocabulary.says_a_deed(item.path)
    and is_only_the_character(item.label, company, folder, true)
  if is_a_deed and item.runs[1].numbered then
    return nil
  end
  local is_near_size = is_sized_like(item.runs[1], company.poses, SIZE_FACTOR)
  -- A figure that is hit may flash in any colour, and a dead one may be a grave.
  local may_change = vocabulary.says(item.path, "once") and vocabulary.says(item.path, "bent")
  if is_near_size and may_change or is_sized_like(item.runs[1], company.poses, 1) then
    return nil
  end
  local signs, overlap = decisions.signs(), overlap_with(item.frames[1], company)
  signs:add(true, -1.5, "it is named as a clip")
  signs:add(is_a_deed, -0.6, "its name is an action's, and no more")
  signs:add(not is_near_size, 1, "no frame is near its size")
  if not (is_a_deed and may_change) then
    signs:add(overlap < FOREIGN_COLOURS, 1, "its colours are not the character's")
    signs:add(overlap < NO_COLOURS, 0.8, "its colours are not the character's")
  end
  add_sign_of_scenery(signs, item.frames[1], company)
  return signs
end

---@return art.Signs signs that it is no clip
local function signs_of_still(item, company, folder)
  local signs, label, frame = decisions.signs(), item.label, item.frames[1]
  local own_folder = vocabulary.is_filler(label) and names.telling_folders(item.runs[1].folder)
    or {}
  label = own_folder[#own_folder] or label
  signs:add(#own_folder > 0 and item.runs[1].numbered, -1.5, "it is the one frame in its folder")
  local is_the_character = is_only_the_character(label, company, folder)
  local has_lead = company.lead and names.after(label, company.lead)
  signs:add(vocabulary.says(label, "copy"), 2.5, "it is named as a picture of other art")
  signs:add(is_the_character and company.idle, 2.5, "it has only the character's name")
  signs:add(has_lead and not is_the_character, -0.7, "it is named as the clips are")
  signs:add(company.is_listed, 1.5, "the game's own clips do not play it")
  local own_words = has_lead or label
  signs:add(vocabulary.says(own_words, "thing"), 2.5, "it is named as a thing")
  local is_outsider = company.lead and not has_lead and not is_the_character
  signs:add(is_outsider, 1.5, "it is not named as the clips are")
  signs:add(item.runs[1].numbered and not is_the_character, -0.7, "it has a frame's number")
  if math.abs((decisions.weigh(signs))) >= SETTLED then
    return signs
  end
  add_sign_of_scenery(signs, frame, company)
  if not is_sized_like(item.runs[1], company.poses, SIZE_FACTOR) then
    signs:add(not item.runs[1].numbered, 1.5, "no frame is near its size")
    return signs
  end
  local is_same_size = is_sized_like(item.runs[1], company.runs, 1)
  local overlap = overlap_with(frame, company)
  signs:add(is_same_size, -1.3, "it has the frames' size")
  signs:add(not is_same_size, -0.5, "it is near the frames' size")
  signs:add(overlap < OTHER_COLOURS, 1, "its colours are not the character's")
  local is_the_idle = company.idle and looks.distance(frame, company.idle) < SAME_POSE
  signs:add(is_the_idle, 2.3, "it shows the idle's pose")
  return signs
end

---@return art.Signs? signs that it is no clip; none if that is no question
local function signs_of(item, company, folder)
  if #company.items == 0 then
    return nil
  end
  local signs = decisions.signs()
  signs:add(vocabulary.says(item.path, "emblem"), 2.5, "it is named as an icon or a portrait is")
  signs:add(is_scenery(item), 2.5, "it is named as a part of a level or a menu")
  signs:add(
    is_still(item)
      and vocabulary.says(item.label, "trial")
      and not vocabulary.says_a_deed(item.label),
    2.5,
    "it is named as a trial"
  )
  local is_limb, is_advert = is_a_limb(item), is_an_advert(item)
  -- A character may lose its head or take cover, but then in frames of the usual size.
  local is_odd = (is_limb or is_advert) and not is_sized_like(item.runs[1], company.runs, 1)
  signs:add(is_limb and (is_odd or is_still(item)), 2.5, "it is named as a part of a body")
  signs:add(is_advert and is_odd, 2.5, "it is named as a picture of the art")
  if #signs == 0 and is_still(item) then
    signs:add(repeats.is_cut_from_a_file(item, company), 2.5, "it is a frame of another file")
  end
  if #signs > 0 then
    return signs
  elseif item.is_named then
    return is_still(item) and signs_of_named_still(item, company, folder) or nil
  elseif is_still(item) then
    return signs_of_still(item, company, folder)
  end
  return item.runs[1].container and repeats.signs(item, company) or nil
end

---@param signs? art.Signs
local function is_prop(item, signs, source)
  if not signs then
    return false
  end
  local files, path = {}, source:relative(rm.file(item.frames[1].file))
  for index, frame in ipairs(item.runs[1].container and { item.frames[1] } or item.frames) do
    files[index] = rm.file(frame.file)
  end
  local chosen = decisions.make(
    { question = "role", subject = path, file = item.frames[1].file },
    decisions.either(
      signs,
      { label = "a picture among the clips", option = source:naming("exclude", files) },
      { label = "a clip", option = source:naming("include", files) }
    )
  )
  if chosen.value then
    source:set_aside_all(files, chosen.evidence[1])
  end
  return chosen.value
end

---"walk.png" is the first frame of "walk (2).png" if it has that size. Otherwise, or beside the
---folder "walk", it is a picture of the clip.
---@return art.Run[] all without such stills
local function without_namesakes(all, source)
  local function key_of(run)
    return names.key(names.trim(run.folder .. "/" .. run.label))
  end
  local sequences = {}
  for _, run in ipairs(all) do
    sequences[key_of(run)] = run.numbered and not run.container and run or sequences[key_of(run)]
  end
  return lists.filter(all, function(run)
    local frame, namesake = run.frames[1], sequences[key_of(run)]
    if not namesake or run.numbered or run.container or source.included[frame.file] then
      return true
    elseif run.folder == namesake.folder and is_sized_like(run, { namesake }, 1) then
      table.insert(namesake.frames, 1, frame)
    else
      source:set_aside(rm.file(frame.file), "it is a picture of the numbered frames of its name")
    end
    return false
  end)
end

---@param weigh fun(item: art.Item, company: art.Company, folder: string): art.Signs?
local function without(all, source, is_asked_for, weigh)
  local items, unwanted = items_of(all, source), {}
  local company = company_of(items)
  for _, item in ipairs(items) do
    local is_wanted = source.included[item.frames[1].file] or is_asked_for(item.runs[1])
    local signs = not is_wanted and weigh(item, company, source:name()) or nil
    for _, run in ipairs(is_prop(item, signs, source) and item.runs or {}) do
      unwanted[run] = true
    end
  end
  return lists.filter(all, function(run)
    return not unwanted[run]
  end)
end

---Leaves out what is no clip of one character.
---@param all art.Run[]
---@param source art.Source
---@param is_asked_for fun(run: art.Run): boolean whether an option names it
---@return art.Run[] kept
function props.remove(all, source, is_asked_for)
  return without(without_namesakes(all, source), source, is_asked_for, signs_of)
end

---Leaves out a sheet that repeats the strips, while those of all the characters are together.
---@param all art.Run[]
---@param source art.Source
---@param is_asked_for fun(run: art.Run): boolean
---@return art.Run[] kept
function props.remove_combined(all, source, is_asked_for)
  return without(all, source, is_asked_for, repeats.exact_signs)
end

return props
