-- For each target: its reader, and a function that gives whole files to start from.
local Project = require "tests.support.project"
local animations = require "tests.support.animations"
local aseprite = require "tests.support.aseprite"
local ffi = require "ffi"
local layered = require "tests.support.layered"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local function files_matching(folder, pattern)
  local files = {}
  for path, content in pairs(shell.tree(folder)) do
    files[#files + 1] = path:find(pattern) and content or nil
  end
  table.sort(files)
  return files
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
  for index, sample in ipairs { "pipelines/templates/rig", "samples/villagers", "samples/strafe" } do
    files[index] = outputs_of(sample, "%.rigpack$")[1]
  end
  for index = 1, #files do
    files[#files + 1] = inflated(files[index])
  end
  return files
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
    },
  },
}

local function sprites()
  local layer, cel = aseprite.layer, aseprite.cel
  local first =
    { layer {}, cel { pixels = "\1\2\3\4", raw = true }, aseprite.tags { "a", 0, 1, 2, 2 } }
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

local function just(...)
  local files = { ... }
  return function()
    return files
  end
end

return {
  { "pack", "pack.decode", packs },
  {
    "png",
    "image.decode",
    function()
      return files_matching("pipelines/templates/rig", "%.png$")
    end,
  },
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
  {
    "gltf",
    "gltf.read",
    function()
      return outputs_of("samples/strafe", "%.glb$")
    end,
  },
  { "bvh", "bvh.read", just(shell.read "samples/strafe/clips/run_left.bvh") },
  { "joints-yaml", "joints.yaml", just(JOINTS_YAML), in_lua = true },
  { "joints-json", "joints.json", just(JOINTS_JSON), in_lua = true },
  { "atlas-json", "sheet.json", just(SHEET_JSON), in_lua = true },
  { "atlas-xml", "sheet.xml", just(SHEET_XML), in_lua = true },
  { "atlas-spine", "spine.atlas", just(SPINE_ATLAS), in_lua = true },
}
