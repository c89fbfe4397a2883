-- Bakes a take's maps: the same poses are drawn with each map in place of the pictures, and the
-- directions of a normal map turn with their parts.
local copy = require "pipelines.base.copy"
local rm = require "rigmill"

local maps = {}

---A rig that is not loose has them on its pages.
---@param decoded table<rigmill.Blob, rigmill.Image> grows
---@return atlas.Maps
local function maps_on_page(page, image, decoded)
  local function region(png)
    decoded[png] = decoded[png] or rm.image.decode(png)
    return rm.image.crop(decoded[png], image.x, image.y, image.width, image.height)
  end
  local found = {}
  for kind, png in pairs(page.maps or {}) do
    found[kind] = rm.maps.fit(region(png), region(page.png), kind == "normal")
  end
  return found
end

---@return table<atlas.MapKind, (rigmill.Image|false)[]> pictures for each image
local function pictures_by_kind(rig)
  local by_kind, decoded = {}, {}
  for index, image in ipairs(rig.images) do
    local own = image.maps or image.page and maps_on_page(rig.pages[image.page + 1], image, decoded)
    for kind, map in pairs(own or {}) do
      by_kind[kind] = by_kind[kind] or {}
      by_kind[kind][index] = map
    end
  end
  for _, pictures in pairs(by_kind) do
    for index in ipairs(rig.images) do
      pictures[index] = pictures[index] or false
    end
  end
  return by_kind
end

---In a step.
---@param film { take: pack.Take, pack: rigmill.Blob, poses: table, canvas: table }
---@param sheets rigmill.Image[] as its colours were drawn
---@return table<atlas.MapKind, rigmill.Image[]> sheets each with the alpha of those
function maps.draw(film, sheets)
  local drawn = {}
  for kind, pictures in pairs(pictures_by_kind(film.take.rig)) do
    local poses, canvas = copy(film.poses), copy(film.canvas)
    poses.pictures, canvas.map = pictures, kind
    drawn[kind] = rm.bake.draw(film.pack, poses, canvas)
    for index, sheet in ipairs(drawn[kind]) do
      sheet = rm.maps.fit(sheet, sheets[index], kind == "normal")
      drawn[kind][index] = kind == "normal" and rm.maps.normalise(sheet) or sheet
    end
  end
  return drawn
end

return maps
