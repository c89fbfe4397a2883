-- luajit tests/windows/run.lua JOBS [FILE...]: runs specs against build/windows under Wine. By default
-- those of this folder, of the host and of each file format, but what is tagged #posix.
local shell = require "tests.support.shell"
local wine = require "tests.windows.wine"

local SETTINGS = "export WINEPREFIX=%s WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=; "
local settings = SETTINGS:format(shell.quote(shell.root .. "/build/cross/wine"))

local function in_prefix(command)
  return shell.start(settings .. shell.line(command)):wait()
end

local function prepare()
  local manifest = "build/cross/windows/root/manifest.o"
  shell.must { wine.COMPILER, "tests/windows/actor.c", manifest, "-o", wine.actor }
  -- The server and Wine's services stay up, or each test would wait for them to start.
  in_prefix 'mkdir -p "$WINEPREFIX" && wineserver --persistent'
  assert(in_prefix "wineboot >/dev/null 2>&1" == 0, "Wine cannot start")
  local browser = ('"%s" note "%s" "%%1"'):format(
    wine.path(wine.actor),
    wine.path(wine.opened_page)
  )
  local KEY = [[HKCR\http\shell\open]]
  in_prefix(shell.line { "wine", "reg", "delete", KEY, "/f" } .. " >/dev/null")
  in_prefix(
    shell.line { "wine", "reg", "add", KEY .. [[\command]], "/ve", "/d", browser } .. " >/dev/null"
  )
end

-- The other specs are about decisions that Lua makes alike everywhere, and Wine starts slowly.
local FORMATS = [[
  art/animations art/aseprite art/atlas_forms art/bitmaps art/damaged_art art/encodings art/formats
  art/image art/layers art/references deliver/export deliver/render deliver/textures motion/fbx
  motion/locomotion motion/retarget rig/cut_command rig/pack rig/spine rig/spine_constraints]]

local files = arg[2] and shell.line { unpack(arg, 2) }
  or ("windows/* spec/host/* " .. FORMATS:gsub("%S+", "spec/%0")):gsub(
    "(%S+)%s*",
    "tests/%1_spec.lua "
  )
prepare()
local LINE = "CC=%s RIGMILL=%s EXCLUDED_TAGS=posix luajit tests/support/specs.lua %d %s"
local status = in_prefix(LINE:format(wine.COMPILER, shell.quote(wine.rigmill), arg[1], files))
in_prefix "wineserver --kill"
os.exit(status, true)
