local Project = require "tests.support.project"
local fbx = require "tests.support.fbx"
local ffi = require "ffi"
local gltf = require "tests.support.gltf"
local json = require "dkjson"
local png = require "tests.support.png"

-- Where each bone of each file is after 0, 0.5 and 1 seconds, in centimetres.
local PLACES = [[
local rm = require "rigmill"
return function()
  local files = {}
  for _, file in ipairs(rm.glob "*.fbx") do
    local motion, places = rm.fbx.read(file):get(), {}
    local poses = rm.phase.joints(motion.bones, motion.clips[1].tracks, { 0, 0.5, 1 }):get()
    for number, bone in ipairs(motion.bones) do
      places[bone.name] = { poses[1][number], poses[2][number], poses[3][number] }
    end
    files[file.stem] = { clip = motion.clips[1].name, places = places }
  end
  rm.write("read.json", files)
end]]

local function read(files)
  files["pipeline.lua"] = PLACES
  local project = Project(files)
  project:build()
  return json.decode(project:read "out/read.json")
end

local function assert_at(wanted, place)
  for axis = 1, 3 do
    assert.near(wanted[axis], place[axis] * 100, 0.01)
  end
end

local function places_in(scene)
  return read({ ["a.fbx"] = scene:text() }).a.places
end

-- Hips 90 up, a knee 40 below them and a foot 40 below that.
local function leg(given, settings)
  local scene, nodes = fbx.scene(settings), {}
  for index, name in ipairs { "hips", "knee", "foot" } do
    local values = given and given[name] or {}
    values["Lcl Translation"] = { 0, index == 1 and 90 or -40, 0 }
    nodes[index] = scene:node(name, nodes[index - 1] or 0, values)
  end
  return scene, nodes[2], nodes[1]
end

local function kick(given, settings, degrees)
  local scene, knee, hips = leg(given, settings)
  scene:key(scene:layer(), knee, "Lcl Rotation", { Z = { 0, degrees or 90 } })
  return scene, knee, hips
end

