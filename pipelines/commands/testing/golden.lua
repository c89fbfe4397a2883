-- Golden files: what a step gave when its result was last accepted. They lie beside their test.
local difference = require "pipelines.commands.testing.difference"
local rm = require "rigmill"

local golden = {}

local INDENT = 2

---@param value any
---@return string extension
local function extension_of(value)
  local EXTENSIONS = { image = "png", string = "txt", blob = "bin" }
  return EXTENSIONS[rm.type(value)] or "json"
end

---rm.glob passes over such names, so a golden image is never taken for art.
---@param test rigmill.File NAME.test.lua
---@param name string
---@param value any
---@return string
function golden.path(test, name, value)
  local own = rm.unreserved((name:gsub("/", "-")))
  return ("%s.%s.golden.%s"):format(test.path:sub(1, -#".lua" - 1), own, extension_of(value))
end

---@param value any
---@return rigmill.Image|string what is stored
function golden.content(value)
  local kind = rm.type(value)
  if kind == "image" or kind == "string" then
    return value
  end
  return kind == "blob" and value:bytes() or rm.json.encode(value, INDENT) .. "\n"
end

---@return string? problem, rigmill.Image? picture
local function compare_images(before, after, tolerance)
  local is_resized = before.width ~= after.width or before.height ~= after.height
  if not is_resized and before:bytes() == after:bytes() then
    return nil
  end
  local found = difference.measure(before, after, tolerance)
  local problem
  if is_resized then
    local SIZES = "it is %dx%d, and was %dx%d"
    problem = SIZES:format(after.width, after.height, before.width, before.height)
  elseif found.count > 0 then
    local PIXELS = "%d of its pixels differ, by up to %d levels; the first is at %d, %d"
    problem = PIXELS:format(found.count, found.most, unpack(found.first))
  end
  return problem, problem and difference.draw(before, after, found.marks)
end

---A checkout may have changed the line ends.
---@return string? problem
local function compare_lines(before, after)
  local MOST_QUOTED = 80
  local next_before = (before:gsub("\r\n", "\n") .. "\n"):gmatch "(.-)\n"
  local next_after = (after:gsub("\r\n", "\n") .. "\n"):gmatch "(.-)\n"
  local function quoted(line)
    return line and ("`%s`"):format(line:match("^%s*(.*)"):sub(1, MOST_QUOTED)) or "missing"
  end
  for number = 1, math.huge do
    local old, new = next_before(), next_after()
    if old ~= new then
      return ("line %d is %s, and was %s"):format(number, quoted(new), quoted(old))
    elseif not old then
      return nil
    end
  end
end

---@param path string of a golden file that exists
---@param content rigmill.Image|string
---@param tolerance number
---@return string? problem, rigmill.Image? picture of the difference
function golden.compare(path, content, tolerance)
  if type(content) ~= "string" then
    return compare_images(rm.image.decode(rm.file(path)), content, tolerance)
  elseif path:find "%.bin$" then
    return rm.read(path) ~= content and "its bytes differ" or nil
  end
  return compare_lines(rm.read(path), content)
end

return golden
