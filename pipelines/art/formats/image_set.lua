-- An image set in an Xcode asset catalogue: a folder that is one frame, at several scales.
local atlas_data = require "pipelines.art.atlas_data"
local rm = require "rigmill"
local sheet_files = require "pipelines.art.sheet_files"

local table_in = atlas_data.table_in

local function recognises(file)
  return file.name == "Contents.json" and file.folder:find "%.%a+set$"
end

---The other scales are copies, as "@2x" is among loose files. An app's icons are no frames at all.
local function read(file)
  local listed, reel = table_in(rm.json.decode(file), "images"), { frames = {}, sheets = {} }
  local parent, name = file.folder:match "^(.-)([^/]*)%.imageset$"
  local least = math.huge
  for index in ipairs(listed) do
    local entry = table_in(listed, index)
    local image = type(entry.filename) == "string" and sheet_files.named_in(file, entry.filename)
    local scale = tonumber(tostring(entry.scale):match "^%d+" or 1) or 1
    if image and sheet_files.is_image(image) then
      table.insert(reel.sheets, image.path)
      if name and scale < least then
        least, reel.frames[1] = scale, { label = name, source = image }
      end
    end
  end
  reel.family, reel.stands_for = parent, parent and parent .. "images"
  return reel
end

---@type art.Format
return {
  title = "Xcode image set",
  extensions = { "json" },
  kind = "atlas",
  recognises = recognises,
  read = read,
  overruled_by = { "cell" },
}
