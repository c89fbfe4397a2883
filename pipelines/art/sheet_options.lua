-- The option `sheets`: how one image is cut and divided, where the options for all would not do.
local copy = require "pipelines.base.copy"
local images = require "pipelines.art.images"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local sheet_options = {}

---What `sheets` calls a file: its path in the source, without the extension.
---@param file rigmill.File
---@param source art.Source
---@return string
function sheet_options.key(file, source)
  return (source:relative(file):gsub("%.[^./]*$", ""))
end

local function own_of(file, source, options)
  return (options.sheets or {})[sheet_options.key(file, source)]
end

---The options as they hold for one file.
---@param file rigmill.File
---@param source art.Source
---@param options table
---@return table
function sheet_options.of(file, source, options)
  local own, merged = own_of(file, source, options) or {}, copy(options)
  if own.ranges then
    merged.rows = nil
  end
  for name, value in pairs(own) do
    merged[name] = value
  end
  return merged
end

---Each key must name a file. One that has been deleted or renamed should not stop the build.
local function warn_of_strays(source, options)
  local keys = lists.map(options.sheets and source.files or {}, function(file)
    return sheet_options.key(file, source)
  end)
  local is_there = lists.set(keys)
  for key in pairs(options.sheets or {}) do
    if not is_there[key] then
      local MESSAGE = 'option "sheets" names "%s", and there is no such file; %s'
      rm.finding { code = "option", message = MESSAGE:format(key, rm.suggest(key, keys)) }
    end
  end
end

---Files that are cut in the same way stay together, as they may be one series.
---@return rigmill.File[] usual, rigmill.File[][] groups
local function apart(files, source, options)
  local usual, groups, by_way = {}, {}, {}
  for _, file in ipairs(files) do
    local own = copy(own_of(file, source, options) or {})
    own.rows, own.ranges = nil, nil
    if next(own) then
      local way = rm.hash(own)
      if not by_way[way] then
        by_way[way] = {}
        table.insert(groups, by_way[way])
      end
      table.insert(by_way[way], file)
    else
      table.insert(usual, file)
    end
  end
  return usual, groups
end

---`images.sort`, with each file under its own options. A grid that was given speaks for the images
---beside it, as one in a data file does.
---@param files rigmill.File[]
---@param source art.Source
---@param options table
---@param described art.Container[]
---@param facts table<string, art.Fact>
---@return art.Run[], art.Container[]
function sheet_options.sort(files, source, options, described, facts)
  warn_of_strays(source, options)
  local usual, groups = apart(files, source, options)
  local plain, given, place = {}, {}, {}
  for _, group in ipairs(groups) do
    local own = sheet_options.of(group[1], source, options)
    local series, containers = images.sort(group, source, own, described, facts)
    lists.append(plain, series)
    lists.append(given, containers)
  end
  for _, container in ipairs(given) do
    container.reel = rm.get(container.reel)
  end
  local known = lists.append(lists.append({}, described), given)
  local series, containers = images.sort(usual, source, options, known, facts)
  for index, file in ipairs(files) do
    place[file.path] = index
  end
  if #given > 0 then
    table.sort(lists.append(containers, given), function(one, other)
      return place[one.file.path] < place[other.file.path]
    end)
  end
  return lists.append(series, plain), containers
end

---Gives each container its own `ranges`, if it has any.
---@param containers art.Container[] changed in place
---@param source art.Source
---@param options table
function sheet_options.assign_ranges(containers, source, options)
  for _, container in ipairs(containers) do
    container.ranges = (own_of(container.file, source, options) or {}).ranges or container.ranges
  end
end

return sheet_options
