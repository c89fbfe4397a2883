-- The one description of the build. Folders and files are found, not listed: a folder in plugins/
-- is a plugin, and a C file in tests/unit/ or tests/bench/ is a program.

newoption { trigger = "tests", description = "Build the unit tests too" }
newoption { trigger = "fuzz", description = "Build the fuzzer too, in the fuzz configuration" }
newoption { trigger = "bench", description = "Build the benchmarks too; they link their peers" }
newoption {
  trigger = "cross",
  value = "SYSTEM",
  description = "Build for another system, with the compiler and libraries of packaging/",
  allowed = { { "windows", "x86-64, with MinGW-w64" }, { "arm64", "Linux" } },
}

local is_windows = _OPTIONS.cross == "windows"
local build_folder = _OPTIONS.cross and "build/cross/" .. _OPTIONS.cross or "build"
local library_extension = is_windows and ".dll" or ".so"

-- The outside libraries of each plugin. No other part links them.
local plugin_libraries = {
  gif = { "gif" },
  image = { "webpdemux", "webp", "exif", "jpeg" },
  xml = { "expat" },
  ora = { "zip", "expat" },
  krita = { "zip", "expat" },
  fbx = { "assimp" },
  gltf = { "jansson" },
  json = { "jansson" },
  yaml = { "yaml" },
}

-- The folders of plugins/lib, each before those that it uses.
local shared_libraries = { "lib_document", "lib_motion", "lib_raster", "lib_png", "lib_base" }

-- The peers that each benchmark is measured beside.
local bench_libraries = { pixman = { "pixman-1", "png" }, canvases = { "png" } }

-- On Windows the libraries are static, so each is followed by those that it uses.
local maths = is_windows and "maths" or "m"
local host_libraries = { "uv", "luajit-5.1", "xxhash", "z", maths }
local system_libraries = is_windows and { "ws2_32", "psapi", "iphlpapi", "userenv" } or { "dl" }
if is_windows then
  table.insert(plugin_libraries.fbx, "stdc++")
end

local configuration_names = { "release", "sanitize", "fuzz" }

local function define(name, its_kind, subfolder)
  project(name)
  kind(its_kind)
  language "C"
  for _, configuration_name in ipairs(configuration_names) do
    filter("configurations:" .. configuration_name)
    targetdir(build_folder .. "/" .. configuration_name .. (subfolder or ""))
  end
  filter {}
end

local function use_c11()
  buildoptions { "-std=c11" }
  defines { "_GNU_SOURCE" }
end

local function use_host()
  use_c11()
  includedirs { "host", "host/include" }
  buildoptions { "`pkg-config --cflags luajit`" }
end

local function link_host()
  links { "host" }
  links(host_libraries)
  links(system_libraries)
  if is_windows then
    local STACK_SIZE = 8 * 1024 * 1024 -- as on Linux
    targetextension ".exe"
    linkoptions { "../root/manifest.o", "-Wl,--stack," .. STACK_SIZE }
  else
    linkoptions { "../maths.o" }
  end
end

local function use_plugin_header()
  use_c11()
  includedirs { "host/include", "plugins", "runtime" }
  buildoptions { "-fPIC", "-fvisibility=hidden" }
end

local function define_test_program(name, source)
  define(name, "ConsoleApp")
  use_host()
  includedirs { "plugins", "runtime", "tests" }
  files { source, "tests/support/*.c" }
  links { "host" }
  links(shared_libraries)
  links { "rigpack", "deflate", "pthread" }
  links(host_libraries)
  links(system_libraries)
end

workspace "rigmill"
configurations(configuration_names)
location(build_folder .. "/make")
objdir(build_folder .. "/objects")
symbols "On"
buildoptions {
  "-Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla",
  "-Wno-missing-field-initializers",
  "-ffp-contract=off", -- the same input gives the same bytes, with or without fused multiplies
}

