-- Slots that bend: the meshes that rigmill makes, and how a rig file asks for them.
local Project = require "tests.support.project"
local layered = require "tests.support.layered"
local png = require "tests.support.png"
local with_code = require "tests.support.with_code"

local PACK = "out/game.rigpack"

local function distance_to(x, y, line)
  local dx, dy = line[3] - line[1], line[4] - line[2]
  local along = ((x - line[1]) * dx + (y - line[2]) * dy) / math.max(dx * dx + dy * dy, 1e-9)
  along = math.max(0, math.min(along, 1))
  return math.sqrt((x - line[1] - along * dx) ^ 2 + (y - line[2] - along * dy) ^ 2)
end

-- Strokes { x0, y0, x1, y1, radius, blur? }, in colours that tell each pixel from its neighbours.
local function strokes(width, height, ...)
  local lines = { ... }
  return png.picture(width, height, function(x, y)
    local alpha = 0
    for _, line in ipairs(lines) do
      local inside = (line[5] - distance_to(x + 0.5, y + 0.5, line)) / (line[6] or 1) + 0.5
      alpha = math.max(alpha, math.floor(255 * math.min(inside, 1)))
    end
    if alpha > 0 then
      return x * 37 % 256, y * 53 % 256, 200, alpha
    end
  end)
end

local ARM = strokes(200, 40, { 20, 20, 180, 20, 20 })
local ARM_RIG = [[
return {
  origin = { 0, 0 },
  bones = { { "upper", at = { 20, 20 } }, { "lower", parent = "upper", at = { 100, 20 } } },
  slots = {
    { "arm", image = "arm.png", bend = { "upper", "lower" } },
  },
  clips = { fold = { duration = 240, bones = { lower = { { 0, -120 }, { 240, 120 } } } } },
}
]]

local function built(files, ...)
  local project = Project(files)
  project:build("--set", "verify=false", "--set", "report=false", ...)
  return project
end

local function render(project, size, ...)
  local result = project:run("render", PACK, "-o", "it.png", "--size", size, "--force", ...)
  assert(result.status == 0, result.text)
  return png.decode(project:read "it.png")
end

local function at_rest(project, picture, ...)
  return render(project, picture.width .. "x" .. picture.height, "--origin", "0,0", ...)
end

local function vertices_at(project, clip, time)
  return project:json("pose", PACK, "--clip", clip, "--time", tostring(time)).draw[1].vertices
end

local function meshes_of(project)
  local reader = Project {
    ["it.rigpack"] = project:read(PACK),
    ["pipeline.lua"] = [[local rm, pack = require "rigmill", require "pipelines.pack"
      return function() rm.write("it.json", pack.read(rm.file "it.rigpack"):get().meshes) end]],
  }
  reader:build()
  return (require("dkjson").decode(reader:read "out/it.json"))
end

local function flipped(mesh, places)
  local count, corners = 0, mesh.triangles
  for first = 1, #corners, 3 do
    local a, b, c = 2 * corners[first], 2 * corners[first + 1], 2 * corners[first + 2]
    local area = (places[b - 1] - places[a - 1]) * (places[c] - places[a])
      - (places[b] - places[a]) * (places[c - 1] - places[a - 1])
    count = count + (area <= 0 and 1 or 0)
  end
  return count
end

