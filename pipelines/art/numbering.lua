-- Finds the frame number in each name of one folder. One name seldom shows which of its digits
-- count frames, so each is read beside its neighbours.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local vocabulary = require "pipelines.base.vocabulary"

local numbering = {}

---@class art.Reading
---@field stem string
---@field label string the same for all frames of a clip, by names.key
---@field number? integer
---@field duration? number in seconds, where a GIF's splitter has put it in the name

---Animate and Flash put this many digits after a symbol's name.
local USUAL_DIGITS = 4

---Up to this many, "p_1_idle" and "p_2_idle" are sooner characters than frames.
local MOST_PLAYERS = 3

---Frames that are lettered use this share of the letters up to their last; some skip Q.
local ALPHABET, LETTERED_SHARE = "abcdefghijklmnopqrstuvwxyz", 0.8

---A slip of the hand changes one letter in this many, and two letters at most.
local LETTERS_PER_SLIP, MOST_SLIPS = 4, 2

local function families_of(readings)
  return lists.group(readings, function(reading)
    return reading.number and names.key(reading.label)
  end)
end

---Those that no other name continues, and whether any name is continued.
local function strays_of(readings)
  local strays, has_sequence = {}, false
  for _, family in ipairs(families_of(readings)) do
    strays[family[1]], has_sequence = #family == 1, has_sequence or #family > 1
  end
  local listed = lists.filter(readings, function(reading)
    return not reading.number or strays[reading]
  end)
  return listed, has_sequence
end

local function read_alone(stem)
  local bare, delay = stem:match "^(.*)_delay%-(%d*%.?%d+)s$"
  local reading = { stem = names.trim(names.without_scale(bare or stem)) }
  reading.label, reading.number = names.parse(reading.stem)
  reading.duration = delay and tonumber(delay)
  return reading
end

---The last number that has more of the name after it.
---@return string before, string digits, string after or nothing, if there is none
local function around_inner_number(stem)
  return stem:match "^(.*)%f[%d](%d+)(%D+%d*)$"
end

