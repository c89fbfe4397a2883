-- Data files as engines and packers write them, for tests and as seeds for fuzzing. All describe
-- sheet.png, which is 8x8.
local png = require "tests.support.png"

local data = {}

-- Cells of 2x2 whose reds count from 1, row by row.
data.SHEET = png
  .picture(8, 8, function(x, y)
    return 1 + math.floor(x / 2) + 4 * math.floor(y / 2), 0, 0, 255
  end)
  :encode()

data.GDX_OLD = [[

sheet.png
size: 8,8
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: true
  xy: 1, 0
  size: 1, 2
  orig: 2, 3
  offset: 1, 0
  index: 10
walk
  rotate: false
  xy: 4, 0
  size: 1, 1
  orig: 1, 1
  offset: 0, 0
  index: 9
]]

data.GDX_NEW = [[
sheet.png
size:8,8
repeat:none
walk
index:10
bounds:1,0,1,2
offsets:1,0,2,3
rotate:true
walk
index:9
bounds:4,0,1,1
]]

local function dictionary(...)
  local parts, items = {}, { ... }
  for index = 1, #items, 2 do
    local value = tostring(items[index + 1])
    value = value:find "^<" and value or "<string>" .. value .. "</string>"
    table.insert(parts, ("<key>%s</key>\n%s\n"):format(items[index], value))
  end
  return "<dict>\n" .. table.concat(parts) .. "</dict>"
end

local function plist(...)
  return '<?xml version="1.0" encoding="UTF-8"?>\n<plist version="1.0">'
    .. dictionary(...)
    .. "</plist>\n"
end

local function cocos(turned, plain)
  local frames = dictionary("walk_10.png", turned, "walk_9.png", plain)
  return plist("frames", frames, "metadata", dictionary("textureFileName", "sheet.png"))
end

data.COCOS_0 = cocos(
  dictionary(
    "x",
    1,
    "y",
    1,
    "width",
    1,
    "height",
    2,
    "offsetX",
    0.5,
    "offsetY",
    -0.5,
    "originalWidth",
    2,
    "originalHeight",
    3
  ),
  dictionary("x", 4, "y", 0, "width", 1, "height", 1)
)
data.COCOS_2 = cocos(
  dictionary(
    "frame",
    "{{1,0},{1,2}}",
    "offset",
    "{0.5,-0.5}",
    "rotated",
    "<true/>",
    "sourceSize",
    "{2,3}"
  ),
  dictionary("frame", "{{4,0},{1,1}}", "rotated", "<false/>")
)
data.COCOS_3 = cocos(
  dictionary(
    "textureRect",
    "{{1, 0}, {1, 2}}",
    "spriteSize",
    "{1, 2}",
    "spriteOffset",
    "{0.5, -0.5}",
    "textureRotated",
    "<true/>",
    "spriteSourceSize",
    "{2, 3}"
  ),
  dictionary("textureRect", "{{4,0},{1,1}}", "aliases", "<array><string>idle.png</string></array>")
)
data.COCOS_ANIMATIONS = plist(
  "animations",
  dictionary(
    "stroll",
    dictionary(
      "delay",
      "<real>0.25</real>",
      "frames",
      "<array><string>walk_10.png</string><string>walk_9.png</string></array>"
    )
  )
)

data.PHASER_ANIMATIONS =
  [[{"anims":[{"key":"stroll","frameRate":4,"repeat":-1,"yoyo":true,"frames":[
{"key":"a","frame":"walk_10.png"},{"key":"a","frame":"walk_9.png"},{"key":"a","frame":"idle.png"}]}]}]]

data.EXPORT = [[{"canvas":{"width":4,"height":4,"origin":[2,4]},"clips":[{"name":"a","loop":true,
"events":[{"name":"go","time":0.1}],"frames":[{"page":0,"x":0,"y":0,"width":2,"height":2,"offset":[-1,-2],
"duration":0.2}]}],"pages":[{"file":"sheet.png"}]}]]

local GUID = "12345678901234567890123456789e01"

local SPRITE = [[
    - serializedVersion: 2
      name: %s
      rect:
        serializedVersion: 2
        x: %d
        y: %d
        width: %d
        height: 2
      alignment: %d
      pivot: {x: 0.5, y: 0.25}
      internalID: -900719925474099300%d
      indices:
]]

-- Each sprite is { name, x, y from the bottom, width?, alignment? }. Their ids differ only past the
-- digits that a number holds.
function data.unity_meta(sprites)
  local parts = {
    ("fileFormatVersion: 2\nguid: %s\nTextureImporter:\n  spriteMode: 2\n"):format(GUID),
    "  spriteSheet:\n    serializedVersion: 2\n    sprites:\n",
  }
  for index, sprite in ipairs(sprites) do
    local name, x, y, width, alignment = unpack(sprite)
    table.insert(parts, SPRITE:format(name, x, y, width or 2, alignment or 0, index))
  end
  return table.concat(parts)
