-- Divides the frames of one file into runs: by the options, its tags, or its frames' names.
local copy = require "pipelines.base.copy"
local grids = require "pipelines.art.grids"
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"
local tags = require "pipelines.art.tags"
local vocabulary = require "pipelines.base.vocabulary"

local reels = {}

local BOX_LIMIT = 250000
local FEWEST_NAMED = 4 -- clips, beside which frames with no name are not the idle or the walk

---Any slice may put a box on every frame.
local function check_boxes(container, frame_count)
  if #(container.reel.slices or {}) * frame_count > BOX_LIMIT then
    local MESSAGE = "its slices, times its frames, are past the limit of %d; remove some slices"
    rm.fail { file = container.file, message = MESSAGE:format(BOX_LIMIT) }
  end
end

---Every frame of a file, in the file's order.
---@param container art.Container
---@param name string the file's path in its source
---@return art.Frame[]
function reels.frames(container, name)
  local reel, frames = container.reel, {}
  check_boxes(container, #reel.frames)
  for place, picture in ipairs(reel.frames) do
    local pivot, boxes = tags.marks(reel.slices or {}, picture.moment or place - 1)
    frames[place] = {
      file = container.file.path,
      name = ("%s#%s"):format(name, picture.label or place - 1),
      width = picture.width or reel.width,
      height = picture.height or reel.height,
      piece = { image = picture.image, left = picture.left, top = picture.top },
      scan = picture.scan,
      scan_differs = picture.scan and true,
      duration = picture.duration,
      pivot = pivot or picture.pivot,
      boxes = boxes,
      events = picture.events,
    }
    if picture.source then
      local frame = frames[place]
      frame.file, frame.source, frame.piece = picture.source.path, picture.source, nil
    end
  end
  return frames
end

---The places of the frames that `ranges` counts: on a sheet, only the cells that are drawn in.
local function counted_places(container)
  local places = {}
  for place, picture in ipairs(container.reel.frames) do
    if picture.image or container.kind ~= "grid" then
      table.insert(places, place)
    end
  end
  return places
end

---"0-5", "7" or "9-6", with commas between.
local function list_of_range(name, range, places, file)
  local list, count = { name = name }, #places
  for _, part in ipairs(range) do
    local from, to = tostring(part):match "^%s*(%d+)%s*%-?%s*(%d*)%s*$"
    from, to = tonumber(from) or count, tonumber(to) or tonumber(from) or count
    if math.max(from, to) >= count then
      local MESSAGE = 'ranges.%s has "%s"; it must be like "0-5", within frames 0 to %d'
      rm.fail { code = "option", file = file, message = MESSAGE:format(name, part, count - 1) }
    end
    for frame = from, to, from <= to and 1 or -1 do
      table.insert(list, places[frame + 1])
    end
  end
  return list
end

local function lists_of_rows(reel, row_names, file)
  local listed, row = {}, nil
  for place, picture in ipairs(reel.frames) do
    if picture.image and (picture.row ~= row or reel.is_column) then
      row, listed[#listed + 1] = picture.row, { name = row_names[#listed + 1] }
    end
    if picture.image or picture.row == row and not reel.is_column then
      table.insert(listed[#listed], place)
    end
  end
  if #listed ~= #row_names then
    local MESSAGE = "rows has %d names, but the sheet has %d rows in use; give one for each"
    rm.fail { code = "option", file = file, message = MESSAGE:format(#row_names, #listed) }
  end
  return listed
end

---@param container art.Container
---@return boolean
function reels.has_many_rows(container)
  local frames = container.reel.frames
  return #frames > 0 and frames[1].row ~= frames[#frames].row
end

---Gives the option `ranges` to the longest file, which a GIF is only if there is nothing else.
---@param containers art.Container[]
---@param ranges? table
function reels.assign_ranges(containers, ranges)
  local longest, most = nil, -1
  for _, container in ipairs(containers) do
    local count = container.kind == "animation" and 0 or #container.reel.frames
    if count > most then
      longest, most = container, count
    end
  end
  if longest then
    longest.ranges = ranges
  end
end

---Where no file has many frames, the option `ranges` divides the longest series of images.
---@param series art.Run[]
---@param ranges? table
---@return art.Run[]
function reels.divide_longest(series, ranges)
  local longest, places, parts = series[1], {}, {}
  for _, run in ipairs(series) do
    longest = #run.frames > #longest.frames and run or longest
  end
  for place in ipairs(longest and longest.frames or {}) do
    places[place] = place
  end
  for name, range in pairs(longest and ranges or {}) do
    local part = copy(longest)
    part.label, part.tagged = name, true
    part.frames = lists.map(
      list_of_range(name, range, places, longest.frames[1].file),
      function(place)
        return longest.frames[place]
      end
    )
    if #part.frames > 0 then
      table.insert(parts, part)
    end
  end
  local others = lists.filter(series, function(run)
    return run ~= longest or #parts == 0
  end)
  return lists.append(others, parts)
end

---The clips that the options or the file spell out, as lists of places.
local function named_lists(container, options)
  local reel, file, listed = container.reel, container.file, {}
  if options.rows and (reels.has_many_rows(container) or reel.is_column) then
    return lists_of_rows(reel, options.rows, file)
  end
  for name, range in pairs(container.ranges or {}) do
    if #range > 0 then
      table.insert(listed, list_of_range(name, range, counted_places(container), file))
    end
  end
  if #listed > 0 then
    return listed
  end
  listed = tags.play(reel.tags or {}, #reel.frames, file)
  return #listed > 0 and listed or reel.lists or {}
end

local function runs_by_label(reel, frames, used, folder)
  local entries = {}
  for place, picture in ipairs(reel.frames) do
    local inner, name = picture.label:match "^(.*/)([^/]*)$"
    local stem = (name or picture.label):gsub("%.%a+$", "")
    local entry = { folder = folder .. "/" .. (inner or ""), stem = stem, frame = frames[place] }
    entries[#entries + 1] = not used[place] and entry or nil
  end
  return runs.gather(entries)
end

---A cutter calls its cells "tile060", and the artist renames those that the game uses.
---@param found art.Run[] of one atlas
local function without_leftovers(found, file)
  local function is_leftover(run)
    return run.label ~= "" and vocabulary.is_filler(run.label) and run.folder:find "/$"
  end
  local named = lists.filter(found, function(run)
    return vocabulary.names_a_clip(run.label)
  end)
  local leftovers = lists.filter(found, is_leftover)
  if #leftovers ~= 1 or #named < FEWEST_NAMED then
    return found
  end
  local MESSAGE = "left out, as its other frames are named for clips: %s; rename them to use them"
  local message = MESSAGE:format(lists.some_of(lists.pluck(leftovers[1].frames, "name")))
  rm.finding { severity = "note", code = "ignored", file = file, message = message }
  return lists.filter(found, function(run)
    return run ~= leftovers[1]
  end)
end

local function note_unused(container, used)
  local unused = {}
  for number, place in ipairs(counted_places(container)) do
    if container.reel.frames[place].image and not used[place] then
      table.insert(unused, number - 1)
    end
  end
  if #unused > 0 and not container.reel.is_partly_repeated then
    local MESSAGE = "left out, as in no clip: frames %s (from 0); tag them, or set ranges.NAME=A-B"
    local message = MESSAGE:format(lists.some_of(unused))
    rm.finding { severity = "note", code = "ignored", file = container.file, message = message }
  end
end

local function timed(frame, duration)
  if duration then
    frame = copy(frame)
    frame.duration = duration
  end
  return frame
end

---"3-jump.gif" is the third animation and "attack2.gif" the second attack.
local function label_of(file)
  local label = names.trim(names.without_scale((grids.parse_name(file.stem))))
  label = names.without_sheet(label)
  return label:match "^%d+[%s_.-]+(%a.*)$" or label
end

---@param container art.Container
---@param source art.Source
---@param options table
---@return art.Run[]
function reels.runs(container, source, options)
  local reel = container.reel
  local file = reel.stands_for and rm.file(reel.stands_for) or container.file
  local frames, folder = reels.frames(container, source:relative(file)), source:folder_of(file)
  local label, found, used, played = label_of(file), {}, {}, 0
  for index, list in ipairs(named_lists(container, options)) do
    played = played + #list
    check_boxes(container, played)
    local run = { folder = folder .. "/" .. label, label = list.name, tagged = true, frames = {} }
    found[index], run.loop = run, list.loop
    if list.is_titled then
      run.folder, run.tagged = folder, nil
    end
    for order, place in ipairs(list) do
      run.frames[order], used[place] = timed(frames[place], (list.durations or {})[order]), true
    end
  end

  local is_by_label = container.kind == "atlas" and #(reel.tags or {}) == 0 and not container.ranges
  if is_by_label and not reel.is_listed then
    local by_label = runs_by_label(reel, frames, used, folder .. "/" .. label)
    lists.append(found, without_leftovers(by_label, container.file))
  elseif #found > 0 then
    note_unused(container, used)
  elseif #frames > 0 then
    found[1] =
      { folder = folder, label = label, frames = frames, loop = tags.loop_of(reel.endless, label) }
  else
    rm.finding { code = "blank", file = file, message = "every cell is blank; draw or remove it" }
  end
  for _, run in ipairs(found) do
    run.container = container
  end
  return found
end

return reels
