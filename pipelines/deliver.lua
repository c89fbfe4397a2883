-- The last stage of every stock pipeline: what is done with a finished pack.
local bake = require "pipelines.bake"
local export = require "pipelines.export"
local hitbox = require "pipelines.ground.hitbox"
local pack = require "pipelines.pack"
local report = require "pipelines.report"
local rm = require "rigmill"
local verify = require "pipelines.verify"

local deliver = {}

---@type rigmill.Schema
local OPTIONS = {
  hitbox = hitbox.OPTION,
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
    schema[name] = option
  end
  return schema
end

---@class deliver.Product
---@field name string
---@field pack rigmill.Blob|rigmill.Future
---@field loose? pack.Rig that very rig as pack.loose gives it, which is quicker to check
---@field details? table<string, any> by topic, what was measured on the way; it may hold futures
---@field flipbook? rigmill.Blob|rigmill.Future the baked frames as a pack; this stage sets it

---Adds `details.verify`, a list of verify.Measures, and `flipbook`, if one is baked.
---@param product deliver.Product
---@param rig pack.Rig
---@param checks? verify.Settings
local function bake_and_verify(product, rig, options, checks)
  local for_export, done = export.needs_baking(rig, options), {}
  if options.bake or for_export then
    local baked = bake.run(rig, product.name, options, checks, for_export)
    product.flipbook = baked.flipbook
    for _, take in ipairs(baked.takes) do
      done[take.name] = take.measures
    end
  end
  product.details = product.details or {}
  product.details.verify = checks and verify.run(rig, checks, done)
end

---Call it last, once every other step has been called.
---@param product deliver.Product
---@param options table the pipeline's
function deliver.run(product, options)
  if options.hitbox then
    product.pack = hitbox.add(product.pack, options.hitbox, product.name .. ".rigpack")
  end
  rm.write(rm.unreserved(product.name) .. ".rigpack", product.pack)
  local checks = verify.settings(options.verify, product.name .. ".rigpack")
  local only_checks = not options.bake and #options.export == 0
  if checks or not only_checks then
    local rig = only_checks and product.loose
      or rm.get(pack.read(product.pack --[[@as rigmill.Blob]]))
    bake_and_verify(product, rig, options, checks)
    export.run(product, rig, options)
  end
  report.write(product, options)
end

return deliver
