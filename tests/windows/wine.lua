-- Runs Windows programs under Wine, in the prefix that run.lua has made.
local shell = require "tests.support.shell"

local wine = {}

wine.folder = shell.root .. "/build/windows"
wine.rigmill = shell.root .. "/tests/windows/rigmill"
wine.linux_rigmill = shell.root .. "/build/release/rigmill"
wine.COMPILER = "x86_64-w64-mingw32-gcc-posix"

-- actor.c, compiled.
wine.actor = shell.root .. "/build/cross/windows/actor.exe"

-- Where the prefix's browser notes the last address that it was given.
wine.opened_page = shell.root .. "/build/cross/windows/opened-page"

-- A path of this machine, as Windows writes it.
function wine.path(path)
  return "Z:" .. path:gsub("/", "\\")
end

-- Whether any process has this text among its arguments.
function wine.is_running(text)
  local pattern = text:gsub("%p", "."):gsub("^%w", "[%0]")
  return shell.run({ "pgrep", "-f", pattern }).status == 0
end

return wine