if is_windows then
  buildoptions { "-isystem ../../../../packaging/windows/include -isystem ../root/include" }
  defines { "FD_SETSIZE=1024", "XML_STATIC", "ZIP_STATIC", "YAML_DECLARE_STATIC" }
  linkoptions { "-static -L../root/lib -Wl,--no-insert-timestamp" }
elseif _OPTIONS.cross then
  local LIBRARIES = "../root/usr/lib/aarch64-linux-gnu"
  buildoptions { "-fno-tree-loop-vectorize" } -- GCC 12 crashes on a loop of fmin for ARM64
  buildoptions { "-isystem ../root/usr/include -isystem ../root/usr/include/aarch64-linux-gnu" }
  linkoptions {
    "-L" .. LIBRARIES,
    "-Wl,-rpath-link," .. LIBRARIES .. ":../root/lib/aarch64-linux-gnu",
  }
end

filter "configurations:release"
optimize "On"

filter "configurations:sanitize"
buildoptions { "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all" }
linkoptions { "-fsanitize=address,undefined" }

filter "configurations:fuzz" -- needs clang
defines { "RIGMILL_FUZZING" }
buildoptions { "-O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all" }
linkoptions { "-fsanitize=address,undefined" }

filter {}

define("rigpack", "StaticLib")
files { "runtime/*.c" }
buildoptions { "-std=c99 -pedantic -fPIC" }

define("rigpack_shared", "SharedLib", "/shared")
targetname "rigpack"
files { "runtime/*.c" }
defines { "RIGPACK_SHARED" }
buildoptions { "-std=c99 -pedantic -fPIC -fvisibility=hidden" }
links { "z", maths }
if is_windows then
  targetprefix ""
  targetextension(library_extension)
  linkoptions { "-Wl,--exclude-libs,ALL" }
else
  linkoptions { "-Wl,-soname,librigpack.so.1" }
end

define("host", "StaticLib")
use_host()
files { "host/**.c" }
excludes { "host/main.c", is_windows and "host/system/*_posix.c" or "host/system/*_windows.c" }

define("rigmill", "ConsoleApp")
use_host()
files { "host/main.c" }
link_host()

for _, name in ipairs(shared_libraries) do
  define(name, "StaticLib")
  use_plugin_header()
  files { "plugins/lib/" .. name:gsub("^lib_", "") .. "/*.c" }
end

for _, folder in ipairs(os.matchdirs "plugins/*") do
  local name = path.getname(folder)
  if name ~= "lib" then
    define("plugin_" .. name, "SharedLib", "/plugins")
    targetname(name)
    targetprefix ""
    targetextension(library_extension)
    use_plugin_header()
    files { folder .. "/*.c" }
    links(shared_libraries)
    links { "rigpack" }
    links(plugin_libraries[name] or {})
    links { "deflate", "z", maths } -- for plugins/lib; kept only by a plugin that calls them
    linkoptions { "-Wl,--as-needed,--exclude-libs,ALL" }
  end
end

for _, source in ipairs(_OPTIONS.tests and os.matchfiles "tests/unit/*.c" or {}) do
  define_test_program("test_" .. path.getbasename(source), source)
  links { "cmocka" }
end

-- The program as it watches on systems other than Linux.
if _OPTIONS.tests then
  define("rigmill_portable", "ConsoleApp")
  use_host()
  defines { "RIGMILL_PORTABLE_EVENTS" }
  files { "host/main.c", "host/system/events_portable.c" }
  link_host()
end

for _, source in ipairs(_OPTIONS.bench and os.matchfiles "tests/bench/*.c" or {}) do
  define_test_program("bench_" .. path.getbasename(source), source)
  buildoptions { "`pkg-config --cflags pixman-1`" }
  links(bench_libraries[path.getbasename(source)] or {})
end

if _OPTIONS.fuzz then
  define_test_program("fuzz", "tests/fuzz/*.c")
  linkoptions { "-fsanitize=fuzzer" }
end
