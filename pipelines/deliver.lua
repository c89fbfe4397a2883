-- The last stage of every stock pipeline: what is done with a finished pack.
local rm = require "rigmill"

local deliver = {}

---@type rigmill.Schema
local OPTIONS = {
  report = { type = "boolean", default = true, summary = "Whether to write report/index.html." },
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
---@field details? table<string, any> by topic, what was measured on the way; it may hold futures

---Call it last, once every other step has been called.
---@param product deliver.Product
---@param _options table the pipeline's
function deliver.run(product, _options)
  rm.write(product.name .. ".rigpack", product.pack)
end

return deliver
