local Project = require "tests.support.project"
local bending = require "tests.support.bending"
local json = require "dkjson"
local png = require "tests.support.png"
local puppet = require "tests.support.puppet"

local SIDE, MIDDLE = 160, 80

local function decode(project, path)
  return assert(json.decode(project:read("out/" .. path)))
end

-- Each reader places frames as its engine does. A clip is { loop, frame... }, and a frame has its
-- image's path, its region, its seconds, its offset from the origin and its canvas's middle.
local readers = {}

local function packer_frame(entry, image, milliseconds)
  assert.is_true(entry.trimmed)
  assert.is_false(entry.rotated)
  local region, size = entry.frame, entry.sourceSize
  local x, y = entry.anchor.x * size.w, math.floor(entry.anchor.y * size.h + 0.5)
  return {
    image = image,
    region = { region.x, region.y, region.w, region.h },
    offset = { entry.spriteSourceSize.x - x, entry.spriteSourceSize.y - y },
    middle = size.w / 2 - x,
    seconds = milliseconds / 1000,
  }
end

function readers.pixi(project, name)
  local first, found, clips = decode(project, "pixi/" .. name .. ".json"), {}, {}
  for _, file in ipairs { name .. ".json", unpack(first.meta.related_multi_packs or {}) } do
    local sheet = decode(project, "pixi/" .. file)
    for key, entry in pairs(sheet.frames) do
      found[key] = { entry, "pixi/" .. sheet.meta.image }
    end
    for _, keys in pairs(sheet.animations) do
      for _, key in ipairs(keys) do
        assert.truthy(sheet.frames[key])
      end
    end
  end
  for clip, about in pairs(first.clips) do
    clips[clip] = { loop = about.loop }
    for index, frame in ipairs(about.frames) do
      clips[clip][index] = packer_frame(found[frame.key][1], found[frame.key][2], frame.time)
    end
  end
  return clips
end

