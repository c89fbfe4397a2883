-- Sorts plain images into frames, sheets and animated PNGs, opening as few of them as it can.
local grids = require "pipelines.art.grids"
local names = require "pipelines.art.names"
local readers = require "pipelines.art.readers"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"

local images = {}

---"Attack1.png" and "Attack2.png" may be strips, if they are this much wider than they are high.
local STRIP_ASPECT = 3

---The images that share a label in one folder. The first speaks for them all.
local function families_of(files, source)
  local families, by_key = {}, {}
  for _, file in ipairs(files) do
    local stem, hint = grids.parse_name(file.stem)
    local label, number = names.parse(stem)
    local key = number and source:folder_of(file) .. "/" .. names.key(label) or file.path
    if not by_key[key] then
      by_key[key] = { numbered = number ~= nil, hint = hint, size = rm.image.size(file) }
      families[#families + 1] = by_key[key]
    end
    table.insert(by_key[key], file)
  end
  for _, family in ipairs(families) do
    family.size = rm.get(family.size)
  end
  return families
end

---The way to read it that a family's name, its content or an option gives it; nil for plain images.
local function stated_way(family, options)
  local size, hint = family.size, family.hint or {}
  local named = ("%dx%d"):format(hint.width or 0, hint.height or 0)
  local is_one_cell = ("%dx%d"):format(size.width, size.height) == (options.cell or named)
  local is_named = family.hint or #family == 1 and grids.is_named_as_sheet(family[1].stem)
  if size.animated then
    return "apng"
  elseif options.cell == "none" or is_one_cell then
    return nil
  elseif options.cell == "auto" and family.numbered and #family > 1 then
    return nil
  elseif options.cell or is_named then
    return "grid"
  end
end

local function may_hide_a_grid(family, options)
  local is_wide = family.size.width >= STRIP_ASPECT * family.size.height
  return options.cell ~= "none" and (is_wide or not family.numbered)
end

---Frames that touch hide their gutters, so a strip also takes the cells that its neighbour has.
local function borrowed_cell(family, families)
  local size = family.size
  for _, other in ipairs(families) do
    local cell = other.cell
    if cell and cell.height == size.height and size.width % cell.width == 0 then
      local is_finer = cell.width < (family.cell or size).width
      if is_finer and (family.cell or size).width % cell.width == 0 then
        return cell
      end
    end
  end
end

local function find_grids(families, options)
  for _, family in ipairs(families) do
    family.way = stated_way(family, options)
    family.cell = not family.way and may_hide_a_grid(family, options) and grids.guess(family[1])
  end
  for _, family in ipairs(families) do
    family.cell = rm.get(family.cell)
  end
  for _, family in ipairs(families) do
    if not family.way and options.cell ~= "none" and (family.cell or #family == 1) then
      family.cell = borrowed_cell(family, families) or family.cell
    end
  end
end

---@param file rigmill.File
---@param source art.Source
---@return art.Frame
local function frame_of(file, source)
  return { file = file.path, name = source:relative(file):match "^(.*)%.", source = file }
end

---@param files rigmill.File[]
---@param source art.Source
---@param options table
---@return art.Run[] of plain images
---@return art.Container[] sheets and animations
function images.sort(files, source, options)
  local families, entries, containers = families_of(files, source), {}, {}
  find_grids(families, options)
  for _, family in ipairs(families) do
    for _, file in ipairs(family) do
      if family.way then
        table.insert(containers, readers.open(file, options, family.way))
      elseif family.cell then
        local cell = ("%dx%d"):format(family.cell.width, family.cell.height)
        containers[#containers + 1] = readers.open(file, { cell = cell }, "grid")
        containers[#containers].guessed = true
      else
        local entry = { folder = source:folder_of(file), stem = grids.parse_name(file.stem) }
        entry.frame = frame_of(file, source)
        table.insert(entries, entry)
      end
    end
  end
  return runs.gather(entries), containers
end

---The way to read one image, going only by what is stated.
---@param file rigmill.File
---@param options table
---@return art.Way? way nil for a plain image
function images.way_of(file, options)
  if options.parts then
    return "islands"
  end
  local _, hint = grids.parse_name(file.stem)
  return stated_way({ file, hint = hint, size = rm.get(rm.image.size(file)) }, options)
end

return images
