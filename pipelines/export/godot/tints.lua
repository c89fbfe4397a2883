-- A slot's blend and colours. Its colour is its node's `modulate`. But that would multiply a dark tint
-- too, and Godot's own multiply blend ignores alpha, so such a slot's parts are coloured by a shader.
local curves = require "pipelines.export.godot.curves"
local rm = require "rigmill"
local text = require "pipelines.export.godot.text"

local tints = {}

local BLEND_MODES = { additive = 1, screen = 1 }
local RENDER_MODES = { normal = "mix", additive = "add", screen = "add", multiply = "mul" }
local COLOURS = { "red", "green", "blue", "alpha" }

-- Some versions of Godot put `modulate` in the vertex's colour, and the rest apply it afterwards.
local SHADER = [[
shader_type canvas_item;
render_mode blend_%s;
uniform float red;
uniform float green;
uniform float blue;
uniform float alpha;
uniform float dark_red;
uniform float dark_green;
uniform float dark_blue;
varying vec4 given;
void vertex() {
	given = COLOR;
}
void fragment() {
	vec4 texel = texture(TEXTURE, UV);
	vec3 tinted = mix(vec3(dark_red, dark_green, dark_blue), vec3(red, green, blue), texel.rgb);
	COLOR = vec4(tinted, texel.a * alpha) * given;%s
}
]]
local FADE_TO_WHITE = "\n\tCOLOR = vec4(mix(vec3(1.0), COLOR.rgb, COLOR.a), 1.0);"

---The slots that multiply, or ever have a dark tint.
---@param rig pack.Rig
---@return table<string, true>
function tints.shaded_slots(rig)
  local shaded = {}
  for _, slot in ipairs(rig.slots) do
    if slot.blend == "multiply" or math.max(unpack(slot.dark)) > 0 then
      shaded[slot.name] = true
    end
  end
  for _, clip in ipairs(rig.clips) do
    for _, track in ipairs(clip.tracks) do
      if track.channel:find "^dark" then
        shaded[track.slot] = true
      end
    end
  end
  return shaded
end

---What all of a slot's parts share: a material, a shader, or nothing.
---@param art godot.Art
---@param slot pack.Slot
---@return godot.Literal?
function tints.add_shared(art, slot)
  local document, mode = art.export.scene, BLEND_MODES[slot.blend]
  if slot.blend == "screen" then
    local MESSAGE = 'Godot has no true match for the screen blend of slot "%s", so it will look '
      .. "different there; set `bake` to get SpriteFrames too"
    rm.finding { code = "export", message = MESSAGE:format(slot.name) }
  end
  if art.shaded[slot.name] then
    local ending = slot.blend == "multiply" and FADE_TO_WHITE or ""
    local code = SHADER:format(RENDER_MODES[slot.blend], ending)
    art.shaders[slot.blend] = art.shaders[slot.blend]
      or document:internal("Shader", { { "code", code } })
    return art.shaders[slot.blend]
  end
  return mode and document:internal("CanvasItemMaterial", { { "blend_mode", mode } })
end

---A slot's or a part's.
---@param colour number[]
---@param is_shaded? boolean
---@return godot.Literal?
function tints.modulate(colour, is_shaded)
  return not is_shaded and text.new("Color", colour) or nil
end

local function parameter(document, channel)
  return document:either("shader_param/", "shader_parameter/") .. channel
end

---The shader's parameters: each one's channel, its value at rest, and what the part multiplies it by.
local function parameters_of(slot, part)
  local parameters = {}
  for index, channel in ipairs(COLOURS) do
    table.insert(
      parameters,
      { channel = channel, rest = slot.colour[index], factor = part.colour[index] }
    )
    if slot.dark[index] then
      table.insert(
        parameters,
        { channel = "dark_" .. channel, rest = slot.dark[index], factor = 1 }
      )
    end
  end
  return parameters
end

---@param document godot.Document
---@param seat godot.Seat
---@param part pack.Part
---@return godot.Literal?
function tints.material(document, seat, part)
  if not seat.is_shaded then
    return seat.shared
  end
  local properties = { { "resource_local_to_scene", true }, { "shader", seat.shared } }
  for _, each in ipairs(parameters_of(seat.slot, part)) do
    local value = text.float(each.rest * each.factor)
    table.insert(properties, { parameter(document, each.channel), value })
  end
  return document:internal("ShaderMaterial", properties)
end

---@param tracks godot.Track[] to add to
---@param document godot.Document
---@param seat godot.Seat
---@param keys table<string, pack.Key[]> the clip's for this slot, by channel
---@param duration number
function tints.add_tracks(tracks, document, seat, keys, duration)
  local function add(path, channel, rest, factor)
    if keys[channel] then
      local points = curves.map(curves.of_keys(keys[channel], rest, duration), function(value)
        return value * factor
      end)
      table.insert(tracks, { path = path, kind = "number", rest = rest * factor, points = points })
    end
  end
  for index, channel in ipairs(seat.is_shaded and {} or COLOURS) do
    add(seat.path .. ":modulate:" .. channel:sub(1, 1), channel, seat.slot.colour[index], 1)
  end
  for _, shown in ipairs(seat.is_shaded and seat.parts or {}) do
    for _, each in ipairs(parameters_of(seat.slot, shown.part)) do
      local path = shown.path .. ":material:" .. parameter(document, each.channel)
      add(path, each.channel, each.rest, each.factor)
    end
  end
end

return tints
