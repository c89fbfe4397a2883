-- Turns the animations that data files list into clips. Their frames may be in other files: on the
-- other pages of an atlas, or in the .meta files that a Unity clip draws on.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local rm = require "rigmill"

local animations = {}

---Where a picture is.
---@class art.Holding
---@field container art.Container
---@field place integer

---@return table<string, art.Holding> by key; of two, the first
local function index_of(containers)
  local index = {}
  for _, container in ipairs(containers) do
    for place, picture in ipairs(container.reel.frames) do
      for _, key in ipairs(picture.keys or { picture.label }) do
        index[key] = index[key] or { container = container, place = place }
      end
    end
  end
  return index
end

---The same for the frames of one clip: "walk_1.png" and "walk_2.png".
---@param label string
---@return string
function animations.family_of(label)
  return names.key((names.parse((label:gsub("%.%a+$", "")))))
end

---@class art.Lending
---@field all table<string, art.Holding> the pictures of every file
---@field taken table<art.Picture, true> those that another file's clip plays
---@field lenders table<art.Container, true>

---Engines skip a frame that they cannot find, and so does this.
local function tell_of_missing(container, animation, missing, found)
  local finding = { code = "ignored", file = container.file }
  if animation.is_strict then
    local MESSAGE = 'animation "%s" has no frame "%s"; mend it or export it again'
    rm.fail { file = container.file, message = MESSAGE:format(animation.name, missing[1]) }
  elseif found == 0 then
    local MESSAGE = 'animation "%s" is left out, as its frames are not in the source'
    finding.severity, finding.message = "note", MESSAGE:format(animation.name)
  else
    local MESSAGE = 'animation "%s" plays without frames that are not in the source: %s; put them '
      .. "there, or take them out of it"
    finding.message = MESSAGE:format(animation.name, lists.some_of(missing))
  end
  rm.finding(finding)
end

---@return art.Holding[] holdings of the frames that are at hand
---@return number[] durations of those
local function look_up(container, animation, own, lending)
  local holdings, durations, missing = {}, {}, {}
  for order, key in ipairs(animation.keys) do
    local holding = own[key] or lending.all[key]
    if holding then
      table.insert(holdings, holding)
      durations[#holdings] = (animation.durations or {})[order]
    else
      table.insert(missing, key)
    end
  end
  if #missing > 0 then
    tell_of_missing(container, animation, missing, #holdings)
  end
  return holdings, durations
end

---@param lending art.Lending
local function make_lists(container, lending)
  local reel, own, borrowed = container.reel, index_of { container }, {}
  reel.lists = reel.lists or {}
  for _, animation in ipairs(reel.animations) do
    local holdings, durations = look_up(container, animation, own, lending)
    local list = { name = animation.name, loop = animation.loop, durations = durations }
    list.is_titled = animation.is_titled
    if list.name == "" then
      list.name = container.file.stem
    end
    for order, holding in ipairs(holdings) do
      local picture = holding.container.reel.frames[holding.place]
      if holding.container ~= container and not borrowed[picture] then
        table.insert(reel.frames, picture)
        borrowed[picture], lending.taken[picture] = #reel.frames, true
        lending.lenders[holding.container] = true
      end
      list[order] = borrowed[picture] or holding.place
    end
    if #list > 0 then
      table.insert(reel.lists, list)
    end
  end
end

---What is left of a clip that the game plays only part of is no clip of its own.
local function keep_the_rest(container, taken)
  local reel, played, unused = container.reel, {}, {}
  for _, picture in ipairs(reel.frames) do
    if taken[picture] then
      played[animations.family_of(picture.label)] = true
    end
  end
  reel.frames = lists.filter(reel.frames, function(picture)
    local is_left = not played[animations.family_of(picture.label)]
    if not is_left and not taken[picture] and picture.image then
      table.insert(unused, picture.label)
    end
    return is_left
  end)
  reel.is_tentative = nil
  if #unused > 0 then
    local MESSAGE = "left out, as no animation beside it plays them: %s"
    local message = MESSAGE:format(lists.some_of(unused))
    rm.finding { severity = "note", code = "ignored", file = container.file, message = message }
  end
end

---In a plan: gives each reel its `lists`, with the pictures that those play.
---@param containers art.Container[] changed in place
function animations.resolve(containers)
  local listing = lists.filter(containers, function(container)
    return #(container.reel.animations or {}) > 0
  end)
  local lending = { all = listing[1] and index_of(containers), taken = {}, lenders = {} }
  for _, container in ipairs(listing) do
    make_lists(container, lending)
  end
  for _, container in ipairs(containers) do
    local reel = container.reel
    if lending.lenders[container] and #(reel.lists or {}) + #(reel.tags or {}) == 0 then
      keep_the_rest(container, lending.taken)
    end
  end
end

return animations
