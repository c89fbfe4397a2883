-- Exports that need no runtime. docs/exports.md is its manual.
local frames = require "pipelines.export.frames"
local modules_in = require "pipelines.base.modules"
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

---What a module in pipelines/export/targets gives.
---@class export.Target
---@field write rigmill.Step|function from an export.Character to its files
---@field plays_cut_outs? boolean it needs no baked frames, though it takes them if there are some
---@field needs_frames? boolean a character that has none is an error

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

local function write(files)
  if rm.type(files) ~= "table" or #files > 0 then
    rm.fail 'an exporter must return its files by path, such as { ["hero.txt"] = "text" }'
  end
  for path, content in pairs(files) do
    rm.write(tostring(path), content)
  end
end

---In a plan: runs every exporter, and writes what they return.
---@param product deliver.Product
---@param rig pack.Rig what its pack holds
---@param options table the pipeline's
function export.run(product, rig, options)
  local results = {}
  for index, exporter in ipairs(options.export) do
    local character = { name = product.name, pack = product.pack }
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
  for _, files in ipairs(results) do
    write(rm.get(files))
  end
end

return export