local function counts_frames(group)
  local before, digits, after = around_inner_number(group[1].stem)
  local spans, has_zero = vocabulary.spans(before), false
  local follows_filler = #spans > 0 and spans[#spans].traits.filler
  if follows_filler or vocabulary.names_a_clip(before) or digits:find "^00" then
    return true
  end
  for _, reading in ipairs(group) do
    has_zero = has_zero or tonumber((select(2, around_inner_number(reading.stem)))) == 0
  end
  local may_be_players = before:find "%a$" and (vocabulary.names_a_clip(after) or #before == 1)
  return not may_be_players and (has_zero or #group > MOST_PLAYERS)
end

---"walk_0_left", "walk_1_left". A last number that counts frames elsewhere is left to do so.
local function read_inner_numbers(readings)
  local strays, has_sequence = strays_of(readings)
  local groups = lists.group(strays, function(reading)
    local before, _, after = around_inner_number(reading.stem)
    local is_free = not (reading.number and has_sequence)
    return before and before ~= "" and is_free and names.key(before .. "0" .. after) or nil
  end)
  for _, group in ipairs(groups) do
    for _, reading in ipairs(#group > 1 and counts_frames(group) and group or {}) do
      local before, digits, after = around_inner_number(reading.stem)
      reading.label = names.join((before:gsub("[(%[]$", "")), (after:gsub("^[)%]]", "")))
      reading.number = tonumber(digits)
    end
  end
end

---"hero_0000_Layer-3", "hero_0001_Layer-2": an exporter's count, and then the artist's.
local function read_counted_layers(readings)
  local groups = lists.group((strays_of(readings)), function(reading)
    local before, digits, after = around_inner_number(reading.label .. "_")
    local is_counted = reading.number and before and digits:find "^0%d%d"
    return is_counted and names.key(before .. "0" .. after) or nil
  end)
  for _, group in ipairs(groups) do
    local distinct = lists.group(group, function(reading)
      return tostring(reading.number)
    end)
    for _, reading in ipairs(#group > 1 and #distinct == #group and group or {}) do
      local before, _, after = around_inner_number(reading.label .. "_")
      reading.label = names.join(before, after)
    end
  end
end

local function last_digits(reading)
  return reading.stem:match "%d+$" or ""
end

---Whether the last digits of a family start afresh after each of its leading ones.
local function restarts(family, width)
  local unit = 10 ^ width
  local takes = lists.group(family, function(reading)
    return tostring(math.floor(reading.number / unit))
  end)
  for _, take in ipairs(takes) do
    local first, last = math.huge, 0
    for _, reading in ipairs(take) do
      first, last = math.min(first, reading.number % unit), math.max(last, reading.number % unit)
    end
    local is_dense = last - first < #take and last < unit - 1
    if first > 1 or #take < 2 or not is_dense then
      return false
    end
  end
  return #takes > 1 or width == USUAL_DIGITS and family[1].number >= unit
end

---"attack10000" and "attack20000" are the first frames of "attack1" and "attack2".
local function split_packed_numbers(family)
  local length = #last_digits(family[1])
  for _, reading in ipairs(family) do
    if #last_digits(reading) ~= length then
      return
    end
  end
  for width = math.min(length - 1, USUAL_DIGITS), 1, -1 do
    if restarts(family, width) then
      for _, reading in ipairs(family) do
        reading.label = reading.stem:sub(1, -width - 1)
        reading.number = reading.number % 10 ^ width
      end
      return
    end
  end
end

---@return string? label, string letter in lower case
local function without_last_letter(stem)
  for _, pattern in ipairs { "^(.+)[%s_.-](%a)$", "^(.*%l)(%u)$", "^()(%a)$" } do
    local label, letter = stem:match(pattern)
    if label then
      return type(label) == "string" and label or "", letter:lower()
    end
  end
  return nil, ""
end

---"walk_a", "walk_b"; or "walk", "walk_b", "walk_c". Directions and keys make no such row.
local function read_letters(readings)
  local bare = {}
  local groups = lists.group(readings, function(reading)
    local label = not reading.number and without_last_letter(reading.stem)
    bare[names.key(reading.stem)] = not reading.number and reading or nil
    return label and names.key(label) or nil
  end)
  for _, group in ipairs(groups) do
    local label, by_letter, row = without_last_letter(group[1].stem), {}, {}
    for _, reading in ipairs(group) do
      by_letter[select(2, without_last_letter(reading.stem))] = reading
    end
    by_letter.a = by_letter.a or by_letter.c and bare[
      names.key(label --[[@as string]])
    ]
    local last = 0
    for place = 1, #ALPHABET do
      local reading = by_letter[ALPHABET:sub(place, place)]
      if reading then
        table.insert(row, reading)
        last = place
      end
    end
    local is_row = by_letter.a and by_letter.b and #row >= LETTERED_SHARE * last
    for place, reading in ipairs(is_row and row or {}) do
      reading.label, reading.number = label, place
    end
  end
end

---The letters that are left of two labels without their shared beginning and end.
local function slips_between(left, right)
  local shortest, head, tail = math.min(#left, #right), 0, 0
  while head < shortest and left:byte(head + 1) == right:byte(head + 1) do
    head = head + 1
  end
  while head + tail < shortest and left:byte(-tail - 1) == right:byte(-tail - 1) do
    tail = tail + 1
  end
  return math.max(#left, #right) - head - tail
end

---"wlak" is a slip; "run_l" beside "run_r", or "attack2" beside "attack1", is meant.
local function is_misspelling(label, right_label)
  local typed, meant = names.letters(label), names.letters(right_label)
  local most = math.min(math.ceil((#meant + 1) / LETTERS_PER_SLIP), MOST_SLIPS)
  local adds_a_word = names.after(label, right_label)
    and names.key(label):find("_", #right_label + 1)
  if
    adds_a_word
    or slips_between(typed, meant) > most
    or typed:gsub("%D", "") ~= meant:gsub("%D", "")
  then
    return false
  end
  local known = lists.set(vocabulary.words(right_label))
  for _, span in ipairs(vocabulary.spans(label)) do
    local is_side = span.traits.initial and vocabulary.says(right_label, "initial")
    if
      not (known[span.word] or span.traits.slip)
      and (is_side or span.traits.direction or span.traits.action)
    then
      return typed == meant
    end
  end
  return true
end

local function has_room_for(family, number)
  local numbers = lists.pluck(family, "number")
  table.sort(numbers)
  local step = numbers[2] - numbers[1]
  local is_near = number >= numbers[1] - step and number <= numbers[#numbers] + step
  return is_near and not lists.set(numbers)[number]
end

---The number of "walk_0 0.15sec" or "walk3 final", as a frame of "walk".
---@return integer?
local function number_before_remark(stem, label)
  local digits, remark = (names.after(stem, label) or ""):match "^(%d+)(%D.*)$"
  local is_other = remark
    and (
      vocabulary.names_a_clip(remark)
      or vocabulary.says(remark, "thing")
      or not remark:find "%a%a"
    )
  return digits and not is_other and tonumber(digits) or nil
end

---One file that is misspelt, or has a remark, belongs with the sequence that lacks its number.
local function adopt_misspelt(readings)
  local sequences = lists.filter(families_of(readings), function(family)
    return #family > 1
  end)
  for _, stray in ipairs((strays_of(readings))) do
    for _, family in ipairs(sequences) do
      local label = family[1].label
      local number = stray.number and is_misspelling(stray.label, label) and stray.number
        or label ~= "" and number_before_remark(stray.stem, label)
      if number and has_room_for(family, number) then
        stray.label, stray.number = label, number
        table.insert(family, stray)
        break
      end
    end
  end
end

---@param stems string[] the names in one folder, without extensions
---@return art.Reading[] in the same order
function numbering.read(stems)
  local readings = lists.map(stems, read_alone)
  read_counted_layers(readings)
  read_inner_numbers(readings)
  for _, family in ipairs(families_of(readings)) do
    if family[1].label ~= "" then
      split_packed_numbers(family)
    end
  end
  read_letters(readings)
  adopt_misspelt(readings)
  return readings
end

---Reads names that lie in several folders.
---@param entries { folder: string, stem: string }[]
---@return art.Reading[] in the same order
function numbering.read_all(entries)
  local places, readings = {}, {}
  for place, entry in ipairs(entries) do
    places[entry.folder] = places[entry.folder] or {}
    table.insert(places[entry.folder], place)
  end
  for _, own in pairs(places) do
    local stems = lists.map(own, function(place)
      return entries[place].stem
    end)
    for index, reading in ipairs(numbering.read(stems)) do
      readings[own[index]] = reading
    end
  end
  return readings
end

return numbering
