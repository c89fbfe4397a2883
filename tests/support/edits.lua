-- Seeded random edits to a folder of frames, in all the ways that people and programs save.
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local edits = {}

local FOLDERS = { "art/", "art/side/", "art/side/deep/", "art/back/" }
local CLIPS = { "idle", "walk", "Run" }

local function pick(list)
  return list[math.random(#list)]
end

function edits.frame()
  local picture, shade = png.picture(24, 32), math.random(3) * 60
  picture:fill(8, math.random(4, 6), 8, 22, shade, 90, 40)
  return picture:fill(math.random(4, 16), 24, 4, 6, 30, 30, shade):encode()
end

local function new_path()
  return ("%s%s_%d.png"):format(pick(FOLDERS), pick(CLIPS), math.random(0, 5))
end

local function existing_path(project)
  local paths = {}
  for path in pairs(shell.tree(project:path "art", "art/")) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths[1] and pick(paths)
end

local operations = {
  function(project)
    project:write(new_path(), edits.frame())
  end,
  function(project, path)
    project:write(path, edits.frame())
  end,
  function(project, path)
    project:write(path .. ".tmp", edits.frame())
    project:rename(path .. ".tmp", path)
  end,
  function(project, path)
    local bytes, file = edits.frame(), assert(io.open(project:path(path), "wb"))
    file:write(bytes:sub(1, 40))
    file:flush()
    shell.sleep(0.002)
    file:write(bytes:sub(41))
    file:close()
  end,
  function(project, path)
    project:rename(path, new_path())
  end,
  function(project, path)
    os.remove(project:path(path))
  end,
  function(project)
    project:write(new_path(), edits.frame())
  end,
  function(project)
    local from, to = pick { "art/side", "art/back" }, pick { "art/side", "art/back", "art/front" }
    if not os.rename(project:path(from), project:path(to)) and math.random(3) == 1 then
      shell.run { "rm", "-r", project:path(to) }
    end
  end,
}

function edits.apply_one(project)
  pick(operations)(project, existing_path(project) or "art/idle_0.png")
  if not existing_path(project) then
    project:write("art/idle_0.png", edits.frame())
  end
end

return edits
