-- Engines want a region for every frame, so a blank one is given a transparent pixel of a page.
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"

local blanks = {}

-- It is the middle of a clear square, so that filtering finds nothing beside it.
local CLEAR_SIDE = 3

local function is_clear(image, left, top)
  for y = top, top + CLEAR_SIDE - 1 do
    for x = left, left + CLEAR_SIDE - 1 do
      if select(4, image:get(x, y)) > 0 then
        return false
      end
    end
  end
  return true
end

---A transparent pixel of a page. A page that has none grows at the bottom.
---@return integer[]
local function find_clear_pixel(page)
  local image = rm.image.decode(page.png)
  for y = 0, page.height - CLEAR_SIDE do
    for x = 0, page.width - CLEAR_SIDE do
      if is_clear(image, x, y) then
        return { x + 1, y + 1 }
      end
    end
  end
  local pixel = { 1, page.height + 1 }
  page.width, page.height = math.max(page.width, CLEAR_SIDE), page.height + CLEAR_SIDE
  page.png = rm.image.encode(rm.image.crop(image, 0, 0, page.width, page.height))
  for kind, png in pairs(page.maps or {}) do
    local places = { { image = rm.image.decode(png), x = 0, y = 0 } }
    local grown = { width = page.width, height = page.height, places = places }
    page.maps[kind] = rm.atlas.page(grown, { backdrop = maps.BACKDROPS[kind] })
  end
  return pixel
end

---Blank frames go on a page that their clip uses anyway.
---@param book export.Frames
function blanks.place(book)
  local clear = {}
  for _, clip in ipairs(book.clips) do
    local page = 0
    for _, frame in ipairs(clip.frames) do
      page = frame.page or page
    end
    for _, frame in ipairs(clip.frames) do
      if frame.blank then
        clear[page] = clear[page] or find_clear_pixel(book.pages[page + 1])
        frame.page, frame.x, frame.y = page, unpack(clear[page])
      end
    end
  end
end

---For a flipbook that is all blank.
---@return table page as a pack has them
function blanks.empty_page()
  local png = rm.image.encode(rm.image.new(CLEAR_SIDE, CLEAR_SIDE))
  return { png = png, width = CLEAR_SIDE, height = CLEAR_SIDE }
end

return blanks