describe("the takes of an FBX file", function()
  it("are in metres and seconds, as text with any line ends or as binary", function()
    local scene = kick()
    local files = read {
      ["text.fbx"] = scene:text(),
      ["windows.fbx"] = "\239\187\191" .. scene:text():gsub("\n", "\r\n"),
      ["narrow.fbx"] = scene:binary(7400),
      ["wide.fbx"] = scene:binary(7500),
    }
    assert.equal("kick", files.text.clip)
    assert_at({ 0, 10, 0 }, files.text.places.foot[1])
    assert_at({ 40, 50, 0 }, files.text.places.foot[3])
    assert.same({ files.text, files.text, files.text }, { files.windows, files.narrow, files.wide })
  end)

  it("stand up by the file's axes and unit", function()
    local settings = { UnitScaleFactor = 2, UpAxis = 2, FrontAxis = 1, FrontAxisSign = -1 }
    assert_at({ 80, 0, -100 }, places_in(kick(nil, settings)).foot[3])
  end)

  it("turn about a pivot, and the long way round if the keys say so", function()
    local places = places_in(kick({ knee = { RotationPivot = { 0, 10, 0 } } }, nil, 360))
    assert_at({ 0, 70, 0 }, places.knee[2])
    assert_at({ 0, 110, 0 }, places.foot[2])
  end)

  it("step and ease between keys that were not baked", function()
    local STEP, STEP_AT_ONCE, STATED, WEIGHTED = 0x2, 0x102, 0x408, 0x3000408
    local BITS_OF_80, WEIGHTS_OF_A_HALF = 0x42A00000, 5000 * 0x10001
    local function slide(flags, data)
      local scene, _, hips = leg()
      local style = { flags = flags, data = data }
      scene:key(scene:layer(), hips, "Lcl Translation", { X = { 0, 100 } }, style)
      return scene
    end
    local files = read {
      ["held.fbx"] = slide(STEP):text(),
      ["jumped.fbx"] = slide(STEP_AT_ONCE):text(),
      ["eased.fbx"] = slide(STATED, { 80, 0, 0, 0 }):binary(7500),
      ["bits.fbx"] = slide(STATED, { BITS_OF_80, 0, 0, 0 }):text(),
      ["weighted.fbx"] = slide(WEIGHTED, { BITS_OF_80, 0, WEIGHTS_OF_A_HALF, 0 }):text(),
    }
    for name, halfway in pairs { held = 0, jumped = 100, eased = 60, bits = 60, weighted = 65 } do
      assert_at({ halfway, 90, 0 }, files[name].places.hips[2])
      assert_at({ 100, 90, 0 }, files[name].places.hips[3])
    end
  end)

  it("turn after a pre-rotation, and before a post-rotation's inverse", function()
    local knee = { PreRotation = { 0, 90, 0 }, PostRotation = { 0, 0, 180 } }
    assert_at({ 0, 50, 40 }, places_in(kick { knee = knee }).foot[3])
    assert_at({ 0, 10, 0 }, places_in(kick { knee = { PostRotation = { 0, 0, 90 } } }).foot[3])
  end)

  it("inherit scale in each of the three ways", function()
    local files = {}
    for way = 0, 2 do
      local knee = { InheritType = way }
      files[way .. ".fbx"] = kick({ hips = { ["Lcl Scaling"] = { 3, 2, 1 } }, knee = knee }):text()
    end
    files = read(files)
    assert_at({ 80, 10, 0 }, files["0"].places.foot[3])
    assert_at({ 120, 10, 0 }, files["1"].places.foot[3])
    assert_at({ 40, 10, 0 }, files["2"].places.foot[3])
  end)

  it("add up their layers by mode and weight", function()
    local cases = {
      added = { {}, 30 },
      halved = { { Weight = 50 }, 20 },
      replaced = { { BlendMode = 1 }, 20 },
      mixed = { { BlendMode = 1, Weight = 50 }, 15 },
      muted = { { Mute = 1 }, 10 },
    }
    local files = {}
    for name, case in pairs(cases) do
      local scene, knee, hips = leg()
      local base, upper = scene:layer(), scene:layer(case[1])
      for layer, amount in pairs { [base] = 10, [upper] = 20 } do
        scene:key(layer, hips, "Lcl Translation", { Z = { 0, amount } })
        scene:key(layer, knee, "Lcl Rotation", { Z = { 0, amount } })
      end
      files[name .. ".fbx"] = scene:text()
    end
    for name, file in pairs(read(files)) do
      local sum = cases[name][2]
      local angle = math.rad(sum)
      assert_at({ 40 * math.sin(angle), 50 - 40 * math.cos(angle), sum }, file.places.foot[3])
    end
  end)
end)

