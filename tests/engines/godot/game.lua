-- A Godot game that holds exported characters, and takes shots of them under Xvfb: in Debian's
-- Godot 3, or in the Godot 4 that $GODOT4 names.
local json = require "dkjson"
local mime = require "mime"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local game = {}

game.GODOT4 = os.getenv "GODOT4" ~= "" and os.getenv "GODOT4" or nil
if game.GODOT4 and game.GODOT4:find "^[^/]+/" then -- Godot is run from the game's folder
  game.GODOT4 = shell.root .. "/" .. game.GODOT4
end

local SETTINGS = {
  [3] = [[
config_version=4
[display]
window/size/width=64
window/size/height=64
[rendering]
quality/driver/driver_name="GLES2"
environment/default_clear_color=Color(0, 0, 0, 1)
]],
  [4] = [[
config_version=5
[audio]
driver/driver="Dummy"
[display]
window/size/viewport_width=64
window/size/viewport_height=64
[rendering]
renderer/rendering_method="gl_compatibility"
environment/defaults/default_clear_color=Color(0, 0, 0, 1)
]],
}
local PRESET = '[preset.0]\nname="all"\nplatform="Linux/X11"\nexport_filter="all_resources"\n'
  .. 'runnable=false\ninclude_filter=""\nexclude_filter=""\nexport_path=""\npatch_list=PoolStringArray()\n'
  .. "[preset.0.options]\ntexture_format/s3tc=true\n"
local UNFILTERED = '[remap]\nimporter="texture"\n[params]\nflags/filter=false\n'

-- From Godot 3's words to Godot 4's words.
local NEW_WORDS = {
  { "extends Reference", "extends RefCounted" },
  { "Viewport%.", "SubViewport." },
  { "%.instance%(", ".instantiate(" },
  { "\n[^\n]*AnimationTree%.ANIMATION_PROCESS_MANUAL", "" },
  { 'self, "hear"', "hear" },
  { 'twin, "queue_free"', "twin.queue_free" },
  { "File%.new%(%)\n\tfile%.open(%b())", 'FileAccess.open("res://shots.json", FileAccess.READ)' },
  { "parse_json", "JSON.parse_string" },
  { "to_json", "JSON.stringify" },
  { 'yield%(self, "idle_frame"%)', "await process_frame" },
  { "yield%(VisualServer%C*", "await RenderingServer.frame_post_draw" },
  { "get_data%(", "get_image(" },
}

-- Builds a character, and gives a function that makes a shot of it from the code that poses the
-- scene and the flags with which `rigmill render` draws the same. The code may be a list of stages.
function game.character(project, name, size, origin, ...)
  project:build("--set=export=godot3,godot4", "--set=verify=false", "--set=report=false", ...)
  local character = { project = project, name = name, size = size, origin = origin }
  character.is_pixel_art = project:json("inspect", "out/" .. name .. ".rigpack").pixel_art
  return function(code, ...)
    local stages = type(code) == "table" and code or { code }
    return {
      character = character,
      stages = stages,
      code = table.concat(stages, "\n"),
      flags = { ... },
    }
  end
end

function game.play(clip, seconds, player)
  local LINES = 'it.get_node("%s").play("%s")\nit.get_node("%s").advance(%g)\n'
  player = player or "AnimationPlayer"
  return LINES:format(player, clip, player, seconds)
end

local function reworded(code, version)
  for _, words in ipairs(version == 4 and NEW_WORDS or {}) do
    code = code:gsub(words[1], words[2])
  end
  return code
end

