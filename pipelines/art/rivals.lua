-- A folder often holds the same art twice: a working file and its export, or frames and a preview.
-- This keeps the form that is nearest the artist, and says so.
local grids = require "pipelines.art.grids"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local readers = require "pipelines.art.readers"
local reels = require "pipelines.art.reels"
local rm = require "rigmill"
local vocabulary = require "pipelines.base.vocabulary"

local rivals = {}

---@type table<art.Kind, integer>
local RANKS = { source = 1, images = 2, atlas = 3, grid = 4, animation = 5 }

---GIFs that hold this share of a sheet's frames are all of the character, not a taste of it.
local WHOLE_SHARE = 0.8

---Other art that has less than this share of a sheet's frames is an effect beside it, not its source.
local LEAST_SHARE = 0.25

---A sheet that has less than this share of a frame's colours shows someone else.
local SAME_COLOURS = 0.4

local SAME_DRAWING = looks.SAME_DRAWING

---Drawings that are no further apart than this show one pose, as two exports do that differ by a pixel in size.
local SAME_POSE = 0.15

---A GIF that is more than this many times as tall as the frames is an enlarged preview.
local CANVAS_FACTOR = 1.5

---One note for each file that was preferred to others.
local function say(source, winners, losers)
  for _, path in ipairs(winners) do
    local file = rm.file(path)
    local pattern = source:relative(file)
    if readers.kind_of(file) == "atlas" then
      pattern = pattern:gsub("%w+$", "*") -- its sheet too
    end
    local others = lists.map(losers[path], function(loser)
      return source:relative(rm.file(loser))
    end)
    rm.finding {
      severity = "note",
      code = "ignored",
      file = path,
      message = ("used instead of %s, taken to be the same art"):format(lists.some_of(others)),
      settle = {
        { option = ('exclude="%s"'):format(pattern), lead = "to use the other instead" },
        { option = source:naming("include", losers[path]), lead = "to use both" },
      },
    }
  end
end

