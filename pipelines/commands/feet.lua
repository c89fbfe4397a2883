local align = require "pipelines.sprites.align"
local clips = require "pipelines.sprites.clips"
local describe = require "pipelines.sprites.details"
local lock = require "pipelines.sprites.lock"
local measure = require "pipelines.sprites.measure"
local rm = require "rigmill"

local function number_or_dash(number)
  return number and ("%.1f"):format(number) or "-"
end

---@param details sprites.Details
local function as_text(details)
  local width = #"clip"
  for _, name in ipairs(details.order) do
    width = math.max(width, #name)
  end
  local lines = {}
  local function add(name, ...)
    local ROW = " %6s %10s %7s %7s %7s %15s %9s %5s  %s"
    local line = name .. (" "):rep(width - #name) .. ROW:format(...)
    table.insert(lines, (line:gsub("%c", "?")))
  end
  add(
    "clip",
    "frames",
    "canvas",
    "feet_y",
    "height",
    "scale",
    "anchor",
    "offset_y",
    "sure",
    "evidence"
  )
  for _, name in ipairs(details.order) do
    local clip = details.animations[name]
    add(
      name,
      #clip.frames,
      table.concat(clip.canvas, "x"),
      number_or_dash(clip.feet_y),
      number_or_dash(clip.height),
      ("%.4f"):format(clip.scale),
      ("%.1f, %.1f"):format(unpack(clip.anchor)),
      number_or_dash(clip.offset_y),
      ("%.0f%%"):format(clip.confidence * 100),
      table.concat(clip.evidence, ", ")
    )
  end
  return table.concat(lines, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Prints the measurements of a folder of frames, and where each clip would stand.",
  usage = "DIR [--lock]",
  arguments = { 1, 1 },
  flags = {
    lock = { summary = "Saves the anchors to DIR/anchors.lock. Those that are there stay." },
  },
  options = require("pipelines.sprites.options").for_measuring(),
  takes_choices = true,
  examples = {
    "rigmill feet art/hero",
    "rigmill feet art/hero --json --set align=mean --set reference=idle --set scale=0.28",
    "rigmill feet art/hero --lock",
  },
  run = function(call)
    local source, options = call.arguments[1], call.options
    local path = lock.path(source, options.lock)
    local is_new = call.flags.lock and not rm.exists(path)
    local saved = not is_new and lock.read(source, options.lock) or nil
    local list = clips.find(source, options, saved)
    local measured = measure.clips(list, options)
    local alignment = align.clips(measured, options, saved)
    local details = describe(source, list, measured, alignment)
    local text = as_text(details)
    if call.flags.lock then
      local before = not is_new and lock.read(source, path) or nil
      call.rewrite(path, lock.text(list, alignment, before))
      text = ("%s\n\nSaved %s."):format(text, path)
    end
    return { data = details, text = text }
  end,
}
