-- The JSON that Spine 4 exports.
local old = require "pipelines.art.formats.spine_old"
local rm = require "rigmill"

local OPENING = '{"skeleton":{'

---An export that ends before its bones must be refused, not passed over for its atlas's page.
local function is_cut_export(file, text)
  local content = text:gsub("^\239\187\191", ""):gsub("%s+", "")
  local begins_as_one = OPENING:sub(1, #content) == content:sub(1, #OPENING)
  return begins_as_one and #rm.glob(rm.escape(file.path:match "^.*/" or "") .. "*.atlas*") > 0
end

local function is_export(file)
  local text = rm.read(file):gsub("%z", "") -- as UTF-16 has them
  local is_spine = text:find '"skeleton"%s*:%s*{' and text:find '"bones"%s*:'
  return (is_spine or is_cut_export(file, text)) and not old.recognises(file)
end

local function read(file)
  return require("pipelines.spine").load(file)
end

---@type rig.Format
return {
  title = "Spine JSON",
  extensions = { "json" },
  beside = "atlas",
  recognises = is_export,
  read = read,
  guesses_loops = true,
}