---Keeps the items for which `better` names no path.
local function sift(items, source, path_of, better)
  local kept, winners, losers, seen = {}, {}, {}, {}
  for _, item in ipairs(items) do
    local path = path_of(item)
    local winner = not source.included[path] and better(item)
    if not winner then
      kept[#kept + 1] = item
    elseif not seen[path] then
      if not losers[winner] then
        table.insert(winners, winner)
      end
      seen[path], losers[winner] = true, losers[winner] or {}
      table.insert(losers[winner], path)
    end
  end
  say(source, winners, losers)
  return kept
end

local function stem_key(file)
  return names.key(names.trim((grids.parse_name(file.stem))))
end

---"hero.png", "hero-Sheet.png", "hero3.png" and "hero_walk_0.png" are exports of "hero.aseprite".
local function is_export_of(file, original)
  local stem, key = stem_key(file), stem_key(original)
  local rest = stem:sub(1, #key) == key and stem:sub(#key + 1)
  if not rest or rest:find "^[^_%d@]" then
    return false
  end
  return vocabulary.is_filler((names.parse(rest))) or not vocabulary.says(original.stem, "action")
end

---A working file with no clips of its own says less than exports that name several actions.
local function is_outdone(original, files, options)
  local actions, count = {}, 0
  for _, file in ipairs(files) do
    local _, clip = owners.divide((names.parse(file.stem)))
    if clip and not actions[clip] and readers.kind_of(file) ~= "source" then
      actions[clip] = is_export_of(file, original)
      count = count + (actions[clip] and 1 or 0)
    end
  end
  local reel = count > 1 and rm.get(readers.open(original, options).reel)
  return reel and #(reel.tags or {}) + #(reel.lists or {}) == 0 and not options.ranges
end

---Leaves out what the names alone show to be exports, or copies at "@2x".
---@param files rigmill.File[] of known formats
---@param source art.Source
---@param options table
---@return rigmill.File[]
function rivals.without_exports(files, source, options)
  local originals, paths = {}, {}
  for _, file in ipairs(files) do
    if readers.kind_of(file) == "source" and not is_outdone(file, files, options) then
      table.insert(originals, file)
    end
    paths[file.path] = file.path
  end
  return sift(files, source, tostring, function(file)
    for _, original in ipairs(readers.kind_of(file) ~= "source" and originals or {}) do
      if is_export_of(file, original) then
        return original.path
      end
    end
    local plain, extension = file.path:match "^(.*)@[%d.]+[xX](%.%w+)$"
    return plain
      and (paths[plain .. ".json"] or paths[plain .. ".xml"] or paths[plain .. extension])
  end)
end

local function rank_of(run)
  return RANKS[run.container and run.container.kind or "images"]
end

local function path_of(run)
  return run.frames[1].file
end

---A whole character in one file with no tags, rather than one of its clips.
local function is_whole_character(run)
  local kind = run.container and run.container.kind
  local is_large = kind == "source" or kind == "grid" and reels.has_many_rows(run.container)
  return is_large and (run.tagged or not vocabulary.says(run.label, "action"))
end

---Which clip a run is, in bare letters. A name of no known word is taken for the clip's.
---@class art.Meaning
---@field owner string
---@field clip string
---@field deed string the known words of that
---@field label string
---@field length integer
---@field folder string in which its file lies
---@field is_working boolean that is the artist's own

---@return art.Meaning
local function meaning_of(run)
  local owner, clip = owners.divide(names.path(run))
  local label = names.letters(run.label)
  local who = clip and names.letters(owner[#owner] or "") or ""
  local meaning = { owner = who, clip = clip or label, label = label, length = #run.frames }
  meaning.deed = owners.deed_of(meaning.clip)
  meaning.folder, meaning.is_working = path_of(run):match "^.*/" or "", rank_of(run) == RANKS.source
  return meaning
end

---"walk/0.png" and "Knight_walk.png" are one clip; "knight/walk/0.png" and "slime/walk.png" are two.
---"power_attack" may be another attack, unless it is as long. A working file may be called anything.
local function is_same_clip(one, other)
  local is_within = one.owner:find(other.owner, 1, true) or other.owner:find(one.owner, 1, true)
  local is_export = other.is_working and one.folder:sub(1, #other.folder) == other.folder
  local is_same_owner = one.owner == other.owner
    or is_export and one.length == other.length
    or is_within and (one.length == other.length or one.label == other.label)
  return is_same_owner and one.clip == other.clip and one.clip ~= ""
end

local function has_colours_of(run, other)
  return looks.overlap(looks.of(run.frames), looks.of { other.frames[1] }) >= SAME_COLOURS
end

local function has_frames_of(run, other, furthest)
  if #run.frames ~= #other.frames then
    return false
  end
  for index, frame in ipairs(run.frames) do
    local twin = other.frames[index]
    local is_moved = furthest == SAME_DRAWING and twin.piece and twin.piece.left ~= frame.piece.left
    if is_moved or looks.distance(frame, twin) > furthest then
      return false
    end
  end
  return true
end

---A preview is often drawn over a background, and so fills its canvas.
local function is_cut_out(run)
  local frame = run.frames[1]
  local image = frame.piece.image
  return image and image.width * image.height < frame.width * frame.height
end

---A GIF that is drawn as the frames are, and is not named for the character or as a picture of it,
---is a clip of its own whether or not its action is a known word.
local function is_own_clip(run, other, field)
  if vocabulary.says(run.label, "action") then
    return not (field.has_named_clips and vocabulary.says(run.label, "advert")) -- "HitPreview"
  end
  local label = run.label
  local size, theirs = run.frames[1], looks.canvas(other.frames[1])
  local is_other_name = vocabulary.is_filler(label)
    or vocabulary.says(label, "copy")
    or vocabulary.says(label, "being")
    or names.letters(names.path(other)):find(names.letters(label), 1, true)
  return not is_other_name
    and is_cut_out(run)
    and size.height <= CANVAS_FACTOR * theirs.height
    and field.has_named_clips
end

---What the runs of one character are to each other.
---@class art.Field
---@field meanings table<art.Run, art.Meaning>
---@field has_named_clips boolean in a better form than a GIF
---@field better_frames integer how many frames are there in a better form than a grid

---A frame or two that were cut from a clip do not stand for it. A GIF may repeat its frames.
local function is_a_taste(loose, run)
  local is_few = rank_of(run) ~= RANKS.animation and #loose.frames < LEAST_SHARE * #run.frames
  return not loose.container and (is_few or #loose.frames == 1 and #run.frames > 1)
end

---Whether one run repeats another that is nearer the artist.
---@param field art.Field
local function repeats(run, other, field)
  local is_still = not other.container and not other.numbered
  if rank_of(other) >= rank_of(run) or is_a_taste(other, run) then
    return false
  elseif is_same_clip(field.meanings[run], field.meanings[other]) then
    return true
  end
  local own, theirs = field.meanings[run], field.meanings[other]
  if own.deed == theirs.deed and #run.frames > 1 and has_frames_of(run, other, SAME_POSE) then
    return true
  end
  local kind = not is_still and run.container and run.container.kind
  if kind == "animation" then
    local has_own_tags = other.container and #(other.container.reel.tags or {}) > 0
    return not is_own_clip(run, other, field)
      or (is_whole_character(other) and not has_own_tags)
      or has_frames_of(run, other, SAME_DRAWING)
  end
  return kind == "grid"
    and field.better_frames >= LEAST_SHARE * #run.frames
    and not run.tagged
    and not vocabulary.says(run.folder .. "/" .. run.label, "action")
    and (vocabulary.is_filler(run.label) or is_whole_character(run))
    and has_colours_of(run, other)
end

local function is_usable_animation(run)
  return rank_of(run) == RANKS.animation
    and is_cut_out(run)
    and vocabulary.says(run.label, "action")
end

---A sheet has neither names nor timing, so it gives way to a full set of GIFs, which have both.
local function without_nameless_sheets(all, source)
  local count = 0
  for _, run in ipairs(all) do
    count = count + (is_usable_animation(run) and #run.frames or 0)
  end
  local kept = {}
  for _, run in ipairs(all) do
    local is_nameless = rank_of(run) == RANKS.grid and not run.tagged and is_whole_character(run)
    if is_nameless and count >= WHOLE_SHARE * #run.frames and not source.included[path_of(run)] then
      source:set_aside(run.container.file, "the animations beside it have its frames, with names")
    else
      kept[#kept + 1] = run
    end
  end
  return kept
end

---Leaves out sheets and previews of clips that are there in a better form.
---@param all art.Run[]
---@param source art.Source
---@return art.Run[]
function rivals.without_previews(all, source)
  all = without_nameless_sheets(all, source)
  local field = { meanings = {}, better_frames = 0, has_named_clips = false }
  for _, run in ipairs(all) do
    field.meanings[run] = meaning_of(run)
    field.has_named_clips = field.has_named_clips
      or rank_of(run) < RANKS.animation and vocabulary.names_a_clip(names.path(run))
    field.better_frames = field.better_frames + (rank_of(run) < RANKS.grid and #run.frames or 0)
  end
  return sift(all, source, path_of, function(run)
    local best
    for _, other in ipairs(all) do
      if (not best or rank_of(other) < rank_of(best)) and repeats(run, other, field) then
        best = other
      end
    end
    return best and path_of(best)
  end)
end

---Two files with the same tag are more often two characters than one.
---@param all art.Run[]
---@param source art.Source
function rivals.note_shared_tags(all, source)
  local files = {}
  for _, run in ipairs(all) do
    local owner = run.tagged and files[run.label]
    if owner and owner ~= path_of(run) then
      local MESSAGE = 'built into one pack with %s, which also has a clip "%s"'
      local message = MESSAGE:format(source:relative(rm.file(owner)), run.label)
      rm.finding {
        severity = "note",
        code = "merged",
        file = path_of(run),
        message = message,
        settle = { { option = "characters=true", lead = "for different characters" } },
      }
      return
    end
    files[run.label] = run.tagged and path_of(run) or files[run.label]
  end
end

return rivals
