-- Cuts the frames out of sheets that a data file describes.
local atlas_data = require "pipelines.art.atlas_data"
local background = require "pipelines.art.sheets.background"
local limits = require "pipelines.base.limits"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sheet_files = require "pipelines.art.sheet_files"

local atlases = { namesake = sheet_files.namesake }

local REGION_LIMIT = 20000
local STORED_LIMIT = 2 ^ 28 -- pixels, in all frames
local DRAWN_LIMIT = 2 ^ 32 -- the same, on their canvases
local HALF_TURN = 180
local OVERHANG = 0.1 -- of a frame, at most
local STRIP_ASPECT = 2
local FEWEST_CELLS = 1.8 -- of another strip's: two that are a little narrower
local LEAST_TRIMMED = 0.98 -- of its stated size

local refuse = atlas_data.refuse

---@param region art.Region
local function upright_size(region)
  local width, height = unpack(region.stored, 3)
  if (region.turn or 0) % HALF_TURN == 0 then
    return width, height
  end
  return height, width
end

---The regions of every page, and those that are laid over them.
---@return art.Region[]
local function all_regions(pages)
  local all = {}
  for _, page in ipairs(pages) do
    for _, region in ipairs(page.regions or {}) do
      table.insert(all, region)
      lists.append(all, region.above or {})
    end
  end
  return all
end

---A region that reaches past its canvas is drawn whole by every engine. So the canvas grows, and
---so do those of its size, to keep the frames of a clip in line.
local function widen_canvases(regions)
  local reaches, reach_of = {}, {}
  for _, region in ipairs(regions) do
    local left, top, canvas_width, canvas_height = unpack(region.place)
    local width, height = upright_size(region)
    local key = region.keeps_position and "kept" or canvas_width .. "x" .. canvas_height
    local reach = reaches[key] or { 0, 0, 0, 0 }
    reach[1], reach[2] = math.min(reach[1], left), math.min(reach[2], top)
    reach[3] = math.max(reach[3], canvas_width, left + width)
    reach[4] = math.max(reach[4], canvas_height, top + height)
    reaches[key], reach_of[region] = reach, reach
  end
  for _, region in ipairs(regions) do
    local left, top, right, bottom = unpack(reach_of[region])
    region.place = { region.place[1] - left, region.place[2] - top, right - left, bottom - top }
    region.pivot = region.pivot and { region.pivot[1] - left, region.pivot[2] - top }
  end
end

local function check_limits(regions)
  local stored, drawn = 0, 0
  for _, region in ipairs(regions) do
    local width, height = unpack(region.stored, 3)
    local canvas_width, canvas_height = unpack(region.place, 3)
    local excess = limits.excess(canvas_width, canvas_height)
    if math.min(width, height, canvas_width, canvas_height) < 0 then
      refuse('frame "%s" has a size below zero', region.label)
    elseif canvas_width * canvas_height > limits.IMAGE_PIXELS then
      local MESSAGE = 'frame "%s" has a canvas past the limit of %d pixels'
      refuse(MESSAGE, region.label, limits.IMAGE_PIXELS)
    elseif excess then
      refuse('frame "%s" has a canvas %s', region.label, excess)
    end
    stored, drawn = stored + width * height, drawn + canvas_width * canvas_height
  end
  if #regions > REGION_LIMIT or stored > STORED_LIMIT or drawn > DRAWN_LIMIT then
    local MESSAGE = "it is past the limit of %d frames, of %d pixels in them, or of %d on their "
      .. "canvases; split it"
    rm.fail(MESSAGE:format(REGION_LIMIT, STORED_LIMIT, DRAWN_LIMIT))
  end
end

local function lies_within(region, width, height)
  local x, y, stored_width, stored_height = unpack(region.stored)
  return math.min(x, y) >= 0 and x + stored_width <= width and y + stored_height <= height
end

---An optimiser has cut the blank edge off it. Nobody resizes a sheet by so little.
local function is_trimmed(sheet, page)
  local width, height = unpack(page.size or { 0, 0 })
  local least = math.min(sheet.width / width, sheet.height / height)
  return least < 1 and least >= LEAST_TRIMMED and sheet.width <= width and sheet.height <= height
end

---Rectangles that were drawn by hand may pass the sheet's edge a little, and engines clip them.
local function warn_of_overhang(sheet, page)
  local past = lists.filter(page.size and {} or page.regions, function(region)
    return not lies_within(region, sheet.width, sheet.height)
  end)
  for _, region in ipairs(past) do
    local _, _, width, height = unpack(region.stored)
    local right, bottom = sheet.width + OVERHANG * width, sheet.height + OVERHANG * height
    if not lies_within(region, right, bottom) then
      return
    end
  end
  if #past > 0 and not page.is_lenient then
    page.is_lenient = true
    local MESSAGE =
      "these frames pass the edge of the %dx%d sheet, and are cut there: %s; mend them"
    local message =
      MESSAGE:format(sheet.width, sheet.height, lists.some_of(lists.pluck(past, "label")))
    rm.finding { code = "sheet", message = message }
  end
end

