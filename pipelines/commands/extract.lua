local art = require "pipelines.art"
local rm = require "rigmill"

local encode_frame = rm.step("encode_frame", function(frame)
  return rm.image.encode(art.load(frame))
end)

local FRAME_NAME = "%04d.png"

---They are not removed, since they may be the user's own.
local function warn_of_leftovers(folder, count)
  local file = folder .. "/" .. FRAME_NAME:format(count)
  if rm.exists(file) then
    local message = "it was there before, and would play as the next frame; empty the folder first"
    rm.finding { code = "output", file = file, message = message }
  end
end

---@type rigmill.CommandSpec
return {
  summary = "Writes the frames of an art file, each on its full canvas, as 0000.png and so on.",
  usage = "FILE -o DIR",
  arguments = { 1, 1 },
  flags = { output = { short = "o", takes = "DIR", required = true, summary = "Where to write." } },
  options = art.with_options {
    parts = {
      type = "boolean",
      summary = "A frame for each part of a layered file, or each separate shape of an image.",
    },
  },
  examples = {
    "rigmill extract hero.aseprite -o frames --set hide_layers=sketch",
    "rigmill extract hero.png -o frames --set cell=32x48",
  },
  run = function(call)
    local file, folder = rm.file(call.arguments[1]), call.flags.output
    if not rm.exists(file) then
      local cause = call.is_folder(file.path) and "it is a folder" or "there is no such file"
      rm.fail { file = file, message = cause .. "; name one art file" }
    end
    local written, pngs = {}, {}
    for index, frame in ipairs(art.frames_of(file, call.options)) do
      local name = FRAME_NAME:format(index - 1)
      pngs[index] = encode_frame(frame)
      written[index] = { file = name, name = frame.name, duration = frame.duration }
      written[index].pivot, written[index].boxes = frame.pivot, frame.boxes
    end
    for index, png in ipairs(rm.get(pngs)) do
      call.save(written[index].file, png, { folder = folder, is_picture = true })
    end
    warn_of_leftovers(folder, #written)
    local text = ("wrote %d frame%s to %s"):format(#written, #written == 1 and "" or "s", folder)
    return { data = { frames = written }, text = text }
  end,
}