describe("a slot that bends", function()
  it("keeps an elbow's thickness, and does not fold, either way", function()
    local project = built { ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = ARM_RIG }
    local mesh = meshes_of(project)[1]
    assert.is_true(#mesh.vertices < 70)
    for _, angle in ipairs { -110, -90, 45, 90, 110 } do
      assert.equal(0, flipped(mesh, vertices_at(project, "fold", angle + 120)))
      local time, across = tostring(angle + 120), math.rad(angle / 2 + 90)
      local picture =
        render(project, "300x300", "--origin", "50,130", "--clip", "fold", "--time", time)
      local thickness = 0
      for step = -40, 40, 0.25 do
        local x, y = 150 + step * math.cos(across), 150 + step * math.sin(across)
        thickness = thickness + select(4, picture:get(math.floor(x), math.floor(y))) / 255 / 4
      end
      assert.near(40, thickness, 0.8)
    end
  end)

  it("turns no triangle over at a right angle, in limbs of uneven outline", function()
    local files, skins = {}, {}
    for index = 1, 8 do
      local dots = {}
      for x = 20, 180, 8 do
        local radius = (2 + 2 * index) * (1 + 0.12 * math.sin(index + x / 12))
        table.insert(dots, { x, 20, x + 4, 20, radius })
      end
      files[index .. ".png"] = strokes(210, 42, unpack(dots)):encode()
      skins[index] = ('s%d = { arm = "%d.png" }'):format(index, index)
    end
    files["arm.png"] = ARM:encode()
    files["arm.rig.lua"] =
      ARM_RIG:gsub("clips =", "skins = { " .. table.concat(skins, ", ") .. " }, %0")
    local project = built(files)
    local meshes = meshes_of(project)
    for index = 1, #skins do
      for _, time in ipairs { "30", "210" } do
        local posed =
          project:json("pose", PACK, "--clip", "fold", "--time", time, "--skin", "s" .. index)
        assert.equal(0, flipped(meshes[index + 1], posed.draw[1].vertices))
      end
    end
  end)

  it("draws what follows a later bone of its list in front", function()
    local arm = png.picture(200, 40):fill(0, 0, 100, 40, 255, 0, 0):fill(100, 0, 100, 40, 0, 0, 255)
    for bones, red in pairs { ['"upper", "lower"'] = 0, ['"lower", "upper"'] = 255 } do
      local rig = ARM_RIG:gsub('"upper", "lower"', bones):gsub("240, 120", "240, 170")
      local project = built { ["arm.png"] = arm:encode(), ["arm.rig.lua"] = rig }
      local folded = render(project, "60x60", "--origin", "0,0", "--clip", "fold", "--time", "240")
      assert.equal(red, (folded:get(20, 30)))
    end
  end)

  it("leaves the ends of a limb rigid", function()
    local project = built { ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = ARM_RIG }
    local before, after = vertices_at(project, "fold", 120), vertices_at(project, "fold", 210)
    local held, carried = 0, 0
    for index = 1, #before, 2 do
      local x, y = before[index], before[index + 1]
      if x < 50 then
        held = held + 1
        assert.same({ x, y }, { after[index], after[index + 1] })
      elseif x > 150 then
        carried = carried + 1
        assert.near(100 - (y - 20), after[index], 0.01)
        assert.near(20 + (x - 100), after[index + 1], 0.01)
      end
    end
    assert.is_true(held >= 3 and carried >= 3)
  end)

  it("leaves a broad body alone if a limb has a radius", function()
    local picture = strokes(100, 130, { 50, 45, 50, 46, 42 }, { 70, 80, 70, 120, 5 })
    local project = built {
      ["a.png"] = picture:encode(),
      ["a.rig.lua"] = [[return {
        origin = { 0, 0 },
        bones = { { "body", at = { 40, 30 } }, { "leg", parent = "body", at = { 70, 80 }, tip = { 70, 120 } } },
        slots = { { "a", image = "a.png", bend = { "body", "leg", radius = { leg = 5 } } } },
        clips = { kick = { duration = 1, bones = { leg = { { 0, 0 }, { 1, -40 } } } } },
      }]],
    }
    local from, to, moved = vertices_at(project, "kick", 0), vertices_at(project, "kick", 1), 0
    for index = 1, #from, 2 do
      if math.abs(to[index] - from[index]) + math.abs(to[index + 1] - from[index + 1]) > 0.3 then
        assert.is_true(distance_to(from[index], from[index + 1], { 70, 80, 70, 120 }) < 27)
        moved = moved + 1
      end
    end
    assert.is_true(moved > 4)
  end)

  it("pulls nothing across a gap of one pixel", function()
    local legs = png.picture(61, 160):fill(0, 0, 61, 30, 0, 255, 0)
    legs:fill(0, 30, 30, 130, 255, 0, 0):fill(31, 30, 30, 130, 0, 0, 255)
    local project = built {
      ["legs.png"] = legs:encode(),
      ["legs.rig.lua"] = [[return {
        origin = { 0, 0 },
        bones = {
          { "hips", at = { 30, 10 } },
          { "left", parent = "hips", at = { 15, 30 }, tip = { 15, 160 } },
          { "right", parent = "hips", at = { 46, 30 } },
          { "knee", parent = "right", at = { 46, 110 } },
        },
        slots = { { "legs", image = "legs.png", bend = { "hips", "left", "right", "knee" } } },
        clips = { kick = { duration = 1, bones = { knee = -80 } } },
      }]],
    }
    assert.equal(0, at_rest(project, legs):difference(legs))
    local kicked = render(project, "120x160", "--origin", "0,0", "--clip", "kick")
    local mesh, places, left_count = meshes_of(project)[1], vertices_at(project, "kick", 0), 0
    local rest = project:json("pose", PACK).draw[1].vertices
    for first = 1, #mesh.triangles, 3 do
      local is_left, moved = false, 0
      for _, index in ipairs { unpack(mesh.triangles, first, first + 2) } do
        local x, y = rest[2 * index - 1], rest[2 * index]
        is_left = is_left or x < 30.4 -- the middle of the gap is at 30.5
        moved = moved + math.abs(places[2 * index - 1] - x) + math.abs(places[2 * index] - y)
      end
      if is_left then
        left_count = left_count + 1
        assert.near(0, moved, 0.01)
      end
    end
    assert.is_true(left_count > 10)
    assert.equal(0, (select(4, kicked:get(45, 150))))
  end)

  it("is the drawing at rest, with holes, islands, hairs, haze and bones that stray", function()
    local seed = 11
    local function upto(most)
      seed = seed * 16807 % 2147483647
      return seed % most
    end
    local files, skins, pictures = {}, {}, {}
    for index = 1, 8 do
      local lines = {}
      for line = 1, index + 1 do
        local x, y, is_dot = upto(160), upto(120), upto(4) == 0
        lines[line] = { x, y, is_dot and x or upto(160), is_dot and y or upto(120) }
        lines[line][5], lines[line][6] =
          ({ 0.4, 2, 7, 16 })[upto(4) + 1], ({ 1, 1, 14 })[upto(3) + 1]
      end
      pictures[index] = strokes(160, 120, unpack(lines))
      for _ = 1, index * index do
        pictures[index]:set(upto(160), upto(120), 9, 9, 9, 1 + upto(255))
      end
      files[index .. ".png"] = pictures[index]:encode()
      skins[index] = ('s%d = { it = "%d.png" }'):format(index, index)
    end
    files["it.rig.lua"] = ([[return {
      origin = { 0, 0 },
      bones = {
        { "a", at = { 10, 10 }, rotation = 33, scale = 2 }, { "b", parent = "a", at = { 70, 50 } },
        { "c", parent = "b", at = { 70, 50 }, scale_x = -1 }, { "d", parent = "b", at = { 900, 60 } },
        { "e", at = { 20, 110 }, tip = { 140, 100 } },
      },
      slots = { { "it", image = "1.png", bend = { "e", "d", "c", "b", "a" } } },
      skins = { %s },
      clips = { turn = { duration = 1, bones = { b = 80, c = -70 } } },
    }]]):format(table.concat(skins, ", "))
    local project = built(files)
    for index, picture in ipairs(pictures) do
      assert.equal(0, at_rest(project, picture, "--skin", "s" .. index):difference(picture))
    end
  end)

  it("moves an island that no bone lies on whole, with what is nearest", function()
    local arm = strokes(200, 90, { 20, 20, 180, 20, 12 }, { 90, 80, 170, 55, 5 })
    local project = built { ["arm.png"] = arm:encode(), ["arm.rig.lua"] = ARM_RIG }
    local count = 0
    for _, vertex in ipairs(meshes_of(project)[1].vertices) do
      if vertex.v > 55 then
        count = count + 1
        assert.same({ 1, "lower" }, { #vertex.weights, vertex.weights[1].bone })
      end
    end
    assert.is_true(count >= 3)
  end)

  it(
    "looks as the rigid slot does at any scale, in each look, beside a rigid use of its image",
    function()
      local RIG = [[return {
      origin = { 0, 0 },
      bones = { { "upper", at = { 20, 20 } }, { "lower", parent = "upper", at = { 100, 20 } } },
      slots = {
        { "arm", bone = "upper", image = "arm.png", %s
          looks = { thin = { image = "thin.png", at = { 8, 4 } }, gone = "blank.png" } },
        { "copy", bone = "lower", image = "arm.png", at = { 0, 60 } },
      },
      clips = { thin = { duration = 1, slots = { arm = { look = "thin" } } } },
    }]]
      local files = { ["arm.png"] = ARM:encode(), ["blank.png"] = png.picture(4, 4):encode() }
      files["thin.png"] = strokes(180, 30, { 4, 15, 170, 15, 3 }):encode()
      for _, scale in ipairs { "scale=0.25", "scale=2" } do
        files["arm.rig.lua"] = RIG:format 'bend = { "upper", "lower" },'
        local bent = built(files, "--set", scale)
        files["arm.rig.lua"] = RIG:format ""
        local rigid = built(files, "--set", scale)
        assert.is_table(vertices_at(bent, "thin", 0))
        for _, view in ipairs { { "--origin", "5,5" }, { "--origin", "5,5", "--clip", "thin" } } do
          local expected = render(rigid, "410x210", unpack(view))
          assert.equal(0, render(bent, "410x210", unpack(view)):difference(expected))
        end
      end
    end
  )

  it("has a halfway bone only at a joint that a clip bends far", function()
    local function bones_with(keys)
      local rig = ARM_RIG:gsub("{ 0, %-120 }, { 240, 120 }", keys)
      return #built({ ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = rig }):json("pose", PACK).bones
    end
    assert.same(
      { 2, 2, 3 },
      { bones_with "{ 1, 40 }", bones_with "{ 0, 350 }", bones_with "{ 1, 50 }" }
    )
  end)

  it("names the line of a mistake", function()
    for _, case in ipairs {
      { '"upper", "lowr"', 'no bone "lowr"' },
      { '"upper"', "two bones or more" },
      { '"upper", "upper"', "listed twice" },
      { 'upper = 1, "lower"', "a list of bones" },
      { '"upper", "lower", radius = { lowr = 4 }', 'no bone of this bend "lowr"' },
    } do
      local rig = ARM_RIG:gsub('"upper", "lower"', case[1])
      local finding = Project({ ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = rig }):fail()
      assert.same({ "arm.rig.lua", 5 }, { finding.file, finding.line })
      assert.matches(case[2], finding.message, 1, true)
    end
    local held = ARM_RIG:gsub("duration = 240,", '%0 slots = { arm = { holder = "lower" } },')
    local finding = Project({ ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = held }):fail()
    assert.same({ 7, true }, { finding.line, finding.message:find "no other bone can hold" ~= nil })
  end)

  it("warns of a bone that lies off the art", function()
    local rig = ARM_RIG:gsub(
      '{ "lower", parent = "upper", at = { 100, 20 } }',
      '{ "lower", at = { 100, 400 } }'
    )
    local project = Project { ["arm.png"] = ARM:encode(), ["arm.rig.lua"] = rig }
    local found = with_code(project:build("--set", "verify=false"), "bend")
    assert.same({ 1, "lower", 5 }, { #found, found[1].bone, found[1].line })
  end)
end)

describe("a layer with joint markers", function()
  local function dot(name, x, y)
    return { name = name, box = { x - 1, y - 1, 2, 2 }, colour = { 255, 0, 255 }, hidden = true }
  end
  local function limb(name)
    return { name = name, box = { 2, 24, 60, 10 }, colour = { 200, 40, 40 } }
  end
  local RIG = [[return { layers = "hero.%s",
    clips = { wave = { duration = 1, bones = { ["Arm joint 2"] = -60 } } } }]]

  for _, format in ipairs { "psd", "ora", "kra" } do
    it("bends at them, in order from its pivot, in " .. format, function()
      local layers = { limb "Arm", dot("$joint arm", 20, 29), dot("$joint arm", 40, 29) }
      table.insert(layers, dot("$pivot arm", 58, 29))
      table.insert(layers, dot("$origin", 32, 60))
      local project = built {
        ["hero." .. format] = layered[format](64, 64, layers),
        ["hero.rig.lua"] = RIG:format(format),
      }
      local bones = project:json("pose", PACK).bones
      assert.same({ "Arm joint", 8 }, { bones[3].name, bones[3].matrix[5] })
      assert.same({ "Arm joint 2", -12 }, { bones[4].name, bones[4].matrix[5] })
      local expected = png.picture(64, 64):fill(2, 24, 60, 10, 200, 40, 40)
      assert.equal(0, render(project, "64x64", "--origin", "32,60"):difference(expected))
      local waved = render(project, "64x64", "--origin", "32,60", "--clip", "wave")
      assert.same({ 0, 255 }, { select(4, waved:get(4, 28)), (select(4, waved:get(13, 41))) })
    end)
  end

  it("bends a group as one part, and says why another cannot", function()
    local project = Project {
      ["hero.ora"] = layered.ora(64, 64, {
        { name = "Arm", layers = { limb "paint", dot("$pivot", 4, 29), dot("[joint]", 30, 29) } },
        { name = "Leg", layers = { limb "joint", dot("$joint", 30, 29) } },
      }),
    }
    local found = with_code(project:build("--set", "verify=false"), "layer")
    assert.equal(1, #found)
    assert.matches('"Leg" does not bend at its joints: it has no pivot', found[1].message)
    local draw = project:json("pose", PACK).draw
    assert.same({ true, false }, { draw[1].vertices ~= nil, draw[2].vertices ~= nil })
  end)
end)
