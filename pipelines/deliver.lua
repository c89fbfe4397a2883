-- The last stage of every stock pipeline: what is done with a finished rig.
local atlas = require "pipelines.atlas"
local bake = require "pipelines.bake"
local export = require "pipelines.export"
local hitbox = require "pipelines.ground.hitbox"
local machine = require "pipelines.pack.machine"
local mirror = require "pipelines.pack.mirror"
local pack = require "pipelines.pack"
local report = require "pipelines.report"
local rm = require "rigmill"
local verify = require "pipelines.verify"

local deliver = {}

---@type rigmill.Schema
local OPTIONS = {
  hitbox = hitbox.OPTION,
  machine = machine.OPTION,
  bake = bake.OPTION,
  export = export.OPTION,
  verify = verify.OPTION,
  report = report.OPTION,
}

---A pipeline's own options, with those of this stage added.
---@param schema rigmill.Schema
---@return rigmill.Schema
function deliver.with_options(schema)
  for name, option in pairs(OPTIONS) do
    schema[name], option.is_late = option, true
  end
  return schema
end

---Refuses now what the later stages would refuse after the work. Call it once the clips are known.
---@param rig pack.Rig it needs no images, and a flipbook needs only its clips
---@param options table the pipeline's
function deliver.check(rig, options)
  atlas.check(options.atlas or {})
  report.check(options)
  if #(options.finish or {}) > 0 then
    return -- those steps may yet change the rig
  end
  export.check(rig, options)
  if rig.clips and (options.bake or export.needs_baking(rig, options)) then
    bake.check(rig.clips, options)
  end
end

---@class deliver.Product
---@field name string
---@field rig pack.Rig complete; it is read from `pack` if only that is given
---@field model? export.Model
---@field checks? rig.Check[] of its suppliers
---@field pack? rigmill.Blob|rigmill.Future this stage sets it
---@field details? table<string, any> by topic, what was measured on the way; it may hold futures
---@field flipbook? rigmill.Blob|rigmill.Future the baked frames as a pack; this stage sets it
---@field baked? bake.Result likewise
---@field rescale? fun(resolution: number): pack.Rig the rig at another size, made from its sources

---Adds `details.verify`, a list of verify.Measures, and `flipbook`, if one is baked.
---@param product deliver.Product
---@param rig pack.Rig
---@param checks? verify.Settings
local function bake_and_verify(product, rig, options, checks)
  local for_export, done = export.needs_baking(rig, options), {}
  if options.bake or for_export then
    local baked = bake.run(rig, product.name, options, checks, for_export)
    product.flipbook, product.baked = baked.flipbook, baked
    for _, take in ipairs(baked.takes) do
      done[take.name] = take.measures
    end
  end
  product.details = product.details or {}
  product.details.verify = checks and verify.run(mirror.left_out(rig), checks, done)
end

---Call it last, once every other step has been called.
---@param product deliver.Product
---@param options table the pipeline's
function deliver.run(product, options)
  product.rig = product.rig or rm.get(pack.read(product.pack --[[@as rigmill.Blob]]))
  local rig, file = product.rig, product.name .. ".rigpack"
  if options.hitbox then
    hitbox.add(rig, options.hitbox, file)
  end
  if options.machine then
    machine.add(rig, options.machine)
  end
  product.pack = pack.write(rig)
  rm.write(rm.unreserved(file), product.pack)
  report.preview(product, options)
  local checks = verify.settings(options.verify, file)
  for _, check in ipairs(checks and product.checks or {}) do
    check.step(product.pack, check.data, options.scale)
  end
  bake_and_verify(product, rig, options, checks)
  export.run(product, rig, options)
  report.write(product, options)
end

return deliver
