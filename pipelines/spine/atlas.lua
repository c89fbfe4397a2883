-- Reads the .atlas files that Spine exports, and cuts their regions out of their pages.
local atlas_text = require "pipelines.art.atlas_text"
local lists = require "pipelines.base.lists"
local references = require "pipelines.base.references"
local rm = require "rigmill"

local atlas = {}

---@class spine.Page
---@field file rigmill.File
---@field size? integer[]
---@field premultiplied? boolean nil if the atlas does not say
---@field nearest? boolean whether it is to be magnified without smoothing

---@class spine.Region: art.TextRegion
---@field page spine.Page

local CUT_LIMIT = 2 ^ 28 -- pixels, in all the regions of a page, which may overlap

---@param given art.TextPage
---@return spine.Page
local function page_of(file, given)
  return {
    file = references.resolve(file, given.name) or references.refuse(file, given.name, given.line),
    size = given.size,
    premultiplied = given.premultiplied,
    nearest = given.nearest,
  }
end

---@param region art.TextRegion
local function fits_its_offsets(region)
  local _, _, width, height = unpack(region.bounds)
  local is_within = region.left + width <= region.width and region.top + height <= region.height
  return is_within and math.min(region.left, region.top) >= 0 and region.width * region.height > 0
end

---@param file rigmill.File
---@return table<string, spine.Region> by name
function atlas.read(file)
  local regions = {}
  for _, given in ipairs(atlas_text.read(file)) do
    local page = page_of(file, given)
    for _, region in ipairs(given.regions) do
      if not fits_its_offsets(region) then
        atlas_text.refuse(file, region, "does not fit within its own offsets")
      end
      ---@cast region spine.Region
      region.page, region.line = page, nil
      regions[region.name] = regions[region.name] or region
    end
  end
  return regions
end

---For hero-pro.json, hero.atlas is better than hero-pma.atlas, though that shares more letters.
local function likeness(file, skeleton)
  local name, wanted = file.name:lower():match "^(.*)%.atlas", skeleton.stem:lower()
  local shared = 0
  while shared < #name and name:byte(shared + 1) == wanted:byte(shared + 1) do
    shared = shared + 1
  end
  local whole_bonus, shorter_first = shared == #name and #wanted or 0, 1 / (#name + 1)
  return whole_bonus + shared + shorter_first
end

local function has_all(file, wanted)
  local names = {}
  for _, page in ipairs(atlas_text.read(file)) do
    lists.append(names, lists.pluck(page.regions, "name"))
  end
  local is_held = lists.set(names)
  for _, name in ipairs(wanted) do
    if not is_held[name] then
      return false
    end
  end
  return true
end

---@param pattern string of folders, with its last slash
local function atlases_in(pattern)
  return lists.append(rm.glob(pattern .. "*.atlas"), rm.glob(pattern .. "*.atlas.txt"))
end

---Of the atlases beside a skeleton that have its regions, the one whose name is most like its own.
---If none has them, that of them all. If none is beside it, one that has them in a neighbouring
---folder, where games pack the parts of all their skeletons.
---@param skeleton rigmill.File
---@param wanted string[] names of regions
---@return rigmill.File?
function atlas.beside(skeleton, wanted)
  local folder = rm.escape(skeleton.path:match "^.*/" or "")
  local files = atlases_in(folder)
  if #files == 0 and #wanted > 0 and folder ~= "" and references.resolve(skeleton, "../any") then
    files = lists.filter(atlases_in(folder:gsub("[^/]*/$", "*/")), function(file)
      return has_all(file, wanted)
    end)
  end
  table.sort(files, function(left, right)
    local lead = likeness(left, skeleton) - likeness(right, skeleton)
    return lead > 0 or lead == 0 and left.path < right.path
  end)
  for _, file in ipairs(#files > 1 and files or {}) do
    if has_all(file, wanted) then
      return file
    end
  end
  return files[1]
end

local function cut_region(image, page, region)
  local x, y, width, height = unpack(region.bounds)
  if region.rotate % 180 ~= 0 then
    width, height = height, width
  end
  if x + width > image.width or y + height > image.height then
    local MESSAGE = 'the region "%s" of its atlas lies off it; export the atlas again'
    rm.fail { file = page.file, message = MESSAGE:format(region.name) }
  end
  local stored = { rotate = region.rotate, premultiplied = page.premultiplied }
  local piece = { left = region.left, top = region.top }
  piece.image = width * height > 0 and rm.image.region(image, x, y, width, height, stored) or nil
  return piece
end

local function check_total(page, regions)
  local pixels = 0
  for _, region in ipairs(regions) do
    pixels = pixels + region.bounds[3] * region.bounds[4]
  end
  if pixels > CUT_LIMIT then
    local MESSAGE = "its regions are past the limit of %d pixels in all; export smaller pages"
    rm.fail { file = page.file, message = MESSAGE:format(CUT_LIMIT) }
  end
end

---@type fun(page: spine.Page, regions: spine.Region[]): rigmill.Future
atlas.cut = rm.step("spine.page", function(page, regions)
  check_total(page, regions)
  local image, pieces = rm.image.decode(page.file), {}
  local width, height = unpack(page.size or { 0, 0 })
  if width > 0 and (width ~= image.width or height ~= image.height) then
    local MESSAGE = "it is %dx%d, but its atlas says %dx%d; export them again, together"
    rm.fail { file = page.file, message = MESSAGE:format(image.width, image.height, width, height) }
  end
  if page.premultiplied == nil then -- the old layout has no word for it
    page.premultiplied = rm.image.looks_premultiplied(image)
  end
  for index, region in ipairs(regions) do
    pieces[index] = cut_region(image, page, region)
  end
  return pieces
end, "Cuts regions out of one page of a Spine atlas.") --[[@as function]]

return atlas
