-- Finds the timeline of the Aseprite file in the frames of its JSON. Tags count the timeline's
-- frames, but an export may leave some out, split them by tag or by layer, or have its keys sorted.
-- Only the frames' names show that.
local cels = require "pipelines.art.cels"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local tags = require "pipelines.art.tags"

local timelines = {}

local function stem_of(label)
  return (label:gsub("%.%a+$", ""))
end

---@return string series
---@return integer? number
local function split(region)
  local stem = stem_of(region.label)
  local digits = stem:reverse():match "^%d+"
  if not digits then
    return stem, nil
  end
  return stem:sub(1, -#digits - 1), tonumber(digits:reverse())
end

---The layer that a name such as "hero (body) 3" gives, and the name without it.
local function layer_in(label, layer_names)
  local before, inside, after = label:match "^(.*) %((.*)%)(.*)$"
  if before and (#layer_names == 0 or lists.set(layer_names)[inside]) then
    return inside, before .. after
  end
end

---Split Layers gives a frame for each layer. Those are clips if they are named as clips, and
---otherwise are laid over each other again.
---@param regions art.Region[]
---@param layer_names string[] those that the file lists
---@return art.Region[]
function timelines.join_layers(regions, layer_names)
  local layers, seen, parsed = {}, {}, {}
  for _, region in ipairs(regions) do
    local layer, rest = layer_in(region.label, layer_names)
    if not layer or tonumber(layer) then
      return regions
    elseif not seen[layer] then
      table.insert(layers, layer)
    end
    seen[layer], parsed[region] = true, { layer = layer, rest = rest }
  end
  local joined, by_name, are_clips = {}, {}, cels.are_clips(layers)
  for _, region in ipairs(regions) do
    local layer, rest = parsed[region].layer, parsed[region].rest
    local below = not are_clips and by_name[rest]
    if below then
      below.above = lists.append(below.above or {}, { region })
    else
      local _, number = split(region)
      region.label = are_clips and ("%s %s"):format(layer, number or 0) or rest
      by_name[rest] = region
      table.insert(joined, region)
    end
  end
  return #layers > 1 and joined or regions
end

---If the regions differ only in their numbers: sorts them by those, and gives the numbers.
local function sort_one_series(regions)
  local shared, numbers, seen = nil, {}, {}
  for _, region in ipairs(regions) do
    local series, number = split(region)
    if not number or series ~= (shared or series) or seen[number] then
      return nil
    end
    shared, numbers[region], seen[number] = series, number, true
  end
  table.sort(regions, function(left, right)
    return numbers[left] < numbers[right]
  end)
  return lists.map(regions, function(region)
    return numbers[region]
  end)
end

local function last_tagged(list)
  local last = 0
  for _, tag in ipairs(list) do
    last = math.max(last, tag.to)
  end
  return last
end

local function ends_with(label, name)
  local key, wanted = "_" .. names.key(names.trim(label)), "_" .. names.key(names.trim(name))
  return key:sub(-#wanted) == wanted
end

---Of "attack" and "run_attack", the second is what "hero #run_attack" ends with.
local function tag_named_in(label, list)
  local best
  for _, tag in ipairs(list) do
    if ends_with(label, tag.name) and #tag.name > #(best and best.name or "") then
      best = tag
    end
  end
  return best
end

---By tag, the places of the regions that are named after it, in the order of their numbers.
local function members_by_name(regions, list)
  local members, count, numbers, found = {}, 0, {}, {}
  for place, region in ipairs(regions) do
    local series, number = split(region)
    found[series] = found[series] or { tag_named_in(series, list) }
    local tag = found[series][1] or number and tag_named_in(stem_of(region.label), list)
    if tag then
      count = count + (members[tag] and 0 or 1)
      members[tag], numbers[place] = lists.append(members[tag] or {}, { place }), number or 0
    end
  end
  for _, tag in ipairs(list) do
    table.sort(members[tag] or {}, function(left, right)
      return numbers[left] < numbers[right] or numbers[left] == numbers[right] and left < right
    end)
  end
  return members, count
end

---The tag that a whole file is the export of. Every tag is listed in it all the same.
local function lone_tag(list, numbers, file)
  local fitting = lists.filter(list, function(tag)
    return tag.to - tag.from + 1 == #numbers
  end)
  local named = tag_named_in(file.stem, list)
  if named and named.to - named.from + 1 >= #numbers then
    return named
  end
  local is_short = numbers[1] == 0 and last_tagged(list) >= 2 * #numbers - 1
  return #fitting == 1 and is_short and fitting[1] or nil
end

local function play_members(regions, list, members, file)
  local played = {}
  for _, tag in ipairs(list) do
    local places = members[tag]
    if places then
      local own = { name = tag.name, from = 0, to = #places - 1 }
      own.direction, own.passes = tag.direction, tag.passes
      local clip = tags.play({ own }, #places, file)[1]
      for order, place in ipairs(clip) do
        clip[order] = places[place]
      end
      for order, place in ipairs(places) do
        regions[place].moment = tag.from + order - 1
      end
      table.insert(played, clip)
    end
  end
  return played
end

local function play_by_number(regions, list, numbers, file)
  local first = numbers[1] == 1 and numbers[#numbers] == last_tagged(list) + 1 and 1 or 0
  local places, played = {}, {}
  for place, number in ipairs(numbers) do
    places[number - first + 1], regions[place].moment = place, number - first
  end
  for _, whole in ipairs(tags.play(list, last_tagged(list) + 1, file)) do
    local clip = { name = whole.name, loop = whole.loop }
    for _, moment in ipairs(whole) do
      if places[moment] then
        table.insert(clip, places[moment])
      end
    end
    if #clip > 0 then
      table.insert(played, clip)
    end
  end
  return played
end

local function all_places(regions)
  local places = {}
  for place in ipairs(regions) do
    places[place] = place
  end
  return places
end

---@param regions art.Region[] they may be sorted, and are given their moments
---@param list art.Tag[]
---@param file rigmill.File
---@return art.List[]? clips none if the tags count the regions as they stand
function timelines.play(regions, list, file)
  local fits = last_tagged(list) < #regions
  local numbers = regions[1].is_named and sort_one_series(regions)
  if not numbers then
    local members, count = members_by_name(regions, list)
    local is_split = count == #list or count > 0 and not fits
    return is_split and play_members(regions, list, members, file) or nil
  end
  local has_gaps = numbers[#numbers] - numbers[1] >= #numbers
  local lone = not fits and (tag_named_in(split(regions[1]), list) or lone_tag(list, numbers, file))
  if lone then
    return play_members(regions, list, { [lone] = all_places(regions) }, file)
  elseif has_gaps or not fits then
    local played = play_by_number(regions, list, numbers, file)
    return played[1] and played
  end
end

return timelines
