-- The steps that prepare pixels for the page.
local rm = require "rigmill"

local pictures = {}

local SHAPE_SIDE = 320 -- cells along a page's longer side
local SOLID = 48 -- the least alpha of a cell that can be picked
local CHANNELS, ALPHA = 4, 3

pictures.encode = rm.step("report.picture", function(image)
  return rm.image.encode(image, { palette = true })
end, "Encodes a picture for the report page.")

---(file, scale): a PNG.
pictures.preview = rm.step("report.preview", function(file, scale)
  local image = rm.image.decode(file)
  return rm.image.encode(scale < 1 and image:scale(scale) or image, { palette = true })
end, "Makes a small copy of a sheet for the report page.")

---The lengths of runs of clear and solid cells in turn, row after row.
local function runs_of(image)
  local pixels, runs, is_solid = image:pixels(), { 0 }, false
  for cell = 0, image.width * image.height - 1 do
    if (pixels[cell * CHANNELS + ALPHA] >= SOLID) ~= is_solid then
      is_solid = not is_solid
      table.insert(runs, 0)
    end
    runs[#runs] = runs[#runs] + 1
  end
  return runs
end

---(png): a `Shape`, of page/types.d.ts. A page that was opened from disk may draw its pictures but
---not read them, and it needs to tell which part the pointer is on.
pictures.shape = rm.step("report.shape", function(png)
  local page = rm.image.decode(png)
  local scale = math.min(SHAPE_SIDE / math.max(page.width, page.height), 1)
  local small = scale < 1 and page:scale(scale) or page
  return { scale = scale, width = small.width, runs = runs_of(small) }
end, "Notes roughly where an atlas page is solid, for the report page.")

return pictures