end

-- It sets the sprites of those numbers, four a second, and loops.
function data.unity_anim(...)
  local parts = {
    "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!74 &7400000\nAnimationClip:\n",
    "  m_PPtrCurves:\n  - curve:\n",
  }
  for index, sprite in ipairs { ... } do
    local KEY = "    - time: %g\n      value: {fileID: -900719925474099300%d, guid: %s, type: 3}\n"
    table.insert(parts, KEY:format((index - 1) / 4, sprite, GUID))
  end
  table.insert(parts, "    attribute: m_Sprite\n    path: \n  m_SampleRate: 4\n")
  return table.concat(parts) .. "  m_AnimationClipSettings:\n    m_LoopTime: 1\n"
end

data.GODOT_FRAMES_3 = [[
[gd_resource type="SpriteFrames" load_steps=4 format=2]

[ext_resource path="res://actors/hero/sheet.png" type="Texture" id=1]

[sub_resource type="AtlasTexture" id=1]
atlas = ExtResource( 1 )
region = Rect2( 2, 0, 2, 2 )

[sub_resource type="AtlasTexture" id=2]
atlas = ExtResource( 1 )
region = Rect2( 0, 2, 2, 2 )

[resource]
animations = [ {
"frames": [ SubResource( 2 ), SubResource( 1 ), SubResource( 1 ) ],
"loop": true,
"name": "prowl",
"speed": 4.0
} ]
]]

data.GODOT_FRAMES_4 = [[
[gd_scene load_steps=4 format=3 uid="uid://b1"]

[ext_resource type="Texture2D" uid="uid://b2" path="res://actors/hero/sheet.png" id="1_a"]

[sub_resource type="AtlasTexture" id="AtlasTexture_a"]
atlas = ExtResource("1_a")
region = Rect2(2, 0, 2, 2)

[sub_resource type="AtlasTexture" id="AtlasTexture_b"]
atlas = ExtResource("1_a")
region = Rect2(0, 2, 2, 2)

[sub_resource type="SpriteFrames" id="SpriteFrames_a"]
animations = [{
"frames": [{
"duration": 1.0,
"texture": SubResource("AtlasTexture_b")
}, {
"duration": 2.0,
"texture": SubResource("AtlasTexture_a")
}],
"loop": true,
"name": &"prowl",
"speed": 4.0
}]

[node name="Hero" type="AnimatedSprite2D" groups=["a"] ]
; A remark, and values of other kinds.
sprite_frames = SubResource("SpriteFrames_a")
metadata/said = "a \"quoted\" [word]
on two lines"
metadata/list = Array[int]([1, -2e-05, inf])
]]

local TRACK = [[
tracks/%d/type = "value"
tracks/%d/path = NodePath("%s")
tracks/%d/keys = {
"times": PackedFloat32Array(%s),
"update": %d,
"values": [%s]
}
]]

-- Each animation is { name, its other lines, tracks... }, and a track { path, times, values, update? }.
function data.godot_player(version, animations)
  local parts, listed = { '[gd_scene format=3]\n[ext_resource path="res://sheet.png" id=1]\n' }, {}
  for number, animation in ipairs(animations) do
    table.insert(
      parts,
      ('[sub_resource type="Animation" id=%d]\n%s\n'):format(number, animation[2])
    )
    for index = 0, #animation - 3 do
      local path, times, values, update = unpack(animation[index + 3])
      table.insert(parts, TRACK:format(index, index, path, index, times, update or 1, values))
    end
    local form = version == 3 and "anims/%s = SubResource( %d )" or '&"%s": SubResource(%d),'
    table.insert(listed, form:format(animation[1], number))
  end
  local player = table.concat(listed, "\n")
  if version == 4 then
    table.insert(
      parts,
      ('[sub_resource type="AnimationLibrary" id="L"]\n_data = {%s}\n'):format(player)
    )
    player = 'libraries = {\n"": SubResource("L")\n}'
  end
  table.insert(parts, '[node name="Hero" type="Node2D"]\n')
  for _, name in ipairs { "Body", "Spark" } do
    local SPRITE_NODE =
      '[node name="%s" parent="."]\ntexture = ExtResource(1)\nhframes = 4\nvframes = 4\n'
    table.insert(parts, SPRITE_NODE:format(name))
  end
  return table.concat(parts) .. '[node name="Player" type="AnimationPlayer" parent="."]\n' .. player
end

data.IMAGE_SET =
  [[{"images":[{"filename":"large.png","scale":"2x"},{"filename":"sheet.png","scale":"1x"},
{"scale":"3x"}],"info":{"version":1}}]]

return data
