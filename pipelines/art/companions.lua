-- Files that go with other art and are none themselves: maps for a shader, and backups. They are
-- known by their twins, and set apart before any sheet is cut.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local companions = {}

---A normal map has at least this share of pixels that are unit vectors.
local NORMALS_SHARE = 0.9

---An image with this share of its twin's colours is the figure drawn again.
local SAME_COLOURS = 0.7

---Files whose paths have the same telling words.
---@class art.Suspects
---@field mark string those words
---@field is_false? boolean they say that it holds directions, and it does not
---@field [integer] { file: rigmill.File, twin: rigmill.File?, bare: string }

---The maps of one file of art.
---@class art.Companion
---@field twin rigmill.File the file that they are laid out as
---@field files table<atlas.MapKind, rigmill.File>

---Of the words that mark a map, those of the kinds that go on pages, besides normals.
local KINDS = {
  e = "emission",
  emission = "emission",
  emissive = "emission",
  emit = "emission",
  glow = "emission",
  mask = "mask",
  masks = "mask",
}

local function is_number(span)
  return span.word:find "^%d" ~= nil
end

---Whether only numbers, or more words of the same trait, follow a word in its file or folder name.
local function is_last(spans, place, trait)
  for index = place + 1, #spans do
    if not (is_number(spans[index]) or spans[index].traits[trait]) then
      return false
    end
  end
  return true
end

