-- librigpack over the FFI. Its C headers lie in this folder and are read as they are, so there is
-- no second copy of the declarations to fall behind.
local ffi = require "ffi"

local FOLDER = (...):gsub("%.native$", ""):gsub("%.", "/")
local SYSTEM_NAME = ({ Windows = "rigpack.dll", OSX = "librigpack.dylib" })[ffi.os]
local FILE_NAMES = { SYSTEM_NAME }
if not SYSTEM_NAME then
  FILE_NAMES = { "librigpack.so", ("librigpack-%s.so"):format(ffi.arch) }
end

-- The FFI has no preprocessor. All that the headers need of one is whole-number constants.
local function declare(header)
  local path = FOLDER .. "/" .. header
  local text = love.filesystem.read(path)
    or error(path .. " is missing; copy the whole folder that `make love` gives", 0)
  text = text:gsub("\r", ""):gsub("#ifdef __cplusplus.-#endif", "")
  text = text:gsub("\n#define (RIG_[%u_]+) ([%d(][%d <)]*)%f[\n/]", "\nstatic const int %1 = %2;")
  ffi.cdef((text:gsub("\n#[^\n]*", "\n")))
end

-- A library cannot be loaded from inside a .love file, so it may also lie next to that.
local function open_library()
  local game, beside = love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory()
  local paths, complaints = {}, {}
  for _, folder in ipairs { game .. "/" .. FOLDER, game, beside } do
    for _, name in ipairs(FILE_NAMES) do
      table.insert(paths, folder .. "/" .. name)
    end
  end
  table.insert(paths, SYSTEM_NAME or "librigpack.so.1")
  for _, path in ipairs(paths) do
    local loaded, library = pcall(ffi.load, path)
    if loaded then
      return library
    end
    complaints[#complaints + 1] = tostring(library)
  end
  local MESSAGE = "%s cannot be loaded; put it beside the game, or install rigmill.\n%s"
  error(MESSAGE:format(FILE_NAMES[1], table.concat(complaints, "\n")), 0)
end

declare "rigpack.h"
declare "rigground.h"
declare "rigplayer.h"

return open_library()
