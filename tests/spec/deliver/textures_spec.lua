local Project = require "tests.support.project"
local ball = require "tests.support.ball"
local json = require "dkjson"
local png = require "tests.support.png"
local with_code = require "tests.support.with_code"

local function build(project, ...)
  local words = {}
  for _, setting in ipairs { "export=json", "report=false", "verify=false", ... } do
    table.insert(words, "--set=" .. setting)
  end
  return project:build(unpack(words))
end

local function data_of(project, path)
  return assert(json.decode(project:read("out/" .. path)))
end

-- The frames of a JSON export, by clip, as they are seen. Each has a picture for its `colour` and for
-- each map.
local function exported(project, name)
  local data, clips, pages = data_of(project, "json/" .. (name or "game") .. ".json"), {}, {}
  for index, page in ipairs(data.pages) do
    pages[index] = { colour = png.decode(project:read("out/json/" .. page.file)) }
    for kind, file in pairs(page.maps or {}) do
      pages[index][kind] = png.decode(project:read("out/json/" .. file))
    end
  end
  for _, clip in ipairs(data.clips) do
    clips[clip.name] = clip.frames
    for _, frame in ipairs(clip.frames) do
      for kind, page in pairs(pages[frame.page + 1]) do
        frame[kind] = png.picture(frame.width, frame.height, function(x, y)
          x = frame.mirror and frame.width - 1 - x or x
          local red, green, blue, alpha = page:get(frame.x + x, frame.y + y)
          return frame.mirror and kind == "normal" and 255 - red or red, green, blue, alpha
        end)
      end
    end
  end
  return clips, data
end

-- The middle of what weighs something, and the sum of the weights.
local function centroid(picture, weigh)
  local sum_x, sum_y, sum = 0, 0, 0
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      local weight = weigh(picture:get(x, y)) / 255
      sum_x, sum_y, sum = sum_x + (x + 0.5) * weight, sum_y + (y + 0.5) * weight, sum + weight
    end
  end
  return sum_x / sum, sum_y / sum, sum
end

local function alpha_of(_, _, _, alpha)
  return alpha
end

-- Inside the ball the normals are right; at its soft edge they point outwards; all have length 1.
local function assert_round(frame, tolerance)
  local middle_x, middle_y, area = centroid(frame.colour, alpha_of)
  local radius = math.sqrt(area / math.pi)
  for row = 0, frame.colour.height - 1 do
    for column = 0, frame.colour.width - 1 do
      local x, y = (column + 0.5 - middle_x) / radius, (row + 0.5 - middle_y) / radius
      local red, green, blue, alpha = frame.normal:get(column, row)
      local right, up, out = red / 127.5 - 1, green / 127.5 - 1, blue / 127.5 - 1
      assert(alpha == 255, "a map page is opaque")
      if x * x + y * y < 0.8 then
        local wanted_red, wanted_green = ball.normal(x, y)
        local miss = math.max(math.abs(red - wanted_red), math.abs(green - wanted_green))
        assert(miss <= (tolerance or 3), ("a normal is %d off at %d, %d"):format(miss, column, row))
      end
      if alpha_of(frame.colour:get(column, row)) > 16 then
        assert(right * x - up * y > 0.75 * (x * x + y * y) - 0.02, "an edge faces inwards")
        assert(
          math.abs(math.sqrt(right ^ 2 + up ^ 2 + out ^ 2) - 1) < 0.04,
          "a normal is not 1 long"
        )
      end
    end
  end
end

local function assert_glow_on_green(frame)
  local x, y = centroid(frame.colour, function(red, green, _, alpha)
    return green > red + 80 and alpha > 128 and 255 or 0
  end)
  local seen = png.picture(frame.colour.width, frame.colour.height, function(column, row)
    local _, green = frame.emission:get(column, row)
    return 0, 0, 0, green * alpha_of(frame.colour:get(column, row)) / 255
  end)
  local glow_x, glow_y = centroid(seen, alpha_of)
  assert.near(x, glow_x, 1)
  assert.near(y, glow_y, 1)
end

