-- Imports Spine 4 JSON with its atlas, for the rig pipeline. See docs/spine.md.
local atlas = require "pipelines.spine.atlas"
local convert = require "pipelines.spine.convert"
local copy = require "pipelines.base.copy"
local limits = require "pipelines.base.limits"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local meshes = require "pipelines.pack.meshes"
local rm = require "rigmill"

local spine = {}

local function regions_for(uses, file)
  local source = atlas.beside(file, lists.pluck(uses, "path"))
  if #uses > 0 and not source then
    local MESSAGE = 'there is no .atlas file beside it; export it with "Pack" ticked'
    rm.fail { file = file, message = MESSAGE }
  end
  local regions, names = source and atlas.read(source) or {}, {}
  for name in pairs(regions) do
    table.insert(names, name)
  end
  for _, use in ipairs(uses) do
    if not regions[use.path] then
      local MESSAGE = 'it has no region "%s", which %s needs (%s); export them again, together'
      local message = MESSAGE:format(use.path, file.name, rm.suggest(use.path, names))
      rm.fail { file = source, message = message }
    end
  end
  return regions
end

---In whole pixels. Less than half of one is the dust of rounded numbers.
local function margin(overhang)
  return math.max(math.ceil(overhang - 0.5), 0)
end

---A mesh may reach past its image. That gets a blank margin, or its neighbour on the page would show.
---@param import spine.Import
---@param regions table<string, spine.Region> by image; changed in place
local function widen(import, regions)
  local shifts = {}
  for image, box in pairs(meshes.shown_boxes(import.rig)) do
    local region, left, top = regions[image], margin(-box.left), margin(-box.top)
    region.width = left + region.width + margin(box.right - region.width)
    region.height = top + region.height + margin(box.bottom - region.height)
    region.left, region.top = region.left + left, region.top + top
    shifts[image] = left + top > 0 and { left, top } or nil
    local excess = limits.excess(region.width, region.height)
    if excess then
      local MESSAGE = 'a mesh reaches so far past its image "%s" that this is %s; mend the mesh'
      rm.fail(MESSAGE:format(image, excess))
    end
  end
  for _, use in ipairs(import.uses) do
    local part, shift = use.part, shifts[use.part.image]
    if shift and part.mesh then
      part.matrix[5], part.matrix[6] = unpack(shift)
    elseif shift then
      part.matrix = matrix.tidy(matrix.multiply(part.matrix, { 1, 0, 0, 1, -shift[1], -shift[2] }))
    end
  end
end

---Fits each part to its region, and lists by page the regions that are used and their images' names.
---@param import spine.Import
local function gather(import, regions)
  local pages, listed = {}, {}
  for _, use in ipairs(import.uses) do
    local region, part = regions[use.path], use.part
    if part.mesh then
      part.matrix = { region.width, 0, 0, region.height, 0, 0 }
    else
      local to_unit_square = matrix.of { scale_x = 1 / region.width, scale_y = 1 / region.height }
      part.matrix = matrix.tidy(matrix.multiply(part.matrix, to_unit_square))
    end
    local path = region.page.file.path
    pages[path] = pages[path] or { page = region.page, regions = {}, names = {} }
    if not listed[part.image] then
      local own = copy(region)
      table.insert(pages[path].regions, own)
      table.insert(pages[path].names, part.image)
      listed[part.image] = own
    end
    import.rig.pixel_art = region.page.nearest
  end
  widen(import, listed)
  return pages
end

---Such a character looks broken in a game until a skin is chosen, as it does in Spine.
---@param skins pack.Skin[]
local function note_bare_default(skins, file)
  local fullest = skins[1]
  for _, skin in ipairs(skins) do
    fullest = #skin.parts > #fullest.parts and skin or fullest
  end
  if #fullest.parts > 2 * #skins[1].parts then
    local MESSAGE = 'most of its parts are in skins; in the game, choose one, such as "%s"'
    local message = MESSAGE:format(fullest.name)
    rm.finding { severity = "note", code = "skin", file = file, message = message }
  end
end

local read = rm.step("spine.read", function(file)
  local import = convert(file)
  note_bare_default(import.rig.skins, file)
  local pages = gather(import, regions_for(import.uses, file))
  return { rig = import.rig, springs = import.springs, blank = import.blank, pages = pages }
end, "Reads a Spine skeleton and its atlas.")

---In a plan.
---@param file rigmill.File
---@return rig.Source
function spine.load(file)
  local export, pieces, pictures = read(file):get(), {}, {}
  for path, used in pairs(export.pages) do
    pieces[path] = atlas.cut(used.page, used.regions)
  end
  for path, used in pairs(export.pages) do
    for index, piece in ipairs(pieces[path]:get()) do
      local region = used.regions[index]
      local picture = { name = used.names[index], width = region.width, height = region.height }
      picture.picture = piece
      table.insert(pictures, picture)
    end
  end
  if export.blank then
    local nothing = { left = 0, top = 0 }
    table.insert(pictures, { name = export.blank, width = 1, height = 1, picture = nothing })
  end
  return { rig = export.rig, pictures = pictures, springs = export.springs }
end

return spine
