-- Exports that need no runtime. docs/exports.md is its manual.
local frames = require "pipelines.export.frames"
local lists = require "pipelines.base.lists"
local modules_in = require "pipelines.base.modules"
local pages = require "pipelines.export.pages"
local resolutions = require "pipelines.export.resolutions"
local rm = require "rigmill"

local export = {}

---@type rigmill.Option
export.OPTION = {
  type = "list",
  of = "string|step",
  choices = modules_in "pipelines.export.targets",
  default = {},
  summary = "Formats to write beside the pack, or exporters of your own.",
}

---What an exporter is given. An exporter is a step, and returns its files' contents by path.
---@class export.Character
---@field name string
---@field pack rigmill.Blob
---@field flipbook? rigmill.Blob the pack again, or its baked frames; none without art or clips
---@field atlas table the option
---@field model? export.Model of a pack that has only rings
---@field resolution? number of the flipbook, unless that is 1

---@class export.Model
---@field glb rigmill.Blob
---@field hips? string bones, by name
---@field spine? string[]
---@field up? number[]

---What a module in pipelines/export/targets gives.
---@class export.Target
---@field write rigmill.Step|function from an export.Character to its files
---@field plays_cut_outs? boolean it needs no baked frames, though it takes them if there are some
---@field needs_frames? boolean a character that has none is an error
---@field has_resolutions? boolean it is run again for each of atlas.resolutions

---@param exporter string|function
---@return export.Target
local function target_of(exporter)
  if type(exporter) == "string" then
    return require("pipelines.export.targets." .. exporter)
  end
  return { write = exporter }
end

---Whether the rig must be baked for these options. Godot gets frames too if they are baked anyway.
---@param rig pack.Rig
---@param options table the pipeline's
---@return boolean
function export.needs_baking(rig, options)
  if #rig.slots == 0 or frames.is_flipbook(rig) then
    return false
  end
  for _, exporter in ipairs(options.export) do
    if options.bake or not target_of(exporter).plays_cut_outs then
      return true
    end
  end
  return false
end

---Refuses a rig that is past the limits of one of the exporters.
---@param rig pack.Rig
---@param options table the pipeline's
function export.check(rig, options)
  for _, exporter in ipairs(options.export) do
    if target_of(exporter).plays_cut_outs then
      require("pipelines.export.godot.slots").check(rig)
    end
  end
end

local function write(files, quality)
  if rm.type(files) ~= "table" or #files > 0 then
    rm.fail 'an exporter must return its files by path, such as { ["hero.txt"] = "text" }'
  end
  for path, content in pairs(files) do
    rm.write(tostring(path), pages.encoded(content, quality))
  end
end

---@return table character an export.Character, once its futures are done
local function character_of(product, options, flipbook, resolution)
  local character = { name = product.name, pack = product.pack, flipbook = flipbook }
  character.atlas, character.resolution = options.atlas or {}, resolution
  character.model = product.model
  return character
end

local function has_resolutions(exporter)
  return target_of(exporter).has_resolutions
end

local function add_resolutions(results, product, is_baked, options)
  local exporters = lists.filter(options.export, has_resolutions)
  local is_wanted = #exporters > 0 and product.rescale and (product.flipbook or not is_baked)
  for _, resolution in ipairs(is_wanted and resolutions.others(options) or {}) do
    local flipbook = resolutions.flipbook(product, is_baked, resolution, options)
    for _, exporter in ipairs(exporters) do
      local character = character_of(product, options, flipbook, resolution)
      table.insert(results, target_of(exporter).write(character))
    end
  end
end

---In a plan: runs every exporter, and writes what they return.
---@param product deliver.Product
---@param rig pack.Rig what its pack holds
---@param options table the pipeline's
function export.run(product, rig, options)
  local results = {}
  for index, exporter in ipairs(options.export) do
    local character = character_of(product, options)
    if frames.is_flipbook(rig) then
      character.flipbook = product.pack
    elseif options.bake or not target_of(exporter).plays_cut_outs then
      character.flipbook = product.flipbook
    end
    if target_of(exporter).needs_frames then
      frames.refuse_if_none(character)
    end
    results[index] = target_of(exporter).write(character)
  end
  if #results > 0 then
    add_resolutions(results, product, not frames.is_flipbook(rig), options)
  end
  for _, files in ipairs(results) do
    write(rm.get(files), (options.atlas or {}).quality)
  end
end

return export