local function paste(sheet, picture, left, top, is_turned)
  for y = 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      sheet:set(
        left + (is_turned and picture.height - 1 - y or x),
        top + (is_turned and x or y),
        picture:get(x, y)
      )
    end
  end
  return sheet
end

local function flat(red, green)
  return png.picture(ball.SIDE, ball.SIDE):fill(0, 0, ball.SIDE, ball.SIDE, red, green, 218)
end

local function middle_of(picture)
  return { picture:get(math.floor(picture.width / 2), math.floor(picture.height / 2)) }
end

describe("maps", function()
  it("are trimmed, scaled and packed as their frames are, in the pack and in exports", function()
    local project = Project(ball.frames())
    local summary = build(project, "scale=0.6", "atlas.size=32", "export=json,phaser,pixi")
    local clips, data = exported(project)
    assert.same({ 3, 3, 0 }, { #clips.walk_right, #data.pages, #with_code(summary, "ignored") })
    for _, frame in ipairs(clips.walk_right) do
      assert_round(frame)
      assert_glow_on_green(frame)
    end
    assert.equal("game.1_n.png", data_of(project, "phaser/game.json").textures[2].normalMap)
    assert.equal("game.1_mask.png", data_of(project, "pixi/game.1.json").meta.maps.mask)
    assert.truthy(
      project:read("out/game.rigpack"):find(project:read "out/json/game.2_e.png", 1, true)
    )
    build(project, "maps=false")
    assert.is_nil(project:read "out/json/game.0_n.png")
  end)

  it("keep equal frames apart, and are flat where one is missing", function()
    local colours = ball.picture(""):encode()
    local files =
      { ["idle_0_n.png"] = flat(218, 128):encode(), ["idle_1_n.png"] = flat(128, 218):encode() }
    for frame = 0, 3 do
      files["idle_" .. frame .. ".png"] = colours
    end
    local project = Project(files)
    assert.matches("idle/2, idle/3", with_code(build(project), "map")[1].message)
    local idle = exported(project).idle
    assert.same({ 218, 128, 218, 255 }, middle_of(idle[1].normal))
    assert.same({ 128, 218, 218, 255 }, middle_of(idle[2].normal))
    assert.same({ 128, 128, 255, 255 }, middle_of(idle[3].normal))
    assert.same({ idle[3].x, idle[3].y }, { idle[4].x, idle[4].y })
    build(project, "maps.green=down")
    assert.same({ 128, 37, 218, 255 }, middle_of(exported(project).idle[2].normal))
  end)

  it("are cut from a sheet's twin, on a grid or by an atlas that turns frames", function()
    local sheet, normals = png.picture(192, 64), png.picture(192, 64)
    for cell, map in ipairs { flat(218, 128), flat(128, 218), ball.picture "_n" } do
      paste(sheet, ball.picture "", 64 * cell - 64, 0, cell == 3)
      paste(normals, map, 64 * cell - 64, 0, cell == 3)
    end
    local project =
      Project { ["idle.png"] = sheet:encode(), ["idle_normal.png"] = normals:encode() }
    build(project, "cell=64x64", "steady=false")
    local idle = exported(project).idle
    assert.same({ 218, 128 }, { middle_of(idle[1].normal)[1], middle_of(idle[2].normal)[1] })

    local frames = {}
    for cell = 0, 2 do
      local place = { x = 64 * cell, y = 0, w = 64, h = 64 }
      frames[cell + 1] = { filename = "idle_" .. cell, frame = place, rotated = cell == 2 }
    end
    project:write("idle.json", json.encode { frames = frames, meta = { image = "idle.png" } })
    build(project)
    idle = exported(project).idle
    assert.same({ 218, 128 }, { middle_of(idle[1].normal)[1], middle_of(idle[2].normal)[1] })
    assert_round(idle[3])
  end)

  it("are left out, with a warning, if their shape is another", function()
    local files = ball.rig()
    files["ball_n.png"] = png.picture(64, 20):fill(0, 0, 64, 20, 128, 128, 255):encode()
    assert.equal("ball_n.png", with_code(build(Project(files), "export="), "map")[1].file)
  end)

  it("follow the parts that are cut from a drawing", function()
    local files = ball.add({}, "art/ball")
    files["game.rig.lua"] = [[return {
      origin = { 32, 60 },
      bones = { { "left", at = { 32, 40 } }, { "right", parent = "left", at = { 32, 40 } } },
      cut = { drawing = "art/ball.png", mask = "art/ball_mask.png", parts = {
        { "left", colour = "#ff0000" }, { "right", colour = "#0000ff" } } },
      clips = { turn = { duration = 1, loop = true, bones = { left = 90 } } },
    }]]
    local halves = png.picture(64, 64):fill(0, 0, 32, 64, 255, 0, 0):fill(32, 0, 32, 64, 0, 0, 255)
    files["art/ball_mask.png"] = halves:encode()
    local project = Project(files)
    build(project, "bake.fps=1")
    local frame = exported(project).turn[1]
    assert_round(frame)
    assert.is_nil(frame.mask)
  end)

  for name, fields in pairs { ["rigid parts"] = "", meshes = 'bend = { "ball", "tip" }' } do
    it("turn with " .. name .. " when baking, and in a mirror", function()
      local project = Project(ball.rig(fields .. (fields == "" and 'tint = "#c0ffff"' or "")))
      build(project, "bake.fps=5", "scale=0.8", "mirror=true")
      local clips = exported(project)
      for number, frame in ipairs(clips.roll) do
        assert_round(frame)
        assert_glow_on_green(frame)
        assert.same({ frame.x, frame.y }, { clips.roll_left[number].x, clips.roll_left[number].y })
        assert.equal(-frame.offset[1] - frame.width, clips.roll_left[number].offset[1])
      end
      local take = data_of(project, "sheets/game/roll_left.json")
      local cell = {}
      for kind, file in pairs { colour = take.sheets[1], normal = take.maps.normal[1] } do
        local sheet = png.decode(project:read("out/sheets/game/" .. file))
        cell[kind] = png.picture(take.width, take.height, function(x, y)
          return sheet:get(take.frames[2].x + x, take.frames[2].y + y)
        end)
      end
      assert_round(cell)
      local function middle(box)
        local turn = math.rad(box.rotation or 0)
        return box.x + (box.width * math.cos(turn) - box.height * math.sin(turn)) / 2,
          box.y + (box.width * math.sin(turn) + box.height * math.cos(turn)) / 2
      end
      local x, y = middle(clips.roll[2].marks[1])
      for _, left in ipairs { clips.roll_left[2].marks[1], take.frames[2].marks[1] } do
        assert.near(-x, middle(left), 0.02)
        assert.near(y, select(2, middle(left)), 0.02)
      end
    end)
  end
end)

describe("palettes", function()
  it("swap only the named colours of pixel art, from a table or an image", function()
    local art = png.picture(8, 8):fill(1, 1, 6, 7, 200, 40, 40):fill(1, 1, 2, 2, 100, 20, 20)
    local swatch = png.picture(2, 2):fill(0, 0, 2, 1, 200, 40, 40):fill(0, 1, 2, 1, 9, 8, 7)
    local project = Project { ["idle.png"] = art:encode(), ["dark.png"] = swatch:encode() }
    build(project, "pixel_art=true", "palettes.blue.c82828=#102030", "palettes.dark=dark.png")
    local clips, data = exported(project)
    assert.equal(3, #data.clips)
    assert.same({ 200, 40, 40, 255 }, middle_of(clips.idle[1].colour))
    assert.same({ 16, 32, 48, 255 }, middle_of(clips["idle.skin-blue"][1].colour))
    assert.same({ 9, 8, 7, 255 }, middle_of(clips["idle.skin-dark"][1].colour))
    assert.same({ 100, 20, 20, 255 }, { clips["idle.skin-blue"][1].colour:get(0, 0) })
  end)

  it("change the shades of painted art, and paint a rig's masks", function()
    local files = ball.rig()
    local skins = 'skins = { dim = { ball = { tint = "#808080" } } }, clips ='
    files["game.rig.lua"] = files["game.rig.lua"]:gsub("clips =", skins)
    local project = Project(files)
    build(project, "export=", "palettes.blue.c82828=2828c8", "palettes.gold=#ff8000")
    local function pixel(skin, x, y)
      local canvas = { "--size=64x64", "--origin=26,70", "--skin=" .. skin, "-o", "pose.png" }
      project:json("render", "out/game.rigpack", unpack(canvas))
      return { png.decode(project:read "pose.png"):get(x, y) }
    end
    local shade = pixel("default", 32, 24)
    assert.is_true(shade[1] < 170)
    assert.near(shade[1], pixel("blue", 32, 24)[3], 1)
    assert.same({ 40, 200, 40, 255 }, pixel("blue", 46, 40))
    assert.same({ 204, 102, 0, 255 }, pixel("gold", 32, 55))
    assert.same({ 102, 51, 0, 255 }, pixel("dim_gold", 32, 55))
    assert.same(shade, pixel("gold", 32, 24))
  end)

  it("say when one changes nothing, and refuse what is no colour", function()
    local project = Project { ["idle.png"] = ball.picture(""):encode() }
    assert.matches("_mask", with_code(build(project, "palettes.blue=00f"), "palette")[1].message)
    assert.matches('palettes.blue" has "bleu"', project:fail("--set=palettes.blue=bleu").message)
    assert.matches("second skin", project:fail("--set=palettes.default=00f").message)
  end)
end)

describe("mirrored clips", function()
  local BOX = { "clips.walk_right.boxes.hit.1=40,30,10,6", "clips.walk_right.events.step=1" }

  it("share their source's pixels, and have its boxes on the other side", function()
    local project = Project(ball.frames())
    build(project, "anchor=32,60", unpack(BOX))
    local page = project:read "out/json/game.0.png"
    build(project, "anchor=32,60", "mirror=true", "export=json,phaser,pixi,aseprite", unpack(BOX))
    local clips, data = exported(project)
    assert.equal(page, project:read "out/json/game.0.png")
    assert.same({ 8, -18 }, { clips.walk_right[2].marks[1].x, clips.walk_left[2].marks[1].x })
    assert.same(
      { data.clips[1].stride, data.clips[1].events },
      { data.clips[2].stride, data.clips[2].events }
    )
    local left = clips.walk_left[3]
    local canvas = ("--origin=%d,%d"):format(-left.offset[1], -left.offset[2])
    local size = ("--size=%dx%d"):format(left.width, left.height)
    project:json(
      "render",
      "out/game.rigpack",
      "--clip=walk_left",
      "--frame=2",
      canvas,
      size,
      "-o",
      "a.png"
    )
    assert.equal(0, png.decode(project:read "a.png"):difference(left.colour))
    project:remove "a.png"
    assert.equal(-24, left.offset[1])

    local told = data_of(project, "pixi/game.json").clips.walk_left.frames[2]
    assert.same({ true, "step", -18 }, { told.mirror, told.events[1].name, told.marks[1].x })
    local copied = data_of(project, "aseprite/game.1.json")
    assert.equal("walk_left", copied.meta.frameTags[1].name)
    assert.equal(-24, copied.frames[3].spriteSourceSize.x - copied.meta.slices[1].keys[1].pivot.x)
    build(project, "mirror=true", "atlas.copy_mirrored=true", "atlas.power_of_two=true")
    clips, data = exported(project)
    left = clips.walk_left[3]
    assert.same({ 1, 64, 64 }, { left.page, data.pages[2].width, data.pages[2].height })
    assert.is_nil(left.mirror)
    assert_round(left)
  end)

  it("add no findings to a cut-out's, baked or not", function()
    local block = png.picture(12, 12):fill(0, 0, 12, 12, 200, 90, 60):encode()
    local project = Project {
      ["block.png"] = block,
      ["game.rig.lua"] = [[return {
        bones = { { "body" }, { "foot" }, { "toe", parent = "foot", x = 12 } },
        slots = {
          { "body", image = "block.png", pivot = { 12, 6 } },
          { "foot", image = "block.png", pivot = { 0, 6 } },
          { "toe", image = "block.png", pivot = { 0, 6 } },
        },
        clips = { kick = { duration = 1, bones = { foot = { x = { { 0, 0 }, { 1, 5 } } }, toe = { { 0, 0 }, { 1, 90 } } } } },
      }]],
    }
    local function gaps(...)
      local found = {}
      for _, gap in ipairs(with_code(project:build("--set=report=false", ...), "gap")) do
        table.insert(found, gap.clip .. ":" .. gap.bone)
      end
      return found
    end
    assert.same({ "kick:toe" }, gaps())
    assert.same({ "kick:toe" }, gaps "--set=mirror=true")
    assert.same({ "kick:toe" }, gaps("--set=mirror=true", "--set=bake.fps=10"))
  end)

  it("are named for the other side, unless that was drawn", function()
    local files, picture = {}, ball.picture(""):encode()
    for name in ("idle Run_Right jump_left jump_right walk_up walk_ne get_up"):gmatch "%S+" do
      files[name .. "/0.png"] = picture
    end
    local project, names = Project(files), {}
    build(project, "mirror=true")
    for name, frames in pairs(exported(project)) do
      names[#names + 1] = frames[1].mirror and name or nil
    end
    table.sort(names)
    assert.same({ "Run_Left", "get_up_left", "idle_left", "walk_nw" }, names)
    assert.matches('"idel".*idle', project:fail("--set=mirror.back=idel").message)
    assert.matches("second clip", project:fail("--set=mirror.jump_left=idle").message)
  end)
end)

describe("exported pages", function()
  it("can be WebP, which loses nothing unless a quality is given, and never in a map", function()
    local project = Project(ball.frames())
    build(project)
    local before = project:outputs()
    local function difference(stem)
      project:write("page.webp", project:read("out/json/" .. stem .. ".webp"))
      project:json("run", "image.decode", "page.webp", "-o", "page.png")
      local page = png.decode(project:read "page.png")
      project:remove "page.webp"
      project:remove "page.png"
      return page:difference(png.decode(before["json/" .. stem .. ".png"]))
    end
    build(project, "atlas.format=webp")
    assert.equal("game.0.webp", data_of(project, "json/game.json").pages[1].file)
    assert.equal(before["game.rigpack"], project:read "out/game.rigpack")
    assert.matches("^RIFF....WEBPVP8L", project:read "out/json/game.0.webp")
    assert.equal(0, difference "game.0")
    build(project, "atlas.format=webp", "atlas.quality=80")
    assert.is_true(difference "game.0" > 0)
    assert.equal(0, difference "game.0_n")
    assert.matches("atlas.format=webp", project:fail("--set=atlas.quality=80").message)
  end)

  it("come in other resolutions, each scaled from the art", function()
    local project, box = Project(ball.frames()), "clips.walk_right.boxes.hit.1=40,30,10,6"
    local summary = build(project, "scale=0.5", "atlas.resolutions=2,4", "export=json,pixi", box)
    local usual, double =
      exported(project).walk_right[2], exported(project, "game@2x").walk_right[2]
    local drawn = ball.picture ""
    assert.equal(
      0,
      double.colour:difference(png.picture(40, 40, function(x, y)
        return drawn:get(x + 12, y + 20)
      end))
    )
    assert_round(double)
    assert.same({ 2 * usual.offset[1], 2 * usual.offset[2] }, double.offset)
    assert.equal(2 * usual.marks[1].x, double.marks[1].x)
    local sheet = data_of(project, "pixi/game@2x.json")
    assert.same({ "2", "game.0@2x.png" }, { sheet.meta.scale, sheet.meta.image })
    assert.equal(usual.marks[1].x, sheet.clips.walk_right.frames[2].marks[1].x)
    assert.matches("^@4x", with_code(summary, "resolution")[1].message)

    project = Project(ball.rig())
    build(project, "scale=0.5", "atlas.resolutions=2", "bake.fps=4", "bake.outputs=")
    double = exported(project, "game@2x").roll[1]
    assert.same({ 40, -14 }, { double.width, double.offset[1] })
    assert.same({ drawn:get(45, 34) }, { double.colour:get(33, 14) })
  end)
end)