describe("an FBX character", function()
  local IMAGE = png.picture(2, 2):fill(0, 0, 2, 2, 9, 8, 7):encode()

  local RUN = require("samples.strafe.runner").bvh { heading = 0, speed = 4 }

  local function built(files)
    files["run.bvh"] = RUN
    local project, codes = Project(files), {}
    for _, finding in ipairs(project:build("--set", "report=false").findings) do
      codes[finding.code] = finding.message
    end
    local document, binary = gltf.split(project:read "out/game.glb")
    local function view(index)
      local entry = document.bufferViews[index + 1]
      return binary:sub(entry.byteOffset + 1, entry.byteOffset + entry.byteLength)
    end
    return document, view, codes
  end

  it("keeps its mesh, its skin and its colour under another file's clip", function()
    local document, view = built { ["hero.fbx"] = fbx.character():text() }
    local function numbers(accessor, type)
      local bytes, list = view(document.accessors[accessor + 1].bufferView), {}
      for index = 1, #bytes / ffi.sizeof(type) do
        list[index] = math.floor(ffi.cast(type .. " *", bytes)[index - 1] * 100 + 0.5) / 100
      end
      return list
    end
    local primitive, skin = document.meshes[1].primitives[1], document.skins[1]
    local columns, vertices = primitive.attributes, {}
    local positions, uvs = numbers(columns.POSITION, "float"), numbers(columns.TEXCOORD_0, "float")
    local joints, weights =
      numbers(columns.JOINTS_0, "uint16_t"), numbers(columns.WEIGHTS_0, "float")
    for index = 1, #positions / 3 do
      local strongest = document.nodes[skin.joints[joints[4 * index - 3] + 1] + 1].name
      local place = table.concat(positions, " ", 3 * index - 2, 3 * index)
      vertices[place] = { uvs[2 * index], strongest, weights[4 * index - 3] }
    end
    assert.same({
      ["0 0 5"] = { 1, "cloth", 1 },
      ["10 0 5"] = { 1, "cloth", 1 },
      ["10 10 5"] = { 0.75, "LeftLeg", 0.75 },
      ["0 10 5"] = { 0.75, "Hips", 1 },
    }, vertices)
    assert.equal(6, #numbers(primitive.indices, "uint32_t"))
    assert.equal(-90, numbers(skin.inverseBindMatrices, "float")[14])
    local material = document.materials[primitive.material + 1]
    assert.same({ 0.5, 0.25, 1, 1 }, material.pbrMetallicRoughness.baseColorFactor)
    assert.same({ "wool", "run" }, { material.name, document.animations[1].name })
  end)

  it("keeps a texture that is embedded, or in the project under another path", function()
    for _, files in ipairs {
      { ["hero.fbx"] = fbx.character("wool.png", IMAGE):binary(7500):gsub("wool%z", "w\252ol\0") },
      { ["hero.fbx"] = fbx.character("C:\\art\\wool.png", IMAGE):binary(7400) },
      { ["hero.fbx"] = fbx.character("..\\..\\art\\Wool.PNG"):text(), ["maps/wool.png"] = IMAGE },
    } do
      local document, view, codes = built(files)
      assert.same({ IMAGE, nil }, { view(document.images[1].bufferView), codes.texture })
      assert.same({ index = 0 }, document.materials[1].pbrMetallicRoughness.baseColorTexture)
    end
  end)

  it("gets a PNG in place of a TGA", function()
    local TGA = "\0\0\2" .. ("\0"):rep(9) .. "\1\0\1\0\24\0\1\2\3"
    local document, view = built { ["hero.fbx"] = fbx.character("a.tga", TGA):binary(7400) }
    assert.matches("^\137PNG", view(document.images[1].bufferView))
  end)

  it("is refused if its mesh or its weights are damaged", function()
    for whole, broken in pairs { ["0,1,2,%-4"] = "0,1,9,-4", ["0%.1,1"] = "0.1,x" } do
      local text = fbx.character():text():gsub(whole, broken)
      local finding = Project({ ["hero.fbx"] = text, ["run.bvh"] = RUN }):fail()
      assert.equal("hero.fbx", finding.file)
      assert.matches("damaged", finding.message)
    end
  end)

  it("says that a texture is missing, and takes none from outside the project", function()
    local outside = Project { ["wool.png"] = IMAGE }
    local document, _, codes =
      built { ["hero.fbx"] = fbx.character(outside:path "wool.png"):text() }
    assert.is_nil(document.images)
    assert.matches('wool.png" is left out, since it is not in the project', codes.texture)
  end)
end)

describe("a bad FBX file", function()
  local function refusal(content)
    local finding = Project({ ["a.fbx"] = content, ["pipeline.lua"] = PLACES }):fail()
    assert.equal("a.fbx", finding.file)
    return finding.message
  end

  it("is refused when it is cut, inside a record or between two", function()
    local text, binary = kick():text(), kick():binary(7400)
    for _, cut in ipairs { text:sub(1, 700), text:match "^.*}\n%f[C]", binary:sub(1, 700) } do
      assert.matches("cut short", refusal(cut))
    end
    assert.matches("cut short", refusal(binary:sub(1, -14)))
  end)

  it("is refused when a record is wiped out, which would hide those after it", function()
    local binary, header = kick():binary(7400), 13
    local start = binary:find("AnimationCurveNode", 1, true) - header
    local wiped = binary:sub(1, start - 1) .. ("\0"):rep(header) .. binary:sub(start + header)
    assert.matches("wiped out", refusal(wiped))
  end)

  it("is refused when it is old, damaged or circular", function()
    assert.matches("older than FBX 2011", refusal(kick():text(6100)))
    assert.matches("out of order", refusal((kick():text():gsub("a: 0,(%d%d%d+)", "a: %1,0"))))
    assert.matches("is no number", refusal((kick():text():gsub("0, 90, 0", "0, 9O, 0"))))
    local scene, knee, hips = kick()
    scene:link(hips, knee)
    assert.matches("its own ancestor", refusal(scene:text()))
  end)
end)
