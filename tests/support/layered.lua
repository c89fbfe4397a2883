-- Writes one description of layers as Photoshop, OpenRaster and Krita files. A layer is
-- { name, box = { x, y, width, height }, colour, opacity?, hidden?, multiply?, clipped?, mask? }
-- or has `layers`, back to front; a mask is a box, outside which the layer is hidden.
local little = require("tests.support.aseprite").little
local png = require "tests.support.png"

local layered = {}

local u32 = png.u32

local function u16(number)
  return u32(number % 65536):sub(3)
end

function layered.zip(entries)
  local body, list, count = "", "", 0
  for _, entry in ipairs(entries) do
    local name, content = entry[1], entry[2]
    local common = "\10\0\0\8\0\0\0\0\33\0" .. little(4, png.crc(content))
    common = common .. little(4, #content):rep(2) .. little(2, #name) .. "\0\0"
    list = list .. "PK\1\2\10\0" .. common .. ("\0"):rep(10) .. little(4, #body) .. name
    body, count = body .. "PK\3\4" .. common .. name .. content, count + 1
  end
  local counts = little(2, count):rep(2) .. little(4, #list) .. little(4, #body)
  return body .. list .. "PK\5\6\0\0\0\0" .. counts .. "\0\0"
end

local function xml_of(layers, element)
  local text = ""
  for _, layer in ipairs(layers) do
    text = element(layer, layer.layers and xml_of(layer.layers, element)) .. text
  end
  return text
end

function layered.ora(width, height, layers)
  local entries = { { "mimetype", "image/openraster" } }
  local stack = xml_of(layers, function(layer, inner)
    local common = ('name="%s" opacity="%f" visibility="%s" composite-op="svg:%s"'):format(
      layer.name,
      (layer.opacity or 255) / 255,
      layer.hidden and "hidden" or "visible",
      layer.clipped and "src-atop" or layer.multiply and "multiply" or layer.operation or "src-over"
    )
    if inner then
      return ("<stack %s>%s</stack>"):format(common, inner)
    end
    local x, y, across, down = unpack(layer.box)
    local picture = png.picture(across, down):fill(0, 0, across, down, unpack(layer.colour))
    table.insert(entries, { #entries .. ".png", picture:encode() })
    return ('<layer %s src="%s" x="%d" y="%d"/>'):format(common, entries[#entries][1], x, y)
  end)
  local xml = ('<image w="%d" h="%d"><stack>%s</stack></image>'):format(width, height, stack)
  table.insert(entries, { "stack.xml", xml })
  return layered.zip(entries)
end

-- One tile. Each row of each plane is LZF's literal and overlapping copy, twice.
local function tiles_of(box, samples)
  local function run(level, count)
    local literal = "\0" .. string.char(level)
    return count >= 10 and literal .. "\224" .. string.char(count - 10, 0) or literal:rep(count)
  end
  local tile = "\1"
  for _, level in ipairs(samples) do
    tile = tile
      .. (run(level, box[3]) .. run(0, 64 - box[3])):rep(box[4])
      .. run(0, 64):rep(64 - box[4])
  end
  local HEADER = "VERSION 2\nTILEWIDTH 64\nTILEHEIGHT 64\nPIXELSIZE %d\nDATA 1\n0,0,LZF,%d\n"
  return HEADER:format(#samples, #tile) .. tile
end

-- The bytes of an opaque pixel in one of Krita's colour spaces. Grey takes the colour's red.
local function krita_pixel(space, red, green, blue)
  local levels = space:find "^GRAY" and { red, 255 } or { blue, green, red, 255 }
  if not space:find "16$" then
    return levels
  end
  local bytes = {}
  for _, level in ipairs(levels) do
    local wide = math.max(level * 257 - 100, 0) -- so that its two bytes differ, and it rounds up
    bytes[#bytes + 1] = wide % 256
    bytes[#bytes + 1] = math.floor(wide / 256)
  end
  return bytes
end

function layered.kra(width, height, layers, space)
  space = space or "RGBA"
  local entries = { { "mimetype", "application/x-krita" } }
  local function store(box, samples, suffix)
    local name = "layer" .. #entries
    table.insert(entries, { "Unnamed/layers/" .. name .. suffix, tiles_of(box, samples) })
    return ('filename="%s" x="%d" y="%d"'):format(name, box[1], box[2])
  end
  local list = xml_of(layers, function(layer, inner)
    local common = ('name="%s" opacity="%d" visible="%d" compositeop="%s" channelflags="%s"'):format(
      layer.name,
      layer.opacity or 255,
      layer.hidden and 0 or 1,
      layer.multiply and "multiply" or "normal",
      layer.clipped and "1110" or ""
    )
    if inner then
      return ('<layer nodetype="grouplayer" %s><layers>%s</layers></layer>'):format(common, inner)
    end
    local MASK = '<masks><mask nodetype="transparencymask" %s/></masks>'
    local mask = layer.mask and MASK:format(store(layer.mask, { 255 }, ".pixelselection")) or ""
    local file = store(layer.box, krita_pixel(space, unpack(layer.colour)), "")
    local PAINT = '<layer nodetype="paintlayer" colorspacename="%s" %s %s>%s</layer>'
    return PAINT:format(space, common, file, mask)
  end)
  local DOC =
    '<DOC><IMAGE width="%d" height="%d" colorspacename="%s"><layers>%s</layers></IMAGE></DOC>'
  table.insert(entries, { "maindoc.xml", DOC:format(width, height, space, list) })
  return layered.zip(entries)
end

local function sized(content, large)
  return (large and u32(0) or "") .. u32(#content) .. content
end

local function block(key, content, large)
  return "8BIM" .. key .. sized(content, large)
end

local function edges(box)
  local x, y, width, height = unpack(box)
  return u32(y) .. u32(x) .. u32(y + height) .. u32(x + width)
end

-- 8-bit planes are run-length coded, and 16-bit ones are zipped differences.
local function plane(level, box, form)
  local width, height = box[3], box[4]
  if form.deep then
    local row = u16(level * 257) .. u16(0):rep(width - 1)
    return u16(3) .. png.deflate(row:rep(height))
  end
  local row = string.char((257 - width) % 256, level)
  return u16(1) .. (form.large and u32 or u16)(#row):rep(height) .. row:rep(height)
end

-- The data of a "vmsk" block: one closed outline through corners, given as fractions of the canvas.
function layered.path(corners)
  local data = u32(3) .. u32(0) .. u16(0) .. u16(#corners) .. u16(1) .. ("\0"):rep(20)
  for _, corner in ipairs(corners) do
    data = data .. u16(2) .. (u32(corner[2] * 2 ^ 24) .. u32(corner[1] * 2 ^ 24)):rep(3)
  end
  return data
end

local function add_record(layer, section, form, records, channels)
  local planes, list = {}, ""
  for index = 1, layer.colour and 4 or 0 do
    planes[index] =
      { index < 4 and index - 1 or -1, plane(layer.colour[index] or 255, layer.box, form) }
  end
  planes[#planes + 1] = layer.mask and { -2, plane(255, layer.mask, form) }
  for _, each in ipairs(planes) do
    list = list .. u16(each[1]) .. (form.large and u32(0) or "") .. u32(#each[2])
    table.insert(channels, each[2])
  end
  local extra = sized(layer.mask and edges(layer.mask) .. "\0\0\0\0" or "") .. sized "" .. "\1?\0\0"
  extra = extra .. block("luni", u32(#layer.name) .. layer.name:gsub(".", "\0%0"))
  extra = extra .. (section and block("lsct", u32(section)) or "")
  extra = extra .. (layer.key and block(layer.key, layer.data or "\0\0\0\0") or "")
  local flags =
    string.char(layer.opacity or 255, layer.clipped and 1 or 0, layer.hidden and 2 or 0, 0)
  local blend = "8BIM" .. (layer.multiply and "mul " or "norm") .. flags
  table.insert(
    records,
    edges(layer.box or { 0, 0, 0, 0 }) .. u16(#planes) .. list .. blend .. sized(extra)
  )
end

local function add_records(layers, ...)
  for _, layer in ipairs(layers) do
    if layer.layers then
      add_record({ name = "</Layer group>" }, 3, ...)
      add_records(layer.layers, ...)
    end
    add_record(layer, layer.layers and 1, ...)
  end
end

-- `form` may have large (PSB), deep (16 bits) and mode. The merged picture is a plain grey, 9.
function layered.psd(width, height, layers, form)
  form = form or {}
  local records, channels = {}, {}
  add_records(layers, form, records, channels)
  local info = u16(#records) .. table.concat(records) .. table.concat(channels)
  local section = sized(form.deep and "" or info, form.large) .. sized ""
  section = section .. (form.deep and block("Lr16", info, form.large) or "")
  local header = "8BPS" .. u16(form.large and 2 or 1) .. ("\0"):rep(6) .. u16(3)
  header = header .. u32(height) .. u32(width) .. u16(form.deep and 16 or 8) .. u16(form.mode or 3)
  local merged = plane(9, { 0, 0, width, 3 * height }, form)
  return header .. sized "" .. sized "" .. sized(section, form.large) .. merged
end

return layered
