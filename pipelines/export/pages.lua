-- The pages of an export: their names, their files, and new ones for frames that must be copied.
-- Each export names a page's maps: Phaser's as `normalMap` and `maps` in each of `textures`,
-- PixiJS's and Aseprite's as `meta.maps`, and plain JSON as `maps` in each of `pages`.
local atlas = require "pipelines.atlas"
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"

local pages = {}

---@class export.Page: pack.Page
---@field stem string its file's name, less the extension
---@field file string
---@field map_files? table<atlas.MapKind, string>

---What an exporter gives for a page that the plan is yet to make a WebP of, in a step of its own.
---@class export.PendingWebp
---@field webp_of rigmill.Blob a PNG
---@field is_exact boolean it is a map, whose numbers must not change

---What follows the name of each file of a character: "@2x", or nothing.
---@param character export.Character
---@return string
function pages.ending(character)
  return character.resolution and ("@%gx"):format(character.resolution) or ""
end

---@param list pack.Page[] changed in place
---@param stem string
---@param character export.Character
---@return export.Page[]
function pages.name(list, stem, character)
  ---@cast list export.Page[]
  local extension = "." .. (character.atlas.format or "png")
  for index, page in ipairs(list) do
    page.stem = ("%s.%d%s"):format(stem, index - 1, pages.ending(character))
    page.file, page.map_files = page.stem .. extension, page.maps and {}
    for kind in pairs(page.maps or {}) do
      page.map_files[kind] = page.stem .. maps.ENDINGS[kind] .. extension
    end
  end
  return list
end

local function content_of(file, png, is_exact)
  return file:find "%.webp$" and { webp_of = png, is_exact = is_exact } or png
end

---@param list export.Page[]
---@param prefix string for each path
---@return table<string, rigmill.Blob|export.PendingWebp> by path
function pages.files(list, prefix)
  local files = {}
  for _, page in ipairs(list) do
    files[prefix .. page.file] = content_of(page.file, page.png, false)
    for kind, file in pairs(page.map_files or {}) do
      files[prefix .. file] = content_of(file, page.maps[kind], true)
    end
  end
  return files
end

local encode_webp = rm.step("export.webp", function(png, quality)
  return rm.image.encode_webp(rm.image.decode(png), quality)
end, "Writes a page as a WebP.")

---In a plan: what to write for one of an exporter's files.
---@param content any
---@param quality? number
---@return any
function pages.encoded(content, quality)
  if rm.type(content) == "table" and rm.type(content.webp_of) == "blob" then
    return encode_webp(content.webp_of, not content.is_exact and quality or nil)
  end
  return content
end

---@param decoded table<rigmill.Blob, rigmill.Image> grows
---@param kind? atlas.MapKind
local function picture_of(book, frame, kind, decoded)
  local page = book.pages[frame.page + 1]
  local png = kind and page.maps[kind] or page.png
  decoded[png] = decoded[png] or rm.image.decode(png)
  local image = rm.image.crop(decoded[png], frame.x, frame.y, frame.width, frame.height)
  if not frame.mirror then
    return image
  end
  return rm.image.flip(kind == "normal" and rm.maps.invert(image, "x") or image)
end

---@return pack.Page
local function draw(book, layout, regions, settings, decoded)
  local page = { width = atlas.page_side(layout.width, settings) }
  page.height = atlas.page_side(layout.height, settings)
  local function layer(kind)
    local places = {}
    for index, place in ipairs(layout.places) do
      local image = picture_of(book, regions[place.index][1], kind, decoded)
      places[index] = { image = image, x = place.x, y = place.y }
    end
    return atlas.draw({ width = page.width, height = page.height, places = places }, settings, kind)
  end
  page.png = layer()
  for kind in pairs(book.pages[1].maps or {}) do
    page.maps = page.maps or {}
    page.maps[kind] = layer(kind)
  end
  return page
end

---@return export.Frame[][] regions the frames that show each, with its width and height
local function regions_of(frames)
  local regions, by_place = {}, {}
  for _, frame in ipairs(frames) do
    local place = ("%d %d %d %s"):format(frame.page, frame.x, frame.y, frame.mirror)
    if not by_place[place] then
      by_place[place] = { width = frame.width, height = frame.height }
      table.insert(regions, by_place[place])
    end
    table.insert(by_place[place], frame)
  end
  return regions
end

---Copies frames to new pages, as they are seen: so none of them is mirrored any more.
---@param book export.Frames changed in place
---@param frames export.Frame[]
---@param settings table as atlas.settle gives them
---@param decoded table<rigmill.Blob, rigmill.Image> pages that have been read; it grows
---@return integer count of the new pages
function pages.gather(book, frames, settings, decoded)
  local regions = regions_of(frames)
  local spacing = { size = settings.size, padding = settings.padding, border = settings.border }
  spacing.extrude = settings.extrude
  local layouts = rm.atlas.arrange(regions, spacing)
  for _, layout in ipairs(layouts) do
    table.insert(book.pages, draw(book, layout, regions, settings, decoded))
    for _, place in ipairs(layout.places) do
      for _, frame in ipairs(regions[place.index]) do
        frame.left = frame.mirror and book.width - frame.left - frame.width or frame.left
        frame.page, frame.x, frame.y, frame.mirror = #book.pages - 1, place.x, place.y, nil
      end
    end
  end
  pages.name(book.pages, book.stem, book.character)
  return #layouts
end

---For a reader that cannot mirror a frame, or its normals: gives each such frame its own pixels.
---@param book export.Frames changed in place
function pages.copy_mirrored(book)
  local mirrored = {}
  for _, clip in ipairs(book.clips) do
    for _, frame in ipairs(clip.frames) do
      if frame.mirror then
        table.insert(mirrored, frame)
      end
    end
  end
  if #mirrored > 0 then
    pages.gather(book, mirrored, atlas.settle(book.character.atlas, book.rig.pixel_art), {})
  end
end

---@param book export.Frames
---@return boolean
function pages.have_normals(book)
  return (book.pages[1].maps or {}).normal ~= nil
end

return pages
