-- For each target: its reader, and a function that gives whole files to start from.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local bitmaps = require "tests.support.bitmaps"
local data = require "tests.support.game_data"
local fbx = require "tests.support.fbx"
local ffi = require "ffi"
local gltf = require "tests.support.gltf"
local json = require "dkjson"
local layered = require "tests.support.layered"
local mime = require "mime"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local spine = require "tests.support.spine"

local function files_matching(folder, pattern)
  local files = {}
  for path, content in pairs(shell.tree(folder)) do
    files[#files + 1] = path:find(pattern) and content or nil
  end
  table.sort(files)
  return files
end

local function fbxs()
  local scene = fbx.scene()
  local hips = scene:node("hips", 0, { ["Lcl Scaling"] = { 1, 2, 1 }, RotationPivot = { 0, 1, 0 } })
  local knee = scene:node("knee", hips, { InheritType = 2, PreRotation = { 0, 0, 90 } })
  scene:key(scene:layer(), knee, "Lcl Rotation", { Z = { 0, 90 } })
  scene:key(scene:layer { Weight = 50 }, knee, "Lcl Rotation", { X = { 0, 40 } })
  return { scene:text(), scene:binary(7400), scene:binary(7500) }
end

-- The same pack with every chunk plain, so that mutations reach the tables.
local function inflated(pack)
  local parts, at = { pack:sub(1, 12) }, 13
  while at < #pack do
    local header = ffi.new "uint32_t[5]"
    ffi.copy(header, pack:sub(at), 20)
    local content = pack:sub(at + 20, at + 19 + header[2])
    at = at + 20 + header[2]
    content = header[1] == 1 and png.inflate(content, header[3]) or content
    header[1], header[2] = 0, #content
    parts[#parts + 1] = ffi.string(header, 20) .. content
  end
  return table.concat(parts)
end

local function outputs_of(sample, pattern, ...)
  local project = Project()
  project:build(shell.root .. "/" .. sample, "--out", "built", "--set", "report=false", ...)
  return files_matching(project:path "built", pattern)
end

local function packs()
  local files = {}
  for index, sample in ipairs {
    "pipelines/commands/templates/rig",
    "samples/villagers",
    "samples/strafe",
  } do
    files[index] = outputs_of(sample, "%.rigpack$")[1]
  end
  table.insert(files, shell.read "tests/stored/version-2/bending.rigpack")
  for index = 1, #files do
    files[#files + 1] = inflated(files[index])
  end
  return files
end

-- Not compressed, so that mutations reach the filters and the pixels. checksums.c adds the sum.
local function stored_stream(bytes)
  return "\120\1\1"
    .. ffi.string(ffi.new("uint16_t[2]", #bytes, 65535 - #bytes), 4)
    .. bytes
    .. "sum?"
end

local CHANNELS = { [0] = 1, [2] = 3, [3] = 1, [4] = 2, [6] = 4 }

-- Its rows use each filter in turn, and have blank margins as a sprite's do.
local function plain_png(width, colour, depth, extra)
  local HEIGHT, rows = 10, {}
  local size = math.ceil(width * CHANNELS[colour] * depth / 8)
  for y = 1, HEIGHT do
    local margin = ("\0"):rep(math.floor(size * (y % 4) / 8))
    rows[y] = string.char(y % 5) .. margin .. string.char(y):rep(size - 2 * #margin) .. margin
  end
  local header = png.u32(width) .. png.u32(HEIGHT) .. string.char(depth, colour, 0, 0, 0)
  local pixels = png.chunk("IDAT", stored_stream(table.concat(rows))) .. png.chunk("IEND", "")
  return png.SIGNATURE .. png.chunk("IHDR", header) .. (extra or "") .. pixels
end

local function pngs()
  local files = files_matching("pipelines/commands/templates/rig", "%.png$")
  local palette = png.chunk("PLTE", ("\9\8\7\6"):rep(12)) .. png.chunk("tRNS", "\0\128")
  for _, file in ipairs {
    shell.read "samples/custom-step/art/idle_0.png",
    plain_png(70, 6, 8),
    plain_png(5, 6, 8),
    plain_png(9, 4, 8),
    plain_png(21, 2, 8),
    plain_png(9, 0, 8),
    plain_png(9, 3, 8, palette),
    plain_png(9, 3, 4, palette),
    plain_png(3, 6, 16),
    plain_png(4, 2, 8, png.chunk("tRNS", "\0\0\0\0\0\0")),
  } do
    table.insert(files, file)
  end
  return files
end

local function glbs()
  return outputs_of("samples/strafe", "%.glb$")
end

local function data_uri(bytes)
  return "data:application/octet-stream;base64," .. mime.b64(bytes)
end

-- One short clip as text, with a mesh and a texture, and everything embedded.
local function gltfs()
  local project = Project { ["run.bvh"] = shell.read "samples/strafe/clips/run_forward.bvh" }
  project:build("--set", "report=false")
  local files = gltf.dressed(files_matching(project:path "out", "%.glb$")[1], plain_png(1, 0, 8))
  local document = json.decode(files["hero.gltf"])
  document.buffers[1].uri = data_uri(files["hero keys.bin"])
  document.buffers[2].uri = data_uri(files["mesh.bin"])
  document.images[1].uri = data_uri(files["skin.png"])
  return { json.encode(document) }
end

local function built_template()
  local project = Project(shell.tree "pipelines/commands/templates/rig")
  project:build("--set", "report=false")
  return project
end

-- The traces of a real build: the small entries of its cache, less their checksums.
local function traces()
  local SMALL, CHECKSUM_SIZE, files = 4096, 16, {}
  for _, content in ipairs(files_matching(built_template().cache .. "/store", "/%x+$")) do
    files[#files + 1] = #content < SMALL and content:sub(1, -CHECKSUM_SIZE - 1) or nil
  end
  return files
end

local function output_lists()
  return { built_template():read "out/.rigmill", "0\t..\tmain\ta\\tb/c\\\\.png\r\n" }
end

local LAYERS = {
  { name = "paper", box = { 0, 0, 9, 7 }, colour = { 255, 255, 255 }, hidden = true },
  {
    name = "body",
    layers = {
      { name = "flat", box = { 1, 1, 4, 5 }, colour = { 200, 100, 50 }, opacity = 200 },
      {
        name = "belt",
        box = { 0, 3, 9, 1 },
        colour = { 1, 2, 3 },
        clipped = true,
        multiply = true,
      },
      {
        name = "shaped",
        box = { 2, 2, 5, 4 },
        colour = { 9, 8, 7 },
        mask = { 3, 3, 2, 2 },
        key = "vmsk",
        data = layered.path { { 0, 0 }, { 1, 0.2 }, { 0.5, 1 } },
      },
    },
  },
}

local function sprites()
  local layer, cel = aseprite.layer, aseprite.cel
  local first =
    { layer {}, cel { pixels = "\1\2\3\4", raw = true }, aseprite.tags { "a", 0, 1, 2, 2 } }
  table.insert(first, 3, aseprite.note "step")
  table.insert(first, aseprite.slice("box", { 0, 0, 0, 1, 1, 0, 1 }))
  local palette = aseprite.palette("\0\0\0\0", "\9\9\9\255")
  local tiles = aseprite.tileset(2, 1, 1, "\0\0\0\0\7\7\7\255")
  return {
    aseprite.file { first, { cel { link = 0 } }, { cel { pixels = "\5\6\7\8", x = 1, z = 1 } } },
    aseprite.file { depth = 8, { palette, layer {}, cel { pixels = "\1", raw = true } } },
    aseprite.file { { tiles, layer { tileset = 0 }, cel { tiles = { 1 } } } },
  }
end

local PATCH = { 0, 0, 2, 1, indices = { 1, 2 }, colour = "\1\2\3\4", disposal = 2 }

local JOINTS_YAML = [[
width: 64
height: 64
skeleton:
- { name: root, loc: [30, 40], parent: null }
- name: arm
  loc: [10, 20]
  parent: root
]]

local JOINTS_JSON = '[{"name":"root","loc":[30,40]},{"name":"arm","x":1,"y":2,"parent":"root"}]'

local SHEET_JSON =
  [[{"frames":{"a_0":{"frame":{"x":0,"y":0,"w":4,"h":2},"rotated":true,"trimmed":true,
"spriteSourceSize":{"x":1,"y":1,"w":4,"h":2},"sourceSize":{"w":6,"h":6},"duration":50,"pivot":{"x":0.5,"y":1}}},
"animations":{"a":["a_0"]},"meta":{"image":"sheet.png","frameTags":[{"name":"a","from":0,"to":0,
"direction":"pingpong"}],"slices":[{"name":"s","keys":[{"frame":0,"bounds":{"x":0,"y":0,"w":1,"h":1}}]}]}}]]

local SHEET_XML = [[<TextureAtlas imagePath="sheet.png"><SubTexture name="a0" x="0" y="0" width="4"
height="2" frameX="-1" frameY="0" frameWidth="6" frameHeight="6" rotated="true"/></TextureAtlas>]]

local SPINE_ATLAS = [[
sheet.png
size: 8, 8
pma: true
arm
bounds: 0, 0, 4, 2
offsets: 1, 1, 6, 6
rotate: 90
]]

local LOCK = '{"reference":"a","clips":{"a":{"anchor":[1,2],"scale":0.5,"feet":[3,4]}}}'

local function just(...)
  local files = { ... }
  return function()
    return files
  end
end

local function bitmaps_of(extension)
  local files = {}
  for name, content in pairs(bitmaps.FORMS) do
    if name:sub(-#extension) == extension then
      table.insert(files, content)
    end
  end
  table.sort(files)
  return just(unpack(files))
end

local function jpegs()
  local files = files_matching("tests/data", "%.jpg$")
  table.insert(files, bitmaps.with_orientation(files[1], 6))
  return files
end

local WEBP_FRAME = { 0, 0, 2, 1, red = 9, milliseconds = 40 }
local WEBPS = just(
  bitmaps.webp(2, 2, 7),
  bitmaps.animated_webp { width = 3, height = 2, WEBP_FRAME, WEBP_FRAME }
)

local SPLIT_JSON = [=[{"frames":[{"filename":"a (b) #run 0.ase","frame":{"x":0,"y":0,"w":4,"h":2}},
{"filename":"a (c) #run 0.ase","frame":{"x":0,"y":2,"w":4,"h":2},"verticesUV":[[0,2],[4,2],[0,4]],"triangles":[[0,1,2]]}],
"meta":{"size":{"w":8,"h":8},"scale":"1","frameTags":[{"name":"run","from":1,"to":2}],
"layers":[{"name":"b","cels":[{"frame":1,"data":"step"}]},{"name":"c"}]}}]=]

local PLAYER = {
  { "a", "loop_mode = 2", { "Body:frame", "0, 0.5", "1, 3", 0 }, { "Body:flip_h", "0", "true" } },
  {
    "b",
    "length = 2",
    { "Spark:frame_coords", "0", "Vector2i(1, 2)" },
    { "Body:visible", "0", "false" },
  },
}
local SCENES = just(
  data.GODOT_FRAMES_3,
  data.GODOT_FRAMES_4,
  data.godot_player(3, PLAYER),
  data.godot_player(4, PLAYER)
)
local PLISTS = just(data.COCOS_0, data.COCOS_2, data.COCOS_3, data.COCOS_ANIMATIONS)
local META = data.unity_meta { { "a_0", 0, 0, 2, 9 }, { "a_1", 2, 0, 2, 7 } }
local OLD_SKELETONS = just(
  '{"bones":[],"slots":[],"skins":{"a":{"sheet":{"width":8}}}}',
  '{"scon_version":"1.0","name":"sheet.png"}',
  '{"armature":[]}',
  '{"armature_data":[],"a":"sheet.png"}'
)

local function layered_sprites()
  local layer, dot = aseprite.layer, aseprite.cel { pixels = "\1\2\3\4", raw = true }
  local other = aseprite.cel { layer = 1, pixels = "\5\6\7\8", raw = true }
  return {
    aseprite.file {
      pixel = { 2, 1 },
      { layer { name = "idle" }, layer { name = "run" }, dot, other },
    },
    sprites()[1],
  }
end

return {
  { "pack", "pack.decode", packs },
  { "png", "image.decode", pngs },
  { "jpeg", "image.decode", jpegs },
  { "bmp", "image.decode", bitmaps_of "bmp" },
  { "tga", "image.decode", bitmaps_of "tga" },
  { "webp", "image.decode", WEBPS },
  { "webp-frames", "image.play_webp", WEBPS },
  { "aseprite", "aseprite.read", sprites },
  {
    "psd",
    "psd.decode",
    just(layered.psd(9, 7, LAYERS), layered.psd(9, 7, LAYERS, { large = true, deep = true })),
  },
  { "krita", "krita.decode", just(layered.kra(9, 7, LAYERS)) },
  { "ora", "ora.decode", just(layered.ora(9, 7, LAYERS)) },
  { "gif", "gif.read", just(animations.gif { width = 2, height = 2, loops = 0, PATCH, PATCH }) },
  { "apng", "apng.read", just(animations.apng { width = 2, height = 1, PATCH, PATCH }) },
  { "gltf", "gltf.read", glbs },
  { "gltf-text", "gltf.read", gltfs },
  { "fbx", "fbx.read", fbxs },
  { "bvh", "bvh.read", just(shell.read "samples/strafe/clips/run_left.bvh") },
  { "joints-yaml", "joints.yaml", just(JOINTS_YAML), as_file = true },
  { "joints-json", "joints.json", just(JOINTS_JSON), as_file = true },
  {
    "atlas-json",
    "sheet.json",
    just(SHEET_JSON, SPLIT_JSON, data.PHASER_ANIMATIONS, data.EXPORT),
    as_file = true,
  },
  { "atlas-gdx", "sheet.atlas", just(data.GDX_OLD, data.GDX_NEW), as_file = true },
  { "atlas-plist", "sheet.plist", PLISTS, as_file = true },
  { "unity-meta", "sheet.png.meta", just(META, (META:gsub("Mode: 2", "Mode: 1"))), as_file = true },
  { "unity-anim", "walk.anim", just(data.unity_anim(1, 2, 2)), as_file = true },
  { "godot", "hero.tscn", SCENES, as_file = true },
  {
    "image-set",
    "a.imageset/Contents.json",
    just((data.IMAGE_SET:gsub("sheet", "../%0"))),
    as_file = true,
  },
  { "aseprite-clips", "hero.ase", layered_sprites, as_file = true },
  { "skeleton-json", "old.json", OLD_SKELETONS, as_file = true },
  { "skeleton-binary", "old.skel", just "\5hash\0073.8.99\0sheet", as_file = true },
  { "atlas-xml", "sheet.xml", just(SHEET_XML), as_file = true },
  {
    "atlas-spine",
    "spine.atlas",
    just(SPINE_ATLAS, (spine.ATLAS:gsub("%a+%.png", "sheet.png"))),
    as_file = true,
  },
  { "spine", "hero.json", just(spine.SKELETON, spine.BENDING), as_file = true },
  { "gait", "take.bvh", just(shell.read "samples/strafe/clips/run_left.bvh"), as_file = true },
  { "lock", "anchors.lock", just(LOCK), as_file = true },
  { "output-list", ".rigmill", output_lists, as_file = true },
  { "marks", "marks", just("a: \\\n  b \\\n  c\nb:\nc:\n", png.picture(1, 1):encode()) },
  { "values", "values", traces },
  { "url", "secret", just("/report/", "/report/%2e%2e/../secret?a#b", "/events"), as_file = true },
}
