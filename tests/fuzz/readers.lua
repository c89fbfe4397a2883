-- The parsers that are written in Lua, by the name of the file that each is given.
local rm = require "rigmill"

local function read_joints(file)
  return require("pipelines.cut.joints").read(file, { width = 64, height = 64 })
end

local function read_atlas(file)
  return require("pipelines.art.readers").read(file, {})
end

local function find_skeletons(file)
  return require("pipelines.art.skeletons").among { file }
end

local function read_skeleton(file)
  require "pipelines.spine.convert"(file)
end

local function measure_clips(file)
  local source = require("pipelines.locomotion.sources").read(file)
  for _, clip in ipairs(source.clips) do
    rm.phase.measure(source.body, clip.tracks, {})
  end
end

local READERS = {
  ["hero.json"] = read_skeleton,
  ["take.bvh"] = measure_clips,
  ["anchors.lock"] = function(file)
    return require("pipelines.sprites.lock").read(".", file.path)
  end,
  ["joints.json"] = read_joints,
  ["joints.yaml"] = read_joints,
  ["sheet.json"] = read_atlas,
  ["sheet.xml"] = read_atlas,
  ["sheet.atlas"] = read_atlas,
  ["sheet.plist"] = read_atlas,
  ["sheet.png.meta"] = read_atlas,
  ["walk.anim"] = read_atlas,
  ["hero.tscn"] = read_atlas,
  ["Contents.json"] = read_atlas,
  ["hero.ase"] = read_atlas,
  ["old.json"] = find_skeletons,
  ["old.skel"] = find_skeletons,
  ["spine.atlas"] = function(file)
    return require("pipelines.spine.atlas").read(file)
  end,
}

rm.step("read", function(file)
  READERS[file.name](file)
end)
