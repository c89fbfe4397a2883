-- The stock pipeline for skeletal rigs: rig files and Spine exports. See docs/rigs.md.
local add_motion = require "pipelines.rig.motion"
local atlas = require "pipelines.atlas"
local choose_loops = require "pipelines.pack.loops"
local copy = require "pipelines.base.copy"
local deliver = require "pipelines.deliver"
local find = require "pipelines.rig.find"
local finish = require "pipelines.rig.finish"
local give_maps = require "pipelines.rig.maps"
local give_meshes = require "pipelines.rig.meshing"
local halve_joints = require "pipelines.rig.halfway"
local joints = require "pipelines.rig.joints"
local lists = require "pipelines.base.lists"
local mirror = require "pipelines.pack.mirror"
local name_option = require "pipelines.base.name_option"
local pictures = require "pipelines.rig.pictures"
local rig_file = require "pipelines.rig.file"
local rm = require "rigmill"
local schema = require "pipelines.pack.schema"
local springs = require "pipelines.pack.springs"
local walks = require "pipelines.gait.walks"

---A rig as it was read, before its images are packed.
---@class rig.Source
---@field rig pack.Rig with no name, images or pages
---@field pictures rig.Picture[]
---@field bends? table<string, rig.Bend> by slot; their parts have no meshes yet
---@field springs? pack.Spring[] not yet in the rig's clips
---@field chains? rig.ChainsOutline for the wind on those, in clips that are added
---@field starters? table<string, motion.Stated> by name, the clips that a motion file may replace
---@field turning? table<string, rig.Turning> by clip
---@field accept? table[] for `rm.accept`
---@field origin? number[] on the drawing
---@field has_joints? boolean its reader has applied the option `joints`
---@field details? table<string, any> for the report
---@field checks? rig.Check[]

local function steps(stage, summary)
  return { type = "list", of = "step", default = {}, stage = stage, summary = summary }
end

local SCHEMA = {
  source = {
    type = "string",
    holds = "path",
    default = ".",
    summary = "A folder of rigs, or the file of one.",
  },
  name = name_option "The name of a lone rig's pack; by default the target's.",
  scale = {
    type = "number",
    min = 0.001,
    max = 64,
    default = 1,
    summary = "Scales images, bones and motion alike.",
  },
  loop = { type = "list", summary = "The clips of a Spine export that loop; by default, a guess." },
  physics = { type = "boolean", default = true, summary = "Whether springs move their bones." },
  joints = joints.OPTION,
  motion = require "pipelines.rig.motion.options",
  ring = walks.OPTION,
  before_scale = steps("part", "Steps that change each image, as it was drawn."),
  after_scale = steps("part", "Steps that change each image at its final size."),
  finish = steps("rig", "Steps that change the finished rig, before it is packed."),
}

---A project's own steps may change images and pages, so only a rig that has met none is loose. That
---one need not wait for its pages.
---@param sheets atlas.Atlas
---@return pack.Rig
local function finished(rig, name, sheets, options)
  local is_loose = #options.finish == 0
  rig.name, rig.images, rig.pages = name, sheets.images, not is_loose and sheets.pages or nil
  rig = finish(rig, { scale = options.scale, finish = options.finish })
  if is_loose then
    rig.pages = sheets.pages
    atlas.loosen(rig, sheets)
  end
  return rig
end

---The rig with the motion of its springs, and with bones that keep its bent joints thick.
---@param source rig.Source
---@return pack.Rig
local function flexed(source, options)
  local rig = source.rig
  if options.physics and #(source.springs or {}) > 0 then
    rig.clips = springs.solve(rig, source.springs)
  end
  if next(source.bends or {}) then
    halve_joints(rig)
  end
  return rig
end

---@param file rigmill.File
---@param movable pack.Bone[] it adds the bones that the option `joints` can move
---@return deliver.Product
local function build(file, name, options, movable)
  local format = find.FORMATS:find(file)
  local read = format.kind == "painting" and rig_file.load or format.read
  local source = read(file, options.joints)
  lists.append(movable, source.has_joints and source.rig.bones or {})
  schema.check_counts(file, source.rig)
  deliver.check(source.rig, options)
  for _, acceptance in ipairs(source.accept or {}) do
    rm.accept(acceptance)
  end
  if format.guesses_loops then
    choose_loops(source.rig.clips, options.loop)
  end
  if options.maps then
    give_maps(file, source.pictures)
  end
  local entries = pictures.entries(source.pictures, options, source.rig)
  if next(source.bends or {}) then
    give_meshes(source, entries, options.scale)
  end
  add_motion(source, file, entries, options)
  local rig = flexed(source, options)
  if options.mirror then
    rig.clips = rm.get(rig.clips)
    mirror.add_to_skeleton(rig, options.mirror)
  end
  rig = finished(rig, name, atlas.build(entries, options.atlas, rig.pixel_art), options)
  walks.finish(rig, options.ring)
  local details = source.details or {}
  details.drawing = { origin = source.origin, scale = options.scale, turning = source.turning }
  local product = { name = name, rig = rig, details = details, checks = source.checks }
  function product.rescale(resolution)
    local other = copy(options)
    other.scale = options.scale * resolution
    return build(file, name, other, {}).rig
  end
  return product
end

return rm.pipeline("rig", deliver.with_options(atlas.with_options(SCHEMA)), function(options)
  local files, products, movable, clips = find.rigs(options.source), {}, {}, {}
  for _, skeleton in ipairs(find.unreadable(options.source, files)) do
    local skeletons = require "pipelines.art.skeletons"
    if #files == 0 then
      skeletons.refuse(skeleton)
    end
    skeletons.warn(skeleton)
  end
  if #files == 0 then
    local MESSAGE =
      'there is no NAME.rig.lua and no Spine JSON at "%s"; set `source` to their folder'
    rm.fail(MESSAGE:format(options.source))
  elseif #files > 1 and options.name then
    local MESSAGE = '`name` names one pack, but "%s" holds %d rigs; set `source` to the file of one'
    rm.fail(MESSAGE:format(options.source, #files))
  end
  for index, file in ipairs(files) do
    local name = #files > 1 and file.stem:gsub("%.rig$", "") or options.name or rm.target().name
    products[index] = build(file, name, options, movable)
    lists.append(clips, products[index].rig.clips)
  end
  mirror.check(options.mirror, clips)
  joints.check(options.joints, movable)
  for _, product in ipairs(products) do
    deliver.run(product, options)
  end
end)
