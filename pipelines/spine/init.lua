-- Imports Spine 4 JSON with its atlas, for the rig pipeline. See docs/spine.md.
local Node = require "pipelines.spine.node"
local Skeleton = require "pipelines.spine.skeleton"
local atlas = require "pipelines.spine.atlas"
local clips = require "pipelines.spine.clips"
local matrix = require "pipelines.pack.matrix"
local refuse = require "pipelines.spine.refusals"
local rm = require "rigmill"

local spine = {}

local function regions_for(skeleton, file)
  local source = atlas.beside(file)
  if #skeleton.regions > 0 and not source then
    local MESSAGE = 'there is no .atlas file beside it; export it with "Pack" ticked'
    rm.fail { file = file, message = MESSAGE }
  end
  local regions, names = source and atlas.read(source) or {}, {}
  for name in pairs(regions) do
    table.insert(names, name)
  end
  for _, use in ipairs(skeleton.regions) do
    if not regions[use.path] then
      local MESSAGE = 'it has no region "%s", which %s needs (%s); export them again, together'
      local message = MESSAGE:format(use.path, file.name, rm.suggest(use.path, names))
      rm.fail { file = source, message = message }
    end
  end
  return regions
end

---Fits each part to its region, and lists by page the regions that are used and their images' names.
local function gather(skeleton, regions)
  local pages, listed = {}, {}
  for _, use in ipairs(skeleton.regions) do
    local region, part = regions[use.path], use.part
    local to_unit_square = matrix.of { scale_x = 1 / region.width, scale_y = 1 / region.height }
    part.matrix = matrix.tidy(matrix.multiply(part.matrix, to_unit_square))
    local path = region.page.file.path
    pages[path] = pages[path] or { page = region.page, regions = {}, names = {} }
    if not listed[part.image] then
      table.insert(pages[path].regions, region)
      table.insert(pages[path].names, part.image)
    end
    listed[part.image], skeleton.rig.pixel_art = true, region.page.nearest
  end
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
  local root = Node.root(file)
  refuse(root)
  local skeleton = Skeleton.read(root)
  skeleton.rig.clips = clips.read(root, skeleton)
  note_bare_default(skeleton.rig.skins, file)
  return { rig = skeleton.rig, pages = gather(skeleton, regions_for(skeleton, file)) }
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
  return { rig = export.rig, pictures = pictures }
end

return spine
