-- Small glTF files for tests.
local ffi = require "ffi"
local json = require "dkjson"

local gltf = {}

-- The JSON and the binary chunk of a .glb.
function gltf.split(glb)
  local size = ffi.cast("const uint32_t *", glb)[3]
  return json.decode(glb:sub(21, 20 + size)), glb:sub(29 + size)
end

-- The same as a .gltf and a .bin, with a triangle, a material and an outside texture added.
function gltf.dressed(glb, png)
  local document, binary = gltf.split(glb)
  local triangle = ffi.new("float[9]", 0, 0, 0, 1, 0, 0, 0, 1, 0)
  table.insert(document.bufferViews, { buffer = 1, byteLength = 36 })
  local view = #document.bufferViews - 1
  local corners = { bufferView = view, componentType = 5126, count = 3, type = "VEC3" }
  corners.min, corners.max = { 0, 0, 0 }, { 1, 1, 0 }
  table.insert(document.accessors, corners)
  local attributes = { POSITION = #document.accessors - 1 }
  document.meshes = { { primitives = { { attributes = attributes, material = 0 } } } }
  document.materials, document.images = { { name = "cloth" } }, { { uri = "skin.png" } }
  document.buffers[1].uri = "hero%20keys.bin"
  document.buffers[2] = { uri = "mesh.bin", byteLength = 36 }
  document.nodes[1].mesh = 0
  return {
    ["hero.gltf"] = json.encode(document),
    ["hero keys.bin"] = binary,
    ["mesh.bin"] = ffi.string(triangle, 36),
    ["skin.png"] = png,
  }
end

return gltf
