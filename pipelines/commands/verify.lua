local art = require "pipelines.art"
local choose_loops = require "pipelines.pack.loops"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local verify = require "pipelines.verify"

local OPTIONS = art.with_options {
  loop = { type = "list", summary = "The clips that loop; by default those that say so." },
  swings = { type = "boolean", summary = "Also notes how far each bone of a pack moves." },
}
for name, option in pairs(verify.SETTINGS) do
  OPTIONS[name] = option
end

local function note_swings(measures, file)
  for _, swing in ipairs(measures.swings or {}) do
    local MESSAGE = "turns through %.1f degrees, and moves %.1f px across and %.1f px up and down"
    rm.finding {
      severity = "note",
      code = "swing",
      message = MESSAGE:format(swing.degrees, swing.x, swing.y),
      file = file,
      clip = measures.clip,
      bone = swing.bone,
      value = swing.degrees,
    }
  end
end

local function verify_pack(path, settings)
  local rig = rm.get(pack.read(rm.file(path)))
  choose_loops(rig.clips, settings.loop)
  local all = verify.run(rig, settings)
  for _, measures in ipairs(rm.get(all)) do
    note_swings(settings.swings and measures or {}, path)
  end
end

---@type rigmill.CommandSpec
return {
  summary = "Runs every check on a pack, or on a folder of frames taken as a baked sheet.",
  usage = "PATH",
  arguments = { 1, 1 },
  options = OPTIONS,
  examples = {
    "rigmill verify out/hero.rigpack",
    "rigmill verify frames/hero --set loop=idle,walk --set coverage=0.2",
  },
  run = function(call)
    local path, settings = call.arguments[1], call.options
    settings.file, settings.every = path, true
    if call.is_folder(path) then
      require "pipelines.verify.folder"(path, settings)
    else
      verify_pack(path, settings)
    end
  end,
}
