-- The parsers that are written in Lua, by the name of the file that each is given.
local rm = require "rigmill"

local function read_joints(file)
  return require("pipelines.cut.joints").read(file, { width = 64, height = 64 })
end

local function read_atlas(file)
  return require("pipelines.art.atlases").read(file)
end

local READERS = {
  ["joints.json"] = read_joints,
  ["joints.yaml"] = read_joints,
  ["sheet.json"] = read_atlas,
  ["sheet.xml"] = read_atlas,
  ["spine.atlas"] = function(file)
    return require("pipelines.spine.atlas").read(file)
  end,
}

rm.step("read", function(file)
  READERS[file.name](file)
end)
