-- Finds the clips in a folder of art, however it was saved. docs/formats.md is its manual.
local Source = require "pipelines.art.source"
local props = require "pipelines.art.props"
local rm = require "rigmill"
local runs = require "pipelines.art.runs"

local art = {}

---Plain data, to pass to a step that calls art.load.
---@class art.Frame
---@field file string the path of the file that it comes from. Not a rigmill.File: a step that is
---given an unchanged frame of a changed file need not run again.
---@field name string unique in its source; for an image, its path there without the extension
---@field duration? number in seconds
---@field pivot? number[] x and y on the canvas
---@field boxes? { name: string, x: number, y: number, width: number, height: number }[]
---@field scan_differs? boolean whether art.load_for_scan gives another picture
---@field source? rigmill.File the image, if the frame is a whole file

---@class art.Clip
---@field name string
---@field loop? boolean only if the file says
---@field frames art.Frame[] in play order

local IMAGES = { png = true, jpg = true, jpeg = true }

---@type rigmill.Schema
local OPTIONS = {
  include = { type = "list", summary = "Files to use although they look like props or exports." },
  exclude = { type = "list", summary = "Files or folders to leave out; * and ? are wildcards." },
}

---A pipeline's own options, with those for reading art added.
---@param schema rigmill.Schema
---@return rigmill.Schema
function art.with_options(schema)
  for name, option in pairs(OPTIONS) do
    schema[name] = option
  end
  return schema
end

local function folder_name(source)
  local name = source.root:match "([^/]*[^/.][^/]*)/$"
  local is_planning, target = pcall(rm.target)
  return name or is_planning and target.name or "default"
end

---In a plan: the clips in a folder or a file. Fails if there are none.
---@param path string relative to the project, or absolute
---@param options? table
---@return { clips: art.Clip[] }
function art.find(path, options)
  local source, entries = Source(path, options or {}), {}
  for _, file in ipairs(source.files) do
    if IMAGES[file.extension] then
      local name = source:relative(file):match "^(.*)%."
      local frame = { file = file.path, name = name, source = file }
      table.insert(entries, { folder = source:folder_of(file), stem = file.stem, frame = frame })
    end
  end
  if #entries == 0 then
    local MESSAGE = 'no frames in "%s"; put images such as walk_1.png there, or set source=FOLDER'
    rm.fail { code = "empty", message = MESSAGE:format(path) }
  end
  return { clips = runs.to_clips(props.remove(runs.gather(entries), source), folder_name(source)) }
end

---In a step: a frame on its full canvas.
---@param frame art.Frame
---@return rigmill.Image
function art.load(frame)
  return rm.image.decode(frame.source)
end

---The same, without the layers that are kept out of the feet scan.
---@param frame art.Frame
---@return rigmill.Image
function art.load_for_scan(frame)
  return art.load(frame)
end

---A few words on the art in a folder, or nil if it has none. Reads no file.
---@param path string
---@return string?
function art.fits(path)
  local count = 0
  for _, file in ipairs(Source(path, {}).files) do
    count = count + (IMAGES[file.extension] and 1 or 0)
  end
  return count > 0 and ("%d image%s"):format(count, count == 1 and "" or "s") or nil
end

return art
