-- A small real disk that needs no privilege: a tmpfs in a user and mount namespace of its own.
-- Only the commands that it wraps see it at `folder`; the test itself looks through `outside`.
local lfs = require "lfs"
local shell = require "tests.support.shell"

local disk = { PAGE = 4096 }

local Disk = {}
Disk.__index = Disk

local ROOMY = "size=64m,nr_inodes=10000"

-- Some containers allow no user namespaces.
function disk.is_possible()
  return shell.run({ "unshare", "-rm", "mount", "-t", "tmpfs", "none", shell.folder() }).status == 0
end

function disk.mount()
  local folder = shell.folder()
  local SCRIPT = 'mount -t tmpfs -o "$1" none "$0" && mkdir "$0/ready" && exec sleep 600'
  local keeper =
    shell.start("exec " .. shell.line { "unshare", "-rm", "sh", "-c", SCRIPT, folder, ROOMY })
  local outside = ("/proc/%d/root%s"):format(keeper.pid, folder)
  shell.wait_for("the disk", function()
    return lfs.rmdir(outside .. "/ready")
  end)
  return setmetatable({ folder = folder, outside = outside, keeper = keeper }, Disk)
end

function Disk:unmount()
  self.keeper:stop "KILL"
end

-- Runs a list of words in a folder, where the disk can be seen.
function Disk:run(command, folder)
  local enter = { "nsenter", "-t", self.keeper.pid, "-U", "-m", "--preserve-credentials" }
  local LINE = "%s env -C %s %s"
  return shell.run(LINE:format(shell.line(enter), shell.quote(folder or "/"), shell.line(command)))
end

-- Left to itself, mount would repeat the owner's id as it is outside the namespace.
function Disk:remount(options)
  local result =
    self:run { "mount", "--options-mode=ignore", "-o", "remount," .. options, self.folder }
  assert(result.status == 0, result.text)
end

-- Leaves room for only so many more "pages" or "files".
function Disk:leave(count, unit)
  local status = self:run { "stat", "-f", "-c", "%b %f %c %d", self.folder }
  local pages, free_pages, files, free_files = status.stdout:match "(%d+) (%d+) (%d+) (%d+)"
  if unit == "pages" then
    self:remount("nr_blocks=" .. pages - free_pages + count)
  else
    self:remount("nr_inodes=" .. files - free_files + count)
  end
end

function Disk:make_room()
  self:remount(ROOMY)
end

return disk
