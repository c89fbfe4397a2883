-- The stock pipeline for skeletal rigs: rig files and Spine exports. See docs/rigs.md.
local atlas = require "pipelines.atlas"
local choose_loops = require "pipelines.pack.loops"
local deliver = require "pipelines.deliver"
local find = require "pipelines.rig.find"
local finish = require "pipelines.rig.finish"
local pictures = require "pipelines.rig.pictures"
local rig_file = require "pipelines.rig.file"
local rm = require "rigmill"
local walks = require "pipelines.gait.walks"

---A rig as it was read, before its images are packed.
---@class rig.Source
---@field rig pack.Rig with no name, images or pages
---@field pictures rig.Picture[]
---@field accept? table[] for `rm.accept`
---@field origin? number[] on the drawing
---@field details? table<string, any> for the report
---@field checks? rig.Check[]

local COUNT_LIMIT = 65535 -- the pack's

local function steps(summary)
  return { type = "list", of = "step", default = {}, summary = summary }
end

local SCHEMA = {
  source = { type = "string", default = ".", summary = "A folder of rigs, or the file of one." },
  name = { type = "string", summary = "The name of a lone rig's pack; by default the target's." },
  scale = {
    type = "number",
    min = 0.001,
    max = 64,
    default = 1,
    summary = "Scales images, bones and motion alike.",
  },
  loop = { type = "list", summary = "The clips of a Spine export that loop; by default, a guess." },
  atlas = atlas.OPTION,
  ring = walks.OPTION,
  before_scale = steps "Steps that change each image, as it was drawn.",
  after_scale = steps "Steps that change each image at its final size.",
  finish = steps "Steps that change the finished rig, before it is packed.",
}

---Packing would refuse it too, but later, and without the file's name.
local function check_counts(file, rig)
  for _, kind in ipairs { "bones", "slots", "skins", "clips" } do
    if #(rig[kind] or {}) > COUNT_LIMIT then
      local MESSAGE = "its %d %s are past the limit of %d; split the character"
      rm.fail { file = file, message = MESSAGE:format(#rig[kind], kind, COUNT_LIMIT) }
    end
  end
end

---@param file rigmill.File
---@return deliver.Product
local function build(file, name, options)
  local format = find.FORMATS:find(file)
  local source = format.kind == "painting" and rig_file.load(file) or format.read(file)
  check_counts(file, source.rig)
  for _, acceptance in ipairs(source.accept or {}) do
    rm.accept(acceptance)
  end
  if format.guesses_loops then
    choose_loops(source.rig.clips, options.loop)
  end
  local entries = pictures.entries(source.pictures, options, source.rig.pixel_art)
  local settings = { name = name, scale = options.scale, finish = options.finish }
  local pages = atlas.build(entries, options.atlas, source.rig.pixel_art)
  local pack = finish(source.rig, pages, settings)
  for _, check in ipairs(options.verify ~= false and source.checks or {}) do
    check.step(pack, check.data, options.scale)
  end
  local details = source.details or {}
  details.drawing = { origin = source.origin, scale = options.scale }
  return { name = name, pack = walks.finish(pack, options.ring), details = details }
end

return rm.pipeline("rig", deliver.with_options(SCHEMA), function(options)
  local files, products = find.rigs(options.source), {}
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
    products[index] = build(file, name, options)
  end
  for _, product in ipairs(products) do
    deliver.run(product, options)
  end
end)
