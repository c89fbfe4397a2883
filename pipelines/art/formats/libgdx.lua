-- The .atlas that libGDX's TexturePacker writes, which its first versions called .pack.
local atlas_data = require "pipelines.art.atlas_data"
local atlas_text = require "pipelines.art.atlas_text"
local atlases = require "pipelines.art.atlases"
local lists = require "pipelines.base.lists"

local HALF_TURN = 180

---@param given art.TextRegion
---@return art.Region
local function region_of(given)
  local x, y, width, height = unpack(given.bounds)
  local is_upright = given.rotate % HALF_TURN == 0
  local canvas = { given.width, given.height }
  return {
    label = given.index and ("%s_%.0f"):format(given.name, given.index) or given.name,
    stored = is_upright and { x, y, width, height } or { x, y, height, width },
    turn = given.rotate,
    place = atlas_data.place_of(given.left, given.top, canvas, { width, height }),
  }
end

local function recognises(file)
  return atlases.may_describe_sheet(file, { "[\r\n]%s*bounds%s*:", "[\r\n]%s*xy%s*:" })
end

---A game may pack a whole sheet as one region, and cut it in its code.
local function is_only_its_page(pages)
  local page, stored = pages[1], pages[1].regions[1] and pages[1].regions[1].stored
  local is_alone = #pages == 1 and #page.regions == 1 and page.size
  return is_alone and stored[3] == page.size[1] and stored[4] == page.size[2]
end

local function read(file, options)
  local pages = lists.map(atlas_text.read(file), function(page)
    return {
      image = page.name,
      size = page.size,
      premultiplied = page.premultiplied,
      regions = lists.map(page.regions, region_of),
    }
  end)
  if #pages == 0 or #pages[#pages].regions == 0 then
    atlas_data.refuse "it ends before the regions of a page"
  end
  local reel = atlases.cut(file, { pages = pages }, options) --[[@as art.Reel]]
  reel.is_tentative = is_only_its_page(pages)
  return atlases.split_strips(reel, file)
end

---@type art.Format
return {
  title = "libGDX atlas",
  extensions = { "atlas", "pack" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell" },
}
