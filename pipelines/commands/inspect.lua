local lists = require "pipelines.base.lists"
local machine = require "pipelines.pack.machine"
local pack = require "pipelines.pack"
local rm = require "rigmill"

local NAMED = { "bones", "slots", "skins", "variants", "marks", "meshes" }

---@param file rigmill.File
local function describe(file)
  local decoded, rig = rm.pack.decode(file), pack.read(file)
  ---@type table<string, any>
  local data = { version = decoded.version, name = rig.name, pixel_art = rig.pixel_art }
  data.ground, data.shadow_width, data.height = rig.ground, rig.shadow_width, rig.height
  data.chunks, data.images, data.clips, data.pages = decoded.chunks, #rig.images, {}, {}
  for _, kind in ipairs(NAMED) do
    data[kind] = lists.pluck(rig[kind] or {}, "name")
  end
  data.machine = machine.of(rig)
  for index, clip in ipairs(rig.clips) do
    data.clips[index] = { name = clip.name, duration = clip.duration, loop = clip.loop }
    data.clips[index].frames = clip.frames > 0 and clip.frames or nil
    data.clips[index].stride = clip.stride ~= 0 and clip.stride or nil
    data.clips[index].events = clip.events
  end
  for index, page in ipairs(rig.pages) do
    data.pages[index] = { width = page.width, height = page.height, bytes = page.png.size }
  end
  return data
end

local function as_text(data)
  local lines =
    { ("%s: format version %d, %d images"):format(data.name, data.version, data.images) }
  local function add(format, ...)
    lines[#lines + 1] = format:format(...)
  end
  for _, kind in ipairs(NAMED) do
    if #data[kind] > 0 then
      add("%-9s%s", kind, table.concat(data[kind], ", "))
    end
  end
  for kind, items in pairs(data.machine or {}) do
    add("%-8s %s", kind, table.concat(lists.pluck(items, "name"), ", "))
  end
  add "\nclip                      seconds  frames"
  for _, clip in ipairs(data.clips) do
    add(
      "%-24s %8.3f %7s  %s",
      clip.name,
      clip.duration,
      clip.frames or "",
      clip.loop and "loop" or "once"
    )
  end
  add "\nchunk      bytes   inflated"
  local page = 0
  for _, chunk in ipairs(data.chunks) do
    page = page + (chunk.tag == "PNG " and 1 or 0)
    local size = chunk.tag == "PNG " and data.pages[page]
    local remark = size and ("  %dx%d"):format(size.width, size.height) or ""
    add("%s %11d %10d%s", chunk.tag, chunk.bytes, chunk.plain_bytes, remark)
  end
  return table.concat(lines, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Lists what a pack holds, and the bytes of each part.",
  usage = "PACK",
  arguments = { 1, 1 },
  options = {},
  examples = { "rigmill inspect out/hero.rigpack" },
  direct = true,
  run = function(call)
    local data = describe(rm.file(call.arguments[1]))
    return { data = data, text = as_text(data) }
  end,
}
