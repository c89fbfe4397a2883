-- The kinds of value beyond Lua's own: files, images, blobs, steps and futures.
local errors = require "rigmill.errors"
local native = require "rigmill.native"

local values = {}

---@class rigmill.File
---@field path string relative to the project
---@field name string "walk.01.png"
---@field stem string "walk.01"
---@field extension string "png", in lower case; empty if there is none
---@field folder string "art/hero"; empty in the project's own folder

---Bytes that stay out of the Lua heap.
---@class rigmill.Blob
---@field size integer
---@field bytes fun(self): string

---RGBA pixels with straight alpha. Coordinates count from 0, and levels run from 0 to 255.
---@class rigmill.Image
---@field width integer
---@field height integer
---@field get fun(self, x: number, y: number): integer, integer, integer, integer zeros outside
---@field set fun(self, x: number, y: number, r: number, g: number, b: number, a?: number)
---@field paste fun(self, source: rigmill.Image, x?: number, y?: number, mode?: "over"|"replace")
---@field copy fun(self): rigmill.Image
---@field crop fun(self, x: integer, y: integer, width: integer, height: integer): rigmill.Image
---@field scale fun(self, factor: number, options?: table): rigmill.Image
---@field flip fun(self, axis?: "x"|"y"): rigmill.Image
---@field bytes fun(self): string all pixels, row by row
---@field pixels fun(self): ffi.cdata* the same bytes in place, to read and write, from index 0
---@field [string] any the other steps of the image plugin

local kinds = {
  [native.file_metatable] = "file",
  [native.step_metatable] = "step",
  [native.future_metatable] = "future",
  image = "image",
  blob = "blob",
}

---Like `type`, but also gives "file", "image", "blob", "step" and "future".
---@param value any
---@return string
function values.type(value)
  return kinds[getmetatable(value)] or type(value)
end

local file_parts = {}

function file_parts.name(path)
  return path:match "[^/]*$"
end

function file_parts.folder(path)
  local folder = path:match "^(.*)/[^/]*$"
  local is_root = folder and (folder == "" or folder:find "^%a:$")
  return is_root and native.root(path) ~= "" and folder .. "/" or folder or ""
end

function file_parts.stem(path)
  local name = file_parts.name(path)
  return name:match "^(.+)%.[^.]*$" or name
end

function file_parts.extension(path)
  return (file_parts.name(path):match "^.+%.([^.]*)$" or ""):lower()
end

function native.file_metatable.__index(file, key)
  return file_parts[key] and file_parts[key](file.path)
end

function native.file_metatable.__tostring(file)
  return file.path
end

function native.file_metatable.__eq(left, right)
  return left.path == right.path
end

function native.file_metatable.__concat(left, right)
  return tostring(left) .. tostring(right)
end

---@param file rigmill.File|string
---@return string
function values.path(file)
  if values.type(file) == "file" then
    return file.path
  elseif type(file) ~= "string" then
    errors.misuse("expected a file or a path, but got a %s", values.type(file))
  elseif file:find "%z" then
    local message = ('the file name "%s..." holds a zero byte; mend it'):format(file:match "^%Z*")
    errors.raise { code = "input", message = message }
  end
  return file --[[@as string]]
end

---A file value for a path. Passing it to a step makes its content an input of that step.
---@param path string|rigmill.File relative to the project
---@return rigmill.File
function values.file(path)
  return setmetatable({ path = values.path(path) }, native.file_metatable)
end

---A path as a pattern that matches only itself.
---@param path string
---@return string
function values.escape(path)
  return (path:gsub("[*?[\\]", "\\%0"))
end

---Whether there is a file at a path. The answer is tracked.
---@param file rigmill.File|string
---@return boolean
function values.exists(file)
  return #native.glob(values.escape(values.path(file))).files > 0
end

function native.image:pixels()
  return require("ffi").cast("uint8_t *", self:address())
end

return values