---A stated size may be stale, and a sheet may have been padded. But where the frames fit that size
---and the pixels do not, the image was resized or replaced.
local function check_size(sheet, sheet_file, page)
  local width, height = unpack(page.size or { 0, 0 })
  local fits_sheet = true
  for _, region in ipairs(page.regions) do
    if not lies_within(region, width, height) then
      return
    end
    fits_sheet = fits_sheet and lies_within(region, sheet.width, sheet.height)
  end
  local box = (sheet.width > width or sheet.height > height) and sheet:box()
  if fits_sheet and not (box and (box[3] > width or box[4] > height)) then
    return
  end
  local MESSAGE = "it says that its sheet is %dx%d, but %s is %dx%d; export them again, together"
  local message = MESSAGE:format(width, height, sheet_file.name, sheet.width, sheet.height)
  local is_in_proportion = math.abs(sheet.width * height - sheet.height * width) <= width + height
  if is_in_proportion or not fits_sheet then
    rm.fail(message)
  end
  rm.finding { code = "sheet", message = message }
end

---@param page art.Page
---@param region art.Region
---@return art.Piece
local function piece_of(sheet, page, region)
  local x, y, width, height = unpack(region.stored)
  if not page.is_lenient and not lies_within(region, sheet.width, sheet.height) then
    refuse('frame "%s" lies outside its %dx%d sheet', region.label, sheet.width, sheet.height)
  elseif width * height == 0 then
    return {}
  end
  local image = sheet:region(x, y, width, height, { premultiplied = page.premultiplied })
  if region.triangles then
    local corners = {}
    for index, number in ipairs(region.triangles) do
      corners[index] = number - (index % 2 == 1 and x or y)
    end
    image = rm.image.keep_triangles(image, corners)
  end
  image = rm.image.rotate(image, region.turn or 0)
  local left, top = region.place[1], region.place[2]
  if region.is_mirrored then
    image, left = rm.image.flip(image, "x"), region.place[3] - left - image.width
  end
  return rm.image.trim { image = image, left = left, top = top }
end

local function stacked(sheet, page, region)
  local layers = {}
  for index, part in ipairs(lists.append({ region }, region.above)) do
    local layer = piece_of(sheet, page, part) --[[@as layers.Layer]]
    layer.visible, layer.opacity, layer.blend = true, 255, "normal"
    layers[index] = layer
  end
  return rm.layers.flatten(layers)
end

---@param region art.Region
---@return art.Picture
local function cut(sheet, page, region)
  local frame = (region.above and stacked or piece_of)(sheet, page, region) --[[@as art.Picture]]
  frame.width, frame.height = math.max(region.place[3], 1), math.max(region.place[4], 1)
  frame.label, frame.pivot, frame.duration = region.label, region.pivot, region.duration
  frame.keys, frame.moment = region.keys, region.moment
  return frame
end

---Other programs' data lies among art too, and may not even parse. A file that is cut short
---must still be refused, so it is enough that it has a sheet's name or begins like an atlas.
---@param file rigmill.File
---@param signs string[] Lua patterns, of which any in its text marks it as an atlas
---@return boolean
function atlases.may_describe_sheet(file, signs)
  local text = rm.read(file):gsub("%z", "") -- as UTF-16 has them
  for _, sign in ipairs(signs) do
    if text:find(sign) then
      return true
    end
  end
  return sheet_files.namesake(file, "png") ~= nil
end

local function add_page(reel, sheet_file, page, options)
  table.insert(reel.sheets, sheet_file.path)
  if page.whole then
    table.insert(reel.frames, page.whole)
    page.whole.source = sheet_file
    return
  end
  local sheet = rm.image.decode(sheet_file)
  if is_trimmed(sheet, page) then
    page.is_lenient = true
  else
    check_size(sheet, sheet_file, page)
    warn_of_overhang(sheet, page)
  end
  sheet = options and background.clear_and_tell(sheet, sheet_file, options.background) or sheet
  for _, region in ipairs(page.regions) do
    table.insert(reel.frames, cut(sheet, page, region))
  end
end

---In a step: the frames that a data file describes, and the animations that it makes of any frames.
---@param file rigmill.File
---@param atlas art.AtlasData what it says
---@param options? { background?: string } given where games clear a key colour from such a sheet
---@return art.Reel? reel none if it describes nothing
function atlases.cut(file, atlas, options)
  local animations = lists.filter(atlas.animations or {}, function(animation)
    return #animation.keys > 0
  end)
  if #atlas.pages + #animations == 0 then
    return nil
  end
  local regions = all_regions(atlas.pages)
  check_limits(regions)
  widen_canvases(regions)
  check_limits(regions)
  atlas_data.check_played(animations)
  local reel = { frames = {}, sheets = {}, animations = animations }
  for _, page in ipairs(atlas.pages) do
    add_page(reel, page.file or sheet_files.of(file, page, #atlas.pages == 1), page, options)
  end
  return reel
end

---In a step: cuts up the frames that have no number and look like strips. Beside a long one, a
---short one may be a strip too, of two or three narrow frames.
---@param reel art.Reel changed in place
---@param file rigmill.File
---@return art.Reel
function atlases.split_strips(reel, file)
  local cut_up, narrowest, frames = {}, math.huge, {}
  local function cut_if_wider(picture, width)
    local stem = picture.label:gsub("%.%a+$", "")
    if picture.image and picture.width >= width and not stem:find "%d%)?$" then
      cut_up[picture] = cut_up[picture] or require "pipelines.art.strips"(picture, file)
    end
  end
  for _, picture in ipairs(reel.frames) do
    cut_if_wider(picture, STRIP_ASPECT * picture.height)
    local cells = cut_up[picture] or {}
    narrowest = math.min(narrowest, #cells > 1 and cells[1].width or math.huge)
  end
  for _, picture in ipairs(reel.frames) do
    cut_if_wider(picture, FEWEST_CELLS * narrowest)
    lists.append(frames, cut_up[picture] or { picture })
  end
  reel.frames = frames
  return reel
end

return atlases
