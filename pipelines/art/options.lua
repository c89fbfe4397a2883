-- The options for reading art.
local Source = require "pipelines.art.source"
local background = require "pipelines.art.sheets.background"
local grids = require "pipelines.art.grids"

---@type rigmill.Schema
local OPTIONS = {
  include = {
    type = "list",
    holds = "patterns",
    summary = "Files to use although they look like props or exports.",
  },
  exclude = {
    type = "list",
    holds = "patterns",
    summary = "Files or folders to leave out; * and ? are wildcards.",
  },
  cell = {
    type = "string",
    check = function(cell)
      local is_good = cell == "auto" or cell == "none" or cell == "uneven" or grids.parse_cell(cell)
      return not is_good and 'a size such as 32x48, "auto", "uneven" or "none"'
    end,
    summary = 'The size of a sheet\'s cells, such as 32x48; "auto" goes by its gutters, '
      .. '"uneven" takes each figure where it lies, and "none" splits no image.',
  },
  cell_margin = { type = "integer", min = 0, summary = "Pixels around a sheet's grid." },
  cell_spacing = { type = "integer", min = 0, summary = "Pixels between a sheet's cells." },
  background = {
    type = "string",
    check = function(colour)
      local is_good = colour == "auto" or colour == "none" or background.parse(colour)
      return not is_good and 'a colour such as ff00ff, "auto" or "none"'
    end,
    summary = 'The colour to clear from frames and sheets, such as ff00ff; "none" clears nothing.',
  },
  steady = {
    type = "boolean",
    summary = "Whether to hold a sheet's figure still; by default, if it looks generated.",
  },
  rows = { type = "list", summary = "A clip's name for each row of a sheet, from the top." },
  ranges = {
    each = { type = "list", of = "string|integer" },
    summary = "Clips by name, as frames of a sheet or series, counted from 0: ranges.walk=6-11.",
  },
  hide_layers = { type = "list", summary = "Layers or groups not to draw; * and ? are wildcards." },
  show_layers = { type = "list", summary = "Layers or groups to draw although they are hidden." },
  unscanned_layers = {
    type = "list",
    summary = "Layers that are drawn but kept out of the feet scan; by default *shadow*.",
  },
}

local sources = {}

local function key_of_sheet(file, options)
  local path = options.source or "."
  sources[path] = sources[path] or Source.open(path, {})
  return { "sheets", require("pipelines.art.sheet_options").key(file, sources[path]) }
end

local OF_ONE_SHEET = {}
for name in ("cell cell_margin cell_spacing background steady rows ranges"):gmatch "%S+" do
  OF_ONE_SHEET[name], OPTIONS[name].for_file = OPTIONS[name], key_of_sheet
end

OPTIONS.sheets = {
  each = { fields = OF_ONE_SHEET },
  summary = "The same for one image, by its path less the extension: sheets.walk.cell=32x48.",
}

---A pipeline's own options, with these added.
---@param schema rigmill.Schema
---@return rigmill.Schema
return function(schema)
  for name, option in pairs(OPTIONS) do
    schema[name] = option
  end
  return schema
end
