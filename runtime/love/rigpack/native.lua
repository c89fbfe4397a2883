-- librigpack over the FFI. Its C headers lie in this folder and are read as they are, so there is
-- no second copy of the declarations to fall behind.
local ffi = require "ffi"

local FOLDER = (...):gsub("%.native$", ""):gsub("%.", "/")
local FILE_NAMES = { Windows = "rigpack.dll", OSX = "librigpack.dylib" }
local FILE_NAME = FILE_NAMES[ffi.os] or "librigpack.so"
local INSTALLED_NAME = FILE_NAMES[ffi.os] or "librigpack.so.1"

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
  local game, complaints = love.filesystem.getSource(), {}
  for _, path in ipairs {
    game .. "/" .. FOLDER .. "/" .. FILE_NAME,
    game .. "/" .. FILE_NAME,
    love.filesystem.getSourceBaseDirectory() .. "/" .. FILE_NAME,
    INSTALLED_NAME,
  } do
    local loaded, library = pcall(ffi.load, path)
    if loaded then
      return library
    end
    complaints[#complaints + 1] = tostring(library)
  end
  local MESSAGE = "%s cannot be loaded; put it beside the game, or install rigmill.\n%s"
  error(MESSAGE:format(FILE_NAME, table.concat(complaints, "\n")), 0)
end

declare "rigpack.h"
declare "rigground.h"
declare "rigplayer.h"

return open_library()
