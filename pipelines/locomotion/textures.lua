-- Finds the image that a material names: embedded in its file, or within the project.
local references = require "pipelines.base.references"
local rm = require "rigmill"

local textures = {}

-- glTF holds PNG and JPEG. Images of these other kinds become PNG.
local SIGNATURES = { "\137PNG", "\255\216\255" }
local CONVERTED = { tga = true, bmp = true, gif = true, webp = true }

---@param path string as the artist's machine wrote it
---@return string
function textures.name_of(path)
  return (path:match("[^/\\]*$"):lower())
end

local function embedded_in(images, path)
  local namesake
  for _, image in ipairs(images) do
    if image.path == path then
      return image.bytes
    elseif textures.name_of(image.path) == textures.name_of(path) then
      namesake = namesake or image.bytes
    end
  end
  return namesake
end

local function nearest_named(folder, name)
  local best
  for _, file in ipairs(rm.glob(folder == "" and "**/*" or rm.escape(folder) .. "/**/*")) do
    if file.name:lower() == name and (not best or #file.folder < #best.folder) then
      best = file
    end
  end
  return best
end

---The path is seldom true on another machine. So a file of its name will do: under the folder of
---the file that names it, and else anywhere in the project.
local function beside(holder, path)
  local stated = references.resolve(holder, (path:gsub("\\", "/")))
  if stated and stated.extension ~= "" and rm.exists(stated) then
    return stated
  end
  local name = textures.name_of(path)
  return nearest_named(holder.folder, name) or nearest_named("", name)
end

---@param holder rigmill.File
---@param path string
---@param cause string
function textures.warn(holder, path, cause)
  local MESSAGE = 'the texture "%s" is left out, since %s'
  local message = MESSAGE:format(path:gsub("[%c\128-\255]", "?"), cause)
  rm.finding { code = "texture", file = holder, message = message }
end

---Call it in a step.
---@param holder rigmill.File
---@param embedded { path: string, bytes: rigmill.Blob }[]
---@param path string
---@return rigmill.Blob? image a PNG or a JPEG; none, with a warning, if there is no such
function textures.load(holder, embedded, path)
  local source = embedded_in(embedded, path) or beside(holder, path)
  if not source then
    return textures.warn(holder, path, "it is not in the project; put it beside this file")
  end
  local bytes = source.path and rm.read(source) or source:bytes()
  for _, signature in ipairs(SIGNATURES) do
    if bytes:sub(1, #signature) == signature then
      return rm.blob(bytes)
    end
  end
  if CONVERTED[textures.name_of(path):match "[^.]*$"] then
    return rm.image.encode(rm.image.decode(source))
  end
  return textures.warn(holder, path, "it is no PNG, JPEG, TGA, BMP, GIF or WebP; save it as one")
end

return textures
