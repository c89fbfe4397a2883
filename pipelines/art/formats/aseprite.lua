-- Aseprite's own files. The clips are its tags, or else its layers if those are named as clips.
local cels = require "pipelines.art.cels"
local choice = require "pipelines.layers.choice"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local CLIP_LAYER_LIMIT = 256

---A layer that is named so goes with every clip, or with none if it is hidden.
local SHARED_WORDS = { "shadow", "background", "^bg$", "reference", "^ref$", "guide", "sketch" }

---A layer this many times larger than those named as clips is the body, and they are its effects.
local BODY_SIZE = 2

---A frame whose unscanned layers show anything is read a second time, without them.
---@return art.Reel
local function draw(file, drawn, scanned)
  local reel = rm.aseprite.read(file, drawn)
  for index, bare in ipairs(scanned and rm.aseprite.read(file, scanned).frames or {}) do
    if bare.image and rm.hash(bare) ~= rm.hash(reel.frames[index]) then
      reel.frames[index].scan = bare
    end
  end
  return reel
end

local function is_shared(layer)
  for _, word in ipairs(SHARED_WORDS) do
    if layer.name:lower():find(word) then
      return true
    end
  end
  return false
end

---The layers and groups that might each be a clip: those at the top, or in a lone group there.
---A hidden one that was never named is a draft.
local function candidates(layers, parent)
  local found = {}
  for index, layer in ipairs(layers) do
    local is_draft = not layer.visible and layer.name:find "^Layer %d"
    if layer.parent == parent and not is_shared(layer) and not is_draft then
      table.insert(found, { name = layer.name, index = index })
    end
  end
  return #found == 1 and candidates(layers, found[1].index) or found
end

---`shown` with only one of the candidates, if any.
local function with_only(shown, all, chosen)
  local result = shown and copy(shown)
  for _, candidate in ipairs(result and all or {}) do
    result[candidate.index] = candidate == chosen
  end
  return result
end

local function is_within(layers, index, group)
  while index and index ~= group do
    index = layers[index].parent
  end
  return index ~= nil
end

---Adds to a candidate its frames, from the first that it is drawn in to the last.
local function draw_alone(file, layers, shown, all, candidate)
  local reel =
    draw(file, with_only(shown.drawn, all, candidate), with_only(shown.scanned, all, candidate))
  local notes = lists.filter(reel.notes, function(note)
    return is_within(layers, note.layer, candidate.index)
  end)
  cels.add_events(reel.frames, notes)
  local first, last, areas = nil, 0, {}
  for place, picture in ipairs(reel.frames) do
    if rm.hash { picture.image or false } ~= shown.backdrops[place] then
      first, last = first or place, place
      table.insert(areas, picture.image and picture.image.width * picture.image.height or 0)
    end
    picture.moment, picture.label = place - 1, ("%s/%d"):format(candidate.name, place - 1)
  end
  candidate.frames = table.move(reel.frames, first or 1, last, 1, {})
  candidate.area = lists.median(areas)
end

local function has_a_body(all, layers)
  local largest_clip, largest_other = 0, 0
  for _, candidate in ipairs(all) do
    if cels.names_a_clip(candidate.name) then
      largest_clip = math.max(largest_clip, candidate.area)
    elseif layers[candidate.index].visible then
      largest_other = math.max(largest_other, candidate.area)
    end
  end
  return largest_other > BODY_SIZE * largest_clip
end

---@return art.Reel? reel none unless each layer is an animation
local function read_by_layer(file, layers, shown)
  local all = candidates(layers)
  if #all > CLIP_LAYER_LIMIT or not cels.are_clips(lists.pluck(all, "name")) then
    return nil
  end
  local reel = rm.aseprite.read(file, with_only(shown.drawn, all))
  shown.backdrops = lists.map(reel.frames, function(picture)
    return rm.hash { picture.image or false }
  end)
  reel.frames, reel.lists, reel.notes = {}, {}, nil
  for _, candidate in ipairs(all) do
    draw_alone(file, layers, shown, all, candidate)
    local list = { name = candidate.name }
    for order, picture in ipairs(candidate.frames) do
      table.insert(reel.frames, picture)
      list[order] = #reel.frames
    end
    if #list > 0 then
      table.insert(reel.lists, list)
    end
  end
  return #reel.lists > 1 and not has_a_body(all, layers) and reel or nil
end

---A lone picture may be meant to have its paper, unless that is of a colour which no figure would have.
local function may_be_meant(reel, sample, file)
  if #reel.frames > 1 then
    return false
  end
  local _, settings = require("pipelines.art.sheets.background").clear(sample, file)
  return not (settings and (settings.everywhere or settings.other))
end

---Artists draw on a backdrop, which they hide when they export.
local function clear_backdrop(reel, file, option)
  local sample = #reel.frames > 0 and reel.frames[math.ceil(#reel.frames / 2)].image or nil
  if not sample or sample.width ~= reel.width or sample.height ~= reel.height then
    return
  elseif not option and may_be_meant(reel, sample, file) then
    return
  end
  local background = require "pipelines.art.sheets.background"
  local _, settings = background.clear_and_tell(sample, file, option)
  for _, picture in ipairs(settings and reel.frames or {}) do
    for _, piece in ipairs(picture.image and { picture, picture.scan } or {}) do
      piece.image = rm.sheet.clear(piece.image, settings)
      local trimmed = rm.image.trim { image = piece.image, left = piece.left, top = piece.top }
      piece.image, piece.left, piece.top = trimmed.image, trimmed.left, trimmed.top
    end
  end
end

---Whoever picks layers or frames by an option means the one picture that the file shows.
local function is_spelt_out(options)
  return #(options.hide_layers or {}) + #(options.show_layers or {}) > 0
    or next(options.ranges or {}) ~= nil
end

---@return art.Reel
local function read(file, options)
  local layers = rm.aseprite.layers(file)
  local drawn, scanned = choice.choose(layers, options)
  local reel = draw(file, drawn, scanned)
  cels.add_events(reel.frames, reel.notes)
  reel.notes = nil
  if #reel.tags == 0 and not is_spelt_out(options) then
    reel = read_by_layer(file, layers, { drawn = drawn, scanned = scanned }) or reel
  end
  clear_backdrop(reel, file, options.background)
  return reel
end

---@type art.Format
return {
  title = "Aseprite",
  extensions = { "ase", "aseprite" },
  kind = "source",
  read = read,
  options = { "hide_layers", "show_layers", "unscanned_layers", "ranges", "background" },
}