local function write_game(folder, version, shots)
  local scenes, listed = {}, {}
  for index, shot in ipairs(shots) do
    local character = shot.character
    if not scenes[character] then
      local place = ("art/deep down/%d/"):format(index)
      for path, content in pairs(character.project:outputs("out/godot" .. version)) do
        shell.write(folder .. "/" .. place .. path, content)
        if version == 3 and character.is_pixel_art and path:find "%.png$" then
          shell.write(folder .. "/" .. place .. path .. ".import", UNFILTERED)
        end
      end
      scenes[character] = "res://" .. place .. character.name .. ".tscn"
    end
    local size, origin = character.size, character.origin
    listed[index] = { scene = scenes[character], size = size, origin = origin, stages = {} }
    for number, code in ipairs(shot.stages) do
      listed[index].stages[number] = reworded(code, version)
    end
  end
  local script = shell.read(shell.root .. "/tests/engines/shots.gd")
  shell.write(folder .. "/project.godot", SETTINGS[version])
  shell.write(folder .. "/shots.json", json.encode(listed))
  shell.write(folder .. "/shots.gd", reworded(script, version))
end

-- It imports the art, and then runs.
local function run_game(folder, version)
  local function godot(...)
    return shell.must({ "env", "HOME=" .. folder .. "/.home", "timeout", "600", ... }, folder)
  end
  if version == 4 then
    godot(game.GODOT4, "--headless", "--path", folder, "--import")
    return godot("xvfb-run", "-a", game.GODOT4, "--path", folder, "--script", "res://shots.gd")
  end
  shell.write(folder .. "/export_presets.cfg", PRESET)
  godot("godot3-server", "--export-pack", "all", "all.pck") -- unlike --quit, it waits for the import
  return godot("xvfb-run", "-a", "godot3-runner", "--audio-driver", "Dummy", "-s", "shots.gd")
end

-- Gives, by shot, its `png`, its `bones` and the `value` that its code returned; and Godot's log.
function game.take(version, shots)
  local folder, taken, count = shell.folder(), {}, 0
  write_game(folder, version, shots)
  local log = run_game(folder, version).text:gsub("shot (%b{})\n", function(line)
    count = count + 1
    taken[shots[count]] = json.decode(line)
    taken[shots[count]].png = mime.unb64(taken[shots[count]].png)
    return ""
  end)
  assert(count == #shots and not log:find "SCRIPT ERROR", log)
  return taken, log
end

local function pack_of(shot)
  return "out/" .. shot.character.name .. ".rigpack"
end

function game.rendered(shot)
  local character = shot.character
  if not shot.rendered then
    local size = "--size=" .. table.concat(character.size, "x")
    local origin = "--origin=" .. table.concat(character.origin, ",")
    local flags = { "-o", "pose.png", "--background=black", size, origin, unpack(shot.flags) }
    character.project:json("render", pack_of(shot), unpack(flags))
    shot.rendered = character.project:read "pose.png"
  end
  return png.decode(shot.rendered)
end

-- How far, at worst, a bone's origin or the point 100 pixels along an axis is from `rigmill pose`.
function game.worst_bone(shot, bones)
  local AXIS, worst = 100, 0
  shot.pose = shot.pose or shot.character.project:json("pose", pack_of(shot), unpack(shot.flags))
  for _, bone in ipairs(shot.pose.bones) do
    for cell, wanted in ipairs(bone.matrix) do
      worst = math.max(worst, math.abs(bones[bone.name][cell] - wanted) * (cell <= 4 and AXIS or 1))
    end
  end
  return worst
end

-- The share of the lit pixels that differ by more than `tolerance` in any channel.
function game.share_wrong(drawn, wanted, tolerance, mirrored)
  local lit, wrong = 0, 0
  for y = 0, wanted.height - 1 do
    for x = 0, wanted.width - 1 do
      local r, g, b = drawn:get(mirrored and wanted.width - 1 - x or x, y)
      local red, green, blue = wanted:get(x, y)
      local difference = math.max(math.abs(r - red), math.abs(g - green), math.abs(b - blue))
      lit = lit + (red + green + blue > 0 and 1 or 0)
      wrong = wrong + (difference > tolerance and 1 or 0)
    end
  end
  assert(lit > 0, "nothing was rendered")
  return wrong / lit
end

return game