function readers.phaser(project, name)
  local found, clips = {}, {}
  for _, texture in ipairs(decode(project, "phaser/" .. name .. ".json").textures) do
    for _, entry in ipairs(texture.frames) do
      found[entry.filename] = { entry, "phaser/" .. texture.image }
    end
  end
  for _, animation in ipairs(decode(project, "phaser/" .. name .. ".anims.json").anims) do
    local clip = { loop = animation["repeat"] == -1 }
    for index, frame in ipairs(animation.frames) do
      clip[index] = packer_frame(found[frame.frame][1], found[frame.frame][2], frame.duration)
    end
    clips[animation.key:sub(#name + 2)] = clip
  end
  return clips
end

function readers.aseprite(project)
  local clips = {}
  for path, content in pairs(project:outputs "out/aseprite") do
    local sheet = path:find "%.json$" and json.decode(content)
    for _, tag in ipairs(sheet and sheet.meta.frameTags or {}) do
      clips[tag.name] = { loop = tag["repeat"] == nil }
      for number = tag.from, tag.to do
        local entry, pivot = sheet.frames[number + 1], sheet.meta.slices[1].keys[1].pivot
        local frame = packer_frame(entry, "aseprite/" .. sheet.meta.image, entry.duration)
        assert.equal(tostring(number), entry.filename)
        assert.same(
          { entry.spriteSourceSize.x - pivot.x, entry.spriteSourceSize.y - pivot.y },
          frame.offset
        )
        table.insert(clips[tag.name], frame)
      end
    end
  end
  return clips
end

function readers.json(project, name)
  local data, clips = decode(project, "json/" .. name .. ".json"), {}
  for _, clip in ipairs(data.clips) do
    clips[clip.name] = { loop = clip.loop }
    for index, frame in ipairs(clip.frames) do
      clips[clip.name][index] = {
        image = "json/" .. data.pages[frame.page + 1].file,
        region = { frame.x, frame.y, frame.width, frame.height },
        offset = frame.offset,
        middle = data.canvas.width / 2 - data.canvas.origin[1],
        seconds = frame.duration,
      }
    end
  end
  return clips
end

local function numbers(list)
  return assert(json.decode("[" .. list .. "]"))
end

-- A centred sprite draws a texture from minus half its size, which counts the margin's.
local function atlas_textures(tres, folder)
  local pages, textures = {}, {}
  for path, id in tres:gmatch 'path="(.-)" id="?(%d+)' do
    pages[id] = folder .. path
  end
  for id, page, region, margin in
    tres:gmatch 'id="?(%d+)"?%]\natlas = %D*(%d+)%D*\nregion = Rect2%((.-)%)\nmargin = Rect2%((.-)%)'
  do
    region, margin = numbers(region), numbers(margin)
    local offset =
      { margin[1] - (region[3] + margin[3]) / 2, margin[2] - (region[4] + margin[4]) / 2 }
    textures[tonumber(id)] = { image = pages[page], region = region, offset = offset, middle = 0 }
  end
  return textures
end

local function sprite_frames(project, folder, name)
  local tres, clips = project:read("out/" .. folder .. name .. ".frames.tres"), {}
  local textures = atlas_textures(tres, folder)
  local list =
    tres:match("\nanimations = (.*)"):gsub('SubResource%("?(%d+)"?%)', "%1"):gsub('&"', '"')
  for _, animation in ipairs(json.decode(list)) do
    local clip = { loop = animation.loop }
    for _, entry in ipairs(animation.frames) do
      entry = folder == "godot3/" and { texture = entry, duration = 1 } or entry
      local frame = textures[entry.texture]
      frame.seconds = (frame.seconds or 0) + entry.duration / animation.speed
      clip[#clip + 1] = frame ~= clip[#clip] and frame or nil
    end
    clips[animation.name] = clip
  end
  return clips
end

function readers.godot3(project, name)
  return sprite_frames(project, "godot3/", name)
end

function readers.godot4(project, name)
  return sprite_frames(project, "godot4/", name)
end

local FORMATS = {}
for format in pairs(readers) do
  table.insert(FORMATS, format)
end
table.sort(FORMATS)
local ALL = "export=" .. table.concat(FORMATS, ",")

local function draw(project, frame)
  local page, left, top, width, height =
    png.decode(project:read("out/" .. frame.image)), unpack(frame.region)
  assert(width > 0 and height > 0 and left + width <= page.width and top + height <= page.height)
  return png.picture(SIDE, SIDE, function(x, y)
    x, y = x - MIDDLE - frame.offset[1], y - MIDDLE - frame.offset[2]
    if x >= 0 and y >= 0 and x < width and y < height then
      return page:get(left + x, top + y)
    end
  end)
end

local function render(project, pack, clip, ...)
  local place = { "--size=160x160", "--origin=80,80", "--clip=" .. clip, ... }
  project:json("render", "out/" .. pack .. ".rigpack", "-o", project.cache .. ".png", unpack(place))
  return png.decode(require("tests.support.shell").read(project.cache .. ".png"))
end

-- Every format shows every frame of these clips just where the pack does, flipped or not.
local function assert_as_rendered(project, counts)
  local read = {}
  for format, reader in pairs(readers) do
    read[format] = reader(project, "game")
  end
  for clip, count in pairs(counts) do
    for index = 1, count do
      local wanted = render(project, "game", clip, "--frame=" .. index - 1)
      for format, clips in pairs(read) do
        local where = ("%s, %s, frame %d"):format(format, clip, index - 1)
        assert.equal(count, #clips[clip], where)
        assert.equal(0, draw(project, clips[clip][index]):difference(wanted), where)
        assert.equal(0, clips[clip][index].middle, where)
      end
    end
  end
  return read
end

local function block(canvas_width, canvas_height, left, top, width, height, shade)
  return png
    .picture(canvas_width, canvas_height, function(x, y)
      if x >= left and x < left + width and y >= top and y < top + height then
        return shade or 200, (x - left) * 5 % 256, (y - top) * 3 % 256
      end
    end)
    :encode()
end

local function flipbook(files, options, prelude)
  local PIPELINE = 'local rm = require "rigmill"\n%s\n'
    .. 'return require "pipelines.sprites" { report = false, verify = false, pixel_art = false, %s }'
  files["pipeline.lua"] = PIPELINE:format(prelude or "", options or "")
  return Project(files)
end

local function ball()
  return {
    ["ball_0.png"] = block(41, 50, 3, 2, 11, 11),
    ["ball_1.png"] = block(41, 50, 12, 20, 9, 16),
    ["ball_2.png"] = block(41, 50, 20, 43, 18, 6),
  }
end

describe("exported frames", function()
  it("do not jitter when trimmed, and keep the pack's own pages", function()
    local project = flipbook(ball())
    project:build("--set", ALL)
    assert_as_rendered(project, { ball = 3 })
    for _, format in ipairs(FORMATS) do
      local page = project:read(("out/%s/game.0.png"):format(format))
      assert.truthy(project:read("out/game.rigpack"):find(page, 1, true), format)
    end
  end)

  it("keep their pivot when mirrored, on canvases of different widths", function()
    local project = flipbook {
      ["walk_0.png"] = block(31, 40, 8, 4, 12, 34),
      ["walk_1.png"] = block(44, 40, 12, 4, 21, 34),
      ["walk_2.png"] = block(57, 40, 20, 4, 14, 34),
    }
    project:build("--set", ALL)
    assert_as_rendered(project, { walk = 3 })
  end)

  it("stand on the origin: tight, off-centre on a wide canvas, or lying down", function()
    local project = flipbook {
      ["idle_0.png"] = block(14, 42, 1, 1, 12, 40),
      ["walk_0.png"] = block(91, 60, 60, 12, 12, 40),
      ["dead_0.png"] = block(70, 15, 10, 2, 40, 11),
    }
    project:build("--set", ALL)
    for format, clips in pairs(assert_as_rendered(project, { idle = 1, walk = 1, dead = 1 })) do
      for name, height in pairs { idle = 40, walk = 40, dead = 11 } do
        local box = draw(project, clips[name][1]):box(128)
        assert.same({ MIDDLE - height, MIDDLE }, { box[2], box[4] }, format .. " " .. name)
      end
    end
  end)

  it("are never turned, and asking for it is an error that says why", function()
    local files = {}
    for index = 0, 4 do
      files["pole_" .. index .. ".png"] = block(6, 62, 1, 1, 3, 60, index * 40)
    end
    local project = flipbook(files, "atlas = { size = 70 }")
    project:build("--set", ALL)
    assert_as_rendered(project, { pole = 5 })
    local finding = project:fail("--set", "export=phaser", "--set", "atlas.rotate=true")
    assert.matches("Phaser 3.*cannot show.*leave it out", finding.message)
  end)

  it("may be blank, even where a page has no clear pixel", function()
    for _, atlas in ipairs { "{}", "{ border = 0, padding = 0 }" } do
      local files = {
        ["puff_0.png"] = block(20, 20, 2, 2, 9, 9),
        ["puff_1.png"] = png.picture(20, 20):encode(),
      }
      local project = flipbook(files, "atlas = " .. atlas)
      project:build("--set", ALL)
      local read = assert_as_rendered(project, { puff = 2 })
      assert.is_nil(draw(project, read.pixi.puff[2]):box())
    end
  end)

  it("keep durations, holds and loops", function()
    local files = ball()
    files["walk_0.png"] = block(41, 50, 3, 2, 11, 40)
    local project =
      flipbook(files, 'fps = 12, loop = { "walk" }, clips = { ball = { holds = { [1] = 2.5 } } }')
    project:build("--set", ALL)
    for format, reader in pairs(readers) do
      local clips, total = reader(project, "game"), 0
      assert.same({ false, true }, { clips.ball.loop, clips.walk.loop }, format)
      for index, holds in ipairs { 1, 2.5, 1 } do
        assert.near(holds / 12, clips.ball[index].seconds, 0.001, format)
        total = total + clips.ball[index].seconds
      end
      assert.near(4.5 / 12, total, 0.0005, format)
    end
  end)

  it("may span pages, and a redrawn one rewrites one page", function()
    local files = { ["idle_0.png"] = block(40, 40, 1, 1, 38, 38) }
    for index = 0, 2 do
      files["walk_" .. index .. ".png"] = block(40, 40, 1, 1, 38, 38, index * 40)
    end
    local project = flipbook(files, "atlas = { size = 64 }")
    project:build("--set", ALL)
    assert_as_rendered(project, { idle = 1, walk = 3 })
    local before, changed = project:outputs "out/pixi", {}
    project:write("walk_1.png", block(40, 40, 1, 1, 38, 38, 41))
    project:build("--set", ALL)
    for path, content in pairs(project:outputs "out/pixi") do
      if content ~= before[path] then
        table.insert(changed, path)
      end
    end
    assert.same({ "game.2.png" }, changed)
  end)

  it("are baked from a cut-out rig, which writes nothing else", function()
    local picture = png.picture(20, 6):fill(0, 0, 20, 6, 250, 90, 20)
    local clip = puppet.clip("wave", 0.1, true, { ["arm.rotation"] = { 0, 0, 0.1, 90 } })
    local project =
      puppet { parts = { { name = "arm", y = -9, picture = picture } }, clips = { clip } }
    project:build("--set", "export=pixi,phaser,aseprite,json", "--set", "verify=false")
    local wanted = render(project, "puppet", "wave", "--time=0.05")
    for _, format in ipairs { "pixi", "phaser", "aseprite", "json" } do
      local frames = readers[format](project, "puppet").wave
      assert.equal(6, #frames)
      assert.near(0, draw(project, frames[4]):difference(wanted), 1)
    end
    assert.same({}, project:outputs "out/sheets")
    assert.is_nil(project:read "out/puppet.flipbook.rigpack")
  end)

  it("show meshes, morphs, clipping and dark tints", function()
    local project = bending()
    project:build("--set", ALL, "--set", "bake.fps=3", "--set", "verify=false")
    local wanted = render(project, "bending", "bend", "--time=0.5")
    for format, reader in pairs(readers) do
      assert.near(
        0,
        draw(project, reader(project, "bending").bend[2]):difference(wanted),
        1,
        format
      )
    end
  end)

  it("are baked from a flipbook that has a dark tint or a mesh", function()
    for _, change in ipairs {
      "rig.slots[1].dark = { 0, 0.5, 1 }",
      [[local function corner(u, v) return { u = u, v = v, weights = { { x = u, y = -v } } } end
        local vertices = { corner(3, 2), corner(14, 2), corner(3, 13) }
        rig.meshes = { { name = "it", vertices = vertices, triangles = { 1, 2, 3 }, morphs = {} } }
        rig.skins[1].parts[1].mesh, rig.skins[1].parts[1].matrix = "it", { 1, 0, 0, 1, 0, 0 }]],
    } do
      local prelude = ('local change = rm.step("change", function(rig) %s return rig end)'):format(
        change
      )
      local project = flipbook(ball(), "finish = change", prelude)
      project:build("--set", "export=json")
      local wanted = render(project, "game", "ball", "--frame=0")
      assert.near(0, draw(project, readers.json(project, "game").ball[1]):difference(wanted), 1)
    end
  end)

  it("are refused for a pack without art, which json still describes", function()
    local project =
      puppet { parts = { { name = "root" } }, clips = { puppet.clip("wait", 2, true, {}) } }
    assert.matches("has no art", project:fail("--set", "export=pixi,phaser").message)
    project:build("--set", "export=json")
    assert.equal(2, decode(project, "json/puppet.json").clips[1].duration)
  end)
end)

-- tests/engines runs Godot 4 only where there is one. This holds its scene to what it asks for.
describe("a scene for Godot 4", function()
  local function scene_of(clip, ...)
    local picture = png.picture(8, 8):fill(0, 0, 8, 8, 250, 90, 20)
    local parts =
      { { name = "a.b", picture = picture }, { name = "a~2Eb", parent = "a.b", picture = picture } }
    local project = puppet { parts = parts, clips = { clip }, pixel_art = true }
    project:build("--set", "export=godot4", "--set", "verify=false", ...)
    return project:read "out/godot4/puppet.tscn", project
  end

  local SPIN = puppet.clip(
    "spin",
    1,
    true,
    { ["a.b.rotation"] = { 0, 0, 1, 360 }, ["a~2Eb.x"] = { 0, 0, 1, 4 } }
  )

  it("defines all that it refers to, first, and with Godot 4's names", function()
    local scene, project = scene_of(SPIN)
    for at, kind, id in scene:gmatch "()(%a%a%a)Resource%((.-)%)" do
      local heading = ("%%[%s_resource [^\n]*id=%s%%]"):format(kind:lower(), id)
      assert.is_true(id:find '^"%d+"$' and scene:find(heading) < at)
    end
    for file in scene:gmatch ' path="(.-)"' do
      assert.truthy(project:read("out/godot4/" .. file), file)
    end
    for _, wanted in ipairs {
      "format=3]",
      '[node name="a~7E2Eb" type="Bone2D" parent="Skeleton2D/a~2Eb"]',
      'NodePath("Skeleton2D/a~2Eb/a~7E2Eb:position:x")',
      '"values": [0.0, 4.0]',
      "rest = Transform2D(1, 0, 0, 1, 0, 0)",
      'type="Sprite2D"',
      "loop_mode = 1",
      "texture_filter = 1",
      '_data = {\n"RESET": SubResource(',
      'libraries = {\n"": SubResource(',
    } do
      assert.truthy(scene:find(wanted, 1, true), wanted)
    end
    assert.matches("\n@export var bones", project:read "out/godot4/puppet.gd")
  end)

  it("has keys along a spin, which it would otherwise cut short", function()
    local times, values =
      scene_of(SPIN):match 'interp = 3[^{]*{\n"times": %w+%((0, .-)%).-"values": %[(.-)%]'
    assert.same({ 0, 0.25, 0.5, 0.75, 1 }, numbers(times))
    assert.near(2 * math.pi, numbers(values)[5], 1e-6)
  end)

  it("keys a shear as a skew, and never the cells of a matrix", function()
    local scene = scene_of(puppet.clip("lean", 1, false, { ["a.b.shear_x"] = { 0, 0, 1, 90 } }))
    assert.matches('"values": %[0.0, 1.570796', scene:match ".*(:rotation.*)")
    assert.matches('"values": %[0.0, %-1.570796', scene:match ".*(:skew.*)")
    assert.is_nil(scene:find ":transform")
  end)

  it("leaves a mesh to Godot's skinning only if that is right, and else says why", function()
    local TIP = "rig.meshes[1].vertices[10].weights"
    local ASTRAY = [[for index, vertex in ipairs(rig.meshes[1].vertices) do
      vertex.weights = { { x = vertex.u, weight = 0.5 }, { bone = "lower", x = index ^ 2, weight = 0.5 } }
    end]]
    for change, fault in pairs {
      [""] = false,
      ["rig.bones[3].rotation = 40"] = false,
      [TIP .. "[1].weight = 0.9"] = "do not add up to 1",
      [ASTRAY] = "no bind pose",
    } do
      local project = bending(change)
      local findings = project:build("--set", "export=godot4", "--set", "verify=false").findings
      local arm =
        project:read("out/godot4/bending.tscn"):match 'parent="Skeleton2D/arm~mesh"%](.-)\n%['
      assert.matches('\nskeleton = NodePath%("%.%./%.%."%)\nbones = %["root/upper', arm)
      assert.matches("fits_skeleton = " .. tostring(not fault), arm)
      assert.equal(fault and 1 or 0, #findings)
      if fault then
        assert.matches('slot "arm", .*' .. fault, findings[1].message)
      end
    end
  end)

  it("keeps baked sheets from Godot's editor", function()
    local _, project = scene_of(SPIN)
    project:build("--set=export=godot4", "--set=bake.fps=2")
    assert.equal("", project:read "out/sheets/.gdignore")
    project:build "--set=bake.fps=2"
    assert.is_nil(project:read "out/sheets/.gdignore")
  end)

  it("gets SpriteFrames beside it only if the rig is baked", function()
    assert.is_nil(
      select(2, scene_of(SPIN, "--set", "export=godot4,json")):read "out/godot4/puppet.frames.tres"
    )
    local _, project = scene_of(SPIN, "--set", "bake.fps=4")
    local wanted = render(project, "puppet", "spin", "--time=0.25")
    assert.equal(0, draw(project, readers.godot4(project, "puppet").spin[2]):difference(wanted))
  end)
end)

describe("exported names", function()
  local RENAME = [[local rename = rm.step("rename", function(rig)
    rig.clips[1].name = %q
    return rig
  end)]]

  it("stay text", function()
    local name = 'say "hi" \\n\n\t/../[a:b], é'
    local project = flipbook(ball(), "finish = rename", RENAME:format(name))
    project:build("--set", ALL)
    for format, reader in pairs(readers) do
      assert.equal(name, (next(reader(project, "game"))), format)
    end
  end)

  it("steer no path, and give no two characters one file or one key", function()
    local files = ball()
    files["pipeline.lua"] = [[
      local pixi = require("pipelines.export.targets.pixi").write
      local rm = require "rigmill"
      local under_many_names = rm.step("many", function(character)
        local files = {}
        for _, name in ipairs { "../../a", "/a", "a/b", "a\\b", "a~2Fb", "a.0", "a", "", "~", "a#?%20",
                                ("é"):rep(200), ("é"):rep(201) } do
          character.name = name
          for path, content in pairs(pixi(character)) do
            files[path] = files[path] and rm.fail("twice: " .. path) or content
          end
        end
        return files
      end)
      return require "pipelines.sprites" { report = false, verify = false, export = under_many_names }]]
    local project, keys, count = Project(files), {}, 0
    project:build()
    for path, content in pairs(project:outputs "out/pixi") do
      assert.matches("^[%w~\128-\255]+%.[%w.]+$", path)
      for key in pairs(path:find "json$" and json.decode(content).frames or {}) do
        assert.is_nil(keys[key])
        keys[key], count = true, count + 1
      end
    end
    assert.equal(12 * 3, count)
  end)
end)

describe("the export option", function()
  it("takes a user's own exporter beside stock ones", function()
    local MINE = [[local mine = rm.step("mine", function(character)
      local book = require("pipelines.export.frames").read(character)
      return { [book.stem .. ".txt"] = #book.clips[1].frames .. " frames" }
    end)]]
    local project = flipbook(ball(), 'export = { "json", mine }', MINE)
    project:build()
    assert.equal("3 frames", project:read "out/game.txt")
    assert.truthy(project:read "out/json/game.json")
    assert.equal(0, project:build().ran)
  end)

  it("refuses what is no format, no table of files, or outside the folder", function()
    assert.matches('"pixy".*pixi', flipbook(ball()):fail("--set", "export=pixy").message)
    for result, message in pairs {
      ["nil"] = "files by path",
      ['{ ["../x"] = "" }'] = "leaves the output",
    } do
      local prelude = ('local mine = rm.step("mine", function() return %s end)'):format(result)
      assert.matches(message, flipbook(ball(), "export = mine", prelude):fail().message)
    end
  end)
end)