local function is_map_word(spans, place)
  return spans[place].traits.map and (#spans[place].word > 2 or is_last(spans, place, "map"))
end

---"walk copy 2", "Copy of walk", "walk_old" and "old/", but not "old_woman".
local function is_backup_word(spans, place)
  local span, before = spans[place], spans[place - 1]
  if before and before.word == "copy" and (span.word == "of" or is_number(span)) then
    return true
  end
  local is_copy_of = span.word == "copy" and spans[place + 1] and spans[place + 1].word == "of"
  return is_copy_of or span.traits.backup and is_last(spans, place, "backup")
end

---Takes a path apart into the words that `is_mark` picks and the rest, less those that tell nothing.
---@return string mark, string bare, string whole the rest with those words too
local function split(path, is_mark)
  local marks, rest, whole = {}, {}, {}
  for name in path:gsub("%.meta$", ""):gsub("%.%w+$", ""):gmatch "[^/]+" do
    local spans = vocabulary.spans(name)
    for place, span in ipairs(spans) do
      if is_mark(spans, place) then
        table.insert(marks, span.word)
      elseif not span.traits.colours then
        table.insert(whole, span.word)
        if not span.traits.filler then
          table.insert(rest, span.word)
        end
      end
    end
  end
  return table.concat(marks, " "), table.concat(rest, " "), table.concat(whole, " ")
end

---@return art.Suspects[]
---@return table<string, rigmill.File> plain the files with no mark, by their words
local function suspects_among(files, source, is_mark)
  local groups, by_mark, plain = {}, {}, {}
  for _, file in ipairs(files) do
    local mark, bare = split(source:relative(file), is_mark)
    if mark == "" then
      local is_better = not plain[bare] or readers.is_image(file)
      plain[bare] = is_better and file or plain[bare]
    elseif not source.included[file.path] then
      if not by_mark[mark] then
        by_mark[mark] = { mark = mark }
        table.insert(groups, by_mark[mark])
      end
      table.insert(by_mark[mark], { file = file, bare = bare })
    end
  end
  for _, group in ipairs(groups) do
    for _, suspect in ipairs(group) do
      suspect.twin = plain[suspect.bare]
    end
  end
  return groups, plain
end

local function has_twin(suspect)
  return suspect.twin
end

local function frame_of(file)
  return { file = file.path, name = file.stem, source = file }
end

---"walk_w" shows that "walk_n" faces north, and "walk_d" that "walk_e" is a fifth frame.
local function has_lettered_sibling(suspect, plain)
  for bare in pairs(plain) do
    local name, number = bare:match "^(.*) %l%f[ %z]([ %d]*)$"
    if name and name .. number == suspect.bare then
      return true
    end
  end
  return false
end

local normals_under_paint = rm.step("art.normals", function(map, twin)
  local image, paint = rm.image.decode(map), rm.image.decode(twin)
  if image.width ~= paint.width or image.height ~= paint.height then
    return 0
  end
  return rm.likeness.colours({ { image = rm.maps.fit(image, paint), left = 0, top = 0 } }).normals
end, "Finds how much of a map is directions, where its twin has paint.")

---Some programs save a normal map on black.
---@param twin? rigmill.File
local function holds_directions(file, twin)
  if looks.of({ frame_of(file) }).normals >= NORMALS_SHARE then
    return true
  end
  return twin
    and readers.is_image(twin)
    and rm.get(normals_under_paint(file, twin)) >= NORMALS_SHARE
end

local function add_signs_of_pixels(signs, group, sample)
  local own = frame_of(sample.file)
  local twin = sample.twin ~= nil and readers.is_image(sample.twin) and frame_of(sample.twin)
  if twin then
    local size, twin_size = looks.canvas(own), looks.canvas(twin)
    local is_same_shape = size.width * twin_size.height == size.height * twin_size.width
    signs:add(is_same_shape, 0.2, "it has that image's shape")
    signs:add(not is_same_shape, -1, "its shape is its own")
  end
  -- Skin and sky blue are unit vectors too, so the twin's colours are asked first.
  local is_redrawn = twin and looks.overlap(looks.of { own }, looks.of { twin }) >= SAME_COLOURS
  signs:add(is_redrawn, -1.2, "it has the figure's own colours")
  if vocabulary.says(group.mark, "normals") then
    local is_normals = not is_redrawn and holds_directions(sample.file, sample.twin)
    group.is_false = not is_normals
    signs:add(is_normals, 1.5, "its colours are directions")
    signs:add(not is_normals, -0.3, "its colours are no directions")
  end
end

---One file speaks for all that have the same mark.
---@param group art.Suspects
---@param decide fun(signs: art.Signs, sample: rigmill.File, files: rigmill.File[], source: any): boolean
---@return rigmill.File[] maps
local function maps_in(group, plain, source, decide)
  local twinned = lists.filter(group, has_twin)
  local is_letter = #group.mark == 1
  if #twinned == 0 and (is_letter or not vocabulary.says(group.mark, "normals")) then
    return {}
  end
  local suspects = #twinned > 0 and twinned or group
  local sample = lists.filter(suspects, function(suspect)
    return readers.is_image(suspect.file)
  end)[1] or suspects[1]
  local signs = decisions.signs()
  signs:add(sample.twin, 0.6, ('it is named as other art is, with "%s"'):format(group.mark))
  signs:add(not sample.twin, -0.4, "no image has the rest of its name")
  local is_lettered = is_letter and has_lettered_sibling(sample, plain)
  signs:add(is_lettered, -2.7, "other letters follow the same name")
  if readers.is_image(sample.file) then
    add_signs_of_pixels(signs, group, sample)
  end
  local files = lists.pluck(suspects, "file")
  return decide(signs, sample.file, files, source) and files or {}
end

---@param source art.Source
local function decide_openly(signs, sample, files, source)
  return decisions.make(
    { question = "role", subject = source:relative(sample), file = sample },
    decisions.either(
      signs,
      { label = "a map for a shader", option = source:naming("exclude", files) },
      { label = "frames", option = source:naming("include", files) }
    )
  ).value
end

---For files that would be no frames either way.
local function decide_silently(signs)
  return decisions.weigh(signs) > 0
end

---A backup may be longer than the clip that replaced it, so one twin speaks for its folder.
---@param group art.Suspects
---@return rigmill.File[] backups
local function backups_in(group)
  local twinned_folders = {}
  for _, suspect in ipairs(lists.filter(group, has_twin)) do
    twinned_folders[suspect.file.folder] = true
  end
  local is_sure = vocabulary.says(group.mark, "discarded")
  local backups = lists.filter(group, function(suspect)
    return is_sure or twinned_folders[suspect.file.folder]
  end)
  return lists.pluck(backups, "file")
end

---"walk_2 (1).png" beside "walk_2.png", unless a "(2)" shows that the brackets count frames.
local function second_downloads(files, source)
  local paths = lists.set(lists.pluck(files, "path"))
  return lists.filter(files, function(file)
    local stem, extension = file.path:match "^(.*%d[xX]?) ?%(1%)(%.%w+)$"
    local is_counted = stem and paths[(file.path:gsub("%(1%)(%.%w+)$", "(2)%1"))]
    return stem and paths[stem .. extension] and not is_counted and not source.included[file.path]
  end)
end

---@return atlas.MapKind?
local function kind_of(mark)
  if vocabulary.says(mark, "normals") then
    return "normal"
  end
  for word in mark:gmatch "%S+" do
    if KINDS[word] then
      return KINDS[word]
    end
  end
end

---@return table<string, rigmill.File[]> by their telling words, and also by all of their words
local function art_by_words(files, source)
  local found = {}
  for _, file in ipairs(files) do
    local mark, bare, whole = split(source:relative(file), is_map_word)
    for _, key in ipairs(mark == "" and { bare, "=" .. whole } or {}) do
      found[key] = lists.append(found[key] or {}, { file })
    end
  end
  return found
end

---A map goes with each file of its name, such as walk.aseprite and its export, walk.png.
---@param found table<string, art.Companion> grows
---@return boolean is_used
local function pair(found, map, kind, twins)
  local is_used = false
  local layout = readers.is_image(map) and lists.filter(twins, readers.is_image)[1]
  for _, twin in ipairs(twins) do
    local companion = found[twin.path] or { twin = layout or twin, files = {} }
    local is_alike = layout or twin.extension == map.extension
    if is_alike and readers.is_image(companion.twin) == readers.is_image(map) then
      is_used = is_used or not companion.files[kind]
      found[twin.path], companion.files[kind] = companion, companion.files[kind] or map
    end
  end
  return is_used
end

---@return table<string, art.Companion> by the path of the art
---@return rigmill.File[] maps all of them
---@return table<string, true> used by path
local function find_maps(files, source, decide)
  local found, all, used = {}, {}, {}
  local groups, plain = suspects_among(files, source, is_map_word)
  local art = groups[1] and art_by_words(files, source)
  for _, group in ipairs(next(plain) and groups or {}) do
    local kind = kind_of(group.mark)
    local members = (kind or decide == decide_openly) and maps_in(group, plain, source, decide)
      or {}
    lists.append(all, members)
    for _, map in ipairs(kind and not group.is_false and members or {}) do
      local _, bare, whole = split(source:relative(map), is_map_word)
      used[map.path] = pair(found, map, kind, art["=" .. whole] or art[bare] or {}) or nil
    end
  end
  return found, all, used
end

local function relative(_, file)
  return file.path
end

---In a plan: the maps among some files, with nothing said of the rest.
---@param files rigmill.File[]
---@param is_art table<string, true> by path, files that are no maps whatever their names
---@return table<string, art.Companion> by the path of the art
function companions.among(files, is_art)
  files = lists.filter(files, readers.is_image)
  return (find_maps(files, { relative = relative, included = is_art }, decide_silently))
end

---The maps of a picture that is a whole file.
---@param companion art.Companion
---@return atlas.MapSources
function companions.whole_files(companion)
  local sources = {}
  for kind, file in pairs(companion.files) do
    sources[kind] = { file = file }
  end
  return sources
end

local function without_palettes(files, option)
  local is_palette = {}
  for _, given in pairs(option or {}) do
    if type(given) == "string" then
      is_palette[rm.file(given).path] = true
    end
  end
  return lists.filter(files, function(file)
    return not is_palette[file.path]
  end)
end

---@param files rigmill.File[] of known formats
---@param source art.Source
---@param options table
---@return rigmill.File[] art
---@return table<string, art.Companion> maps by the path of the art
function companions.separate(files, source, options)
  files = without_palettes(files, options.palettes)
  local backups = second_downloads(files, source)
  local groups, plain = suspects_among(files, source, is_backup_word)
  for _, group in ipairs(next(plain) and groups or {}) do
    lists.append(backups, backups_in(group))
  end
  files = source:without(files, backups, "taken to be a backup")
  if source.is_one_file then
    local beside = options.maps and rm.glob(rm.escape(source.root) .. "*") or {}
    return files, companions.among(beside, source.included)
  end
  local found, all, used = find_maps(files, source, decide_openly)
  if not options.maps then
    found, used = {}, {}
  end
  local function is_unused(file) -- Unity's NAME.png.meta goes with its image
    return not used[(file.path:gsub("%.meta$", ""))]
  end
  files = lists.filter(files, is_unused)
  return source:without(files, lists.filter(all, is_unused), "taken to be a map for a shader"),
    found
end

return companions
