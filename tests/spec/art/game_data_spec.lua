-- What engines keep beside the art: libGDX, Cocos2d, Phaser, Unity, Godot and Xcode.
local Project = require "tests.support.project"
local art = require "tests.support.art"
local data = require "tests.support.game_data"
local png = require "tests.support.png"

local function with_sheet(files)
  files["sheet.png"] = data.SHEET
  return files
end

local function pictures(files, name)
  local frames = art.extract(Project(with_sheet(files)), name)
  for index, frame in ipairs(frames) do
    frames[index] = art.reds(frame)
  end
  return frames
end

-- For each clip, the red at each frame's top left and any duration, and whether it loops.
local function played(files, ...)
  local clips, summary = art.find(art.project(with_sheet(files)), ...)
  local outline = {}
  for name, clip in pairs(clips) do
    local words = {}
    for index, frame in ipairs(clip.frames) do
      words[index] = frame.red .. (frame.duration and "/" .. frame.duration or "")
    end
    outline[name] = table.concat(words, " ") .. (clip.loop and " loop" or "")
  end
  return outline, summary, clips
end

describe("a libGDX atlas", function()
  it("is read in both layouts, in the order of its indices", function()
    for _, text in ipairs { data.GDX_OLD, data.GDX_NEW, (data.GDX_NEW:gsub("\n", " \r\n")) } do
      assert.same({ ". . / . 1 / . 2", "3" }, pictures({ ["a.atlas"] = text }, "a.atlas"))
    end
    local clips, summary = played { ["a.atlas"] = data.GDX_OLD }
    assert.same({ { walk = "3 1" }, {} }, { clips, summary.findings })
  end)

  it("has a region that is a whole strip cut into frames", function()
    local page = png.picture(48, 32):fill(2, 20, 40, 8, 9, 0, 0, 255)
    for index = 0, 3 do
      page:fill(12 * index + 3, 2, 6, 14, 1 + index, 0, 0, 255)
    end
    local text = "page.png\nwalk\nbounds:0,0,48,16\ndead\nbounds:0,16,48,16\n"
    local clips = art.find(art.project { ["a.atlas"] = text, ["page.png"] = page:encode() })
    assert.same({ walk = "walk_0 walk_1 walk_2 walk_3", dead = "dead" }, art.outline(clips))
    text = text:gsub("walk", "imp")
    clips = art.find(art.project { ["a.atlas"] = text, ["page.png"] = page:encode() })
    assert.equal("imp_0 imp_1 imp_2 imp_3", art.outline(clips).imp)
  end)

  it("is refused when it is cut before its regions", function()
    local project = art.project(with_sheet { ["sheet.atlas"] = data.GDX_NEW:sub(1, 20) })
    assert.equal("sheet.atlas", project:fail().file)
  end)
end)

describe("a Cocos2d property list", function()
  it("is read in each format", function()
    assert.same({ ". . / . 1 / . 5", "3" }, pictures({ ["a.plist"] = data.COCOS_0 }, "a.plist"))
    assert.same({ ". . / . 2 / . 1", "3" }, pictures({ ["a.plist"] = data.COCOS_2 }, "a.plist"))
    assert.same({ walk = "3 2", idle = "3" }, (played { ["a.plist"] = data.COCOS_3 }))
  end)

  it("gives its frames to the animations of another file", function()
    local files = { ["a.plist"] = data.COCOS_2, ["b.plist"] = data.COCOS_ANIMATIONS }
    assert.same({ stroll = "2/0.25 3/0.25" }, (played(files)))
    files = { ["a.plist"] = data.COCOS_3, ["b.json"] = data.PHASER_ANIMATIONS }
    assert.same({ stroll = "2/0.25 3/0.25 3/0.25 3/0.25 loop" }, (played(files)))
  end)

  it("is read once beside another description of its sheet", function()
    assert.same(
      { walk = "3 2" },
      (played { ["a.plist"] = data.COCOS_2, ["b.plist"] = data.COCOS_2 })
    )
  end)
end)

describe("Unity's data", function()
  local function strip(alignment)
    return data.unity_meta { { "old_0", 0, 4, 2, alignment }, { "old_1", 2, 4, 2, alignment } }
  end

  it("gives cells from the bottom left, named after the image, with their pivots", function()
    local outline, _, clips = played { ["sheet.png.meta"] = strip(9) }
    assert.same({ sheet = "5 6" }, outline)
    assert.same({ 1, 1.5 }, clips.sheet.frames[1].pivot)
    assert.is_nil(select(3, played { ["sheet.png.meta"] = strip(0) }).sheet.frames[1].pivot)
    assert.same(
      { "5 5 / 5 5", "6 6 / 6 6" },
      pictures({ ["sheet.png.meta"] = strip() }, "sheet.png")
    )
  end)

  it("gives the pivot of an image that is one sprite", function()
    local _, _, clips = played { ["sheet.png.meta"] = data.unity_meta { { "a_0", 2, 0, 2, 7 } } }
    assert.same({ 3, 8 }, clips.sheet.frames[1].pivot)
  end)

  it("makes clips of the names that the user gave", function()
    local meta = data.unity_meta { { "run_0", 0, 6 }, { "run_1", 2, 6 }, { "idle", 4, 6 } }
    assert.same({ run = "1 2", idle = "3" }, (played { ["sheet.png.meta"] = meta }))
  end)

  it("plays sprites as its clips do", function()
    local files = { ["sheet.png.meta"] = strip(), ["Hero_Prowl.anim"] = data.unity_anim(2, 1, 1) }
    files["Hero_Idle.anim"] = data.unity_anim(1)
    assert.same({ Prowl = "6/0.25 5/0.5 loop", Idle = "5/0.25 loop" }, (played(files)))
  end)

  it(
    "is not trusted where it sliced by outline, or does not fit, or an option cuts the sheet",
    function()
      local function count(meta, ...)
        local project = Project(with_sheet { ["sheet.png.meta"] = meta })
        return #art.extract(project, "sheet.png", "cell=none", ...),
          #art.extract(project, "sheet.png", ...)
      end
      assert.same({ 1, 2 }, { count(strip()) })
      assert.same({ 1, 1 }, { count(data.unity_meta { { "a_0", 0, 0, 1 }, { "a_1", 2, 0, 3 } }) })
      local _, summary =
        played { ["sheet.png.meta"] = data.unity_meta { { "a_0", 0, 0 }, { "a_1", 8, 0 } } }
      assert.matches("do not fit sheet.png", summary.findings[1].message)
    end
  )
end)

describe("Godot's data", function()
  it("gives SpriteFrames, of version 3 and 4, once", function()
    local expected = { prowl = "5/0.25 2/0.5 loop" }
    assert.same(expected, (played { ["a.tres"] = data.GODOT_FRAMES_3 }))
    assert.same(expected, (played { ["scenes/a.tscn"] = data.GODOT_FRAMES_4:gsub("\n", "\r\n") }))
    assert.same(
      expected,
      (played { ["a.tres"] = data.GODOT_FRAMES_3, ["b.tscn"] = data.GODOT_FRAMES_4 })
    )
  end)

  for version, loop in pairs { [3] = "loop = true", [4] = "loop_mode = 1" } do
    it("gives the frames that a player keys, in version " .. version, function()
      local scene = data.godot_player(version, {
        { "RESET", "length = 0.001", { "Body:frame", "0", "0" } },
        { "walk", loop, { "Body:frame", "0, 0.5, 1", "5, 4, 9" }, { "Spark:frame", "0", "15" } },
        { "sweep", "length = 0.75", { "Body:frame", "0, 0.5", "1, 3", 0 } },
        { "hop", "", { "Body:frame_coords", "0", "Vector2i(1, 2)" } },
        { "glint", "", { "Spark:frame", "0, 0.5", "14, 15" } },
      })
      local expected = { walk = "6/0.5 5/0.5 loop", sweep = "2/0.25 3/0.25 4/0.25", hop = "10/1" }
      assert.same(expected, (played { ["hero.tscn"] = scene }))
    end)
  end

  it("warns where a second sprite plays the same frames, as a layer of the figure", function()
    local walk =
      { "walk", "", { "Body:frame", "0, 0.5", "0, 1" }, { "Spark:frame", "0, 0.5", "0, 1" } }
    local outline, summary = played { ["hero.tscn"] = data.godot_player(4, { walk }) }
    assert.same({ walk = "1/0.5 2/0.5" }, outline)
    assert.matches('"Spark" is not', art.finding(summary, "sheet").message)
  end)

  it("follows a player that shows another sprite, flips one, or plays back and forth", function()
    local scene = data.godot_player(4, {
      { "sway", "length = 0.75\nloop_mode = 2", { "Body:frame", "0, 0.25, 0.5", "0, 1, 2" } },
      {
        "left",
        "",
        { "Body:frame", "0", "0" },
        { "Body:hframes", "0", "2" },
        { "Body:flip_h", "0", "true" },
      },
      { "die", "", { "Body:visible", "0", "false" }, { "Spark:frame", "0", "15" } },
    })
    local expected = { sway = "1/0.25 2/0.25 3/0.25 2/0.25 loop", left = "2/1", die = "16/1" }
    assert.same(expected, (played { ["hero.tscn"] = scene }))
  end)

  it("plays whole images, and leaves out those that the scene has for other things", function()
    local text =
      data.GODOT_FRAMES_3:gsub("SubResource%b()", "ExtResource( 1 )"):gsub("prowl", "run")
    text = text:gsub("\n\n", '\n[ext_resource path="res://dust_1.png" id=2]\n', 1)
    local outline, summary = played { ["a.tres"] = text, ["dust_1.png"] = data.SHEET }
    assert.same({ run = "1/0.25 1/0.25 1/0.25 loop" }, outline)
    assert.matches("dust_1.png", art.finding(summary, "ignored").message)
  end)

  it("gives the cells of a sprite that no animation keys", function()
    local scene = data.godot_player(4, {}):gsub("hframes = 4\nvframes = 4", "hframes = 2")
    assert.same({ sheet = "1 3" }, (played { ["hero.tscn"] = scene }))
  end)

  it("has what it inherits from another scene, and what it changes of that", function()
    local base = data.godot_player(4, { { "walk", "", { "Body:frame", "0, 0.5", "0, 1" } } })
    local heir = '[gd_scene]\n[ext_resource path="res://base/a.tscn" id=7]\n'
      .. '[node name="B" instance=ExtResource(7)]\n[node name="Body" parent="."]\nhframes = 2\n'
    local files = { ["base/a.tscn"] = base, ["b.tscn"] = heir }
    assert.same({ walk = "1/0.5 3/0.5" }, (played(files, "exclude=base")))
    files["base/a.tscn"] = heir
    assert.same({ sheet = "1" }, (played(files)))
  end)

  it("is not used where the grid is in a scene that is missing", function()
    local scene = data.godot_player(4, { { "walk", "", { "Body:frame", "0, 0.5", "0, 1" } } })
    assert.same({ sheet = "1" }, (played { ["a.tscn"] = scene:gsub("[hv]frames = 4", "") }))
  end)

  it("is not passed over in silence when it is empty", function()
    assert.matches("it is empty", select(2, played { ["a.tscn"] = "" }).findings[1].message)
  end)

  it("is refused with its line when it is damaged", function()
    local project = art.project(with_sheet { ["a.tres"] = data.GODOT_FRAMES_3:sub(1, -4) })
    local finding = project:fail()
    assert.same({ "a.tres", 19 }, { finding.file, finding.line })
    assert.matches("cut short", finding.message)
  end)
end)

describe("Xcode's image sets", function()
  it("are the frames of clips, by the sets' names, at the smallest scale", function()
    local files = {}
    for number = 1, 2 do
      local folder = ("Assets.xcassets/run %d.imageset/"):format(number)
      files[folder .. "Contents.json"], files[folder .. "large.png"] = data.IMAGE_SET, data.SHEET
      files[folder .. "sheet.png"] = png.picture(2, 2):fill(0, 0, 2, 2, 20 + number, 0, 0):encode()
    end
    assert.same({ run = "21 22" }, (played(files, "source=Assets.xcassets")))
  end)
end)

describe("rigmill's own exports", function()
  local project = Project()
  for index, name in ipairs { "idle_1", "idle_2", "attack_1", "attack_2", "attack_3" } do
    local picture = png.picture(16, 16):fill(2, 4, 6 + index, 10, 40 * index, 0, 0, 255)
    project:write("art/" .. name .. ".png", picture:encode())
  end

  local function clips_of(folder, ...)
    project:build("--set", "report=false", "--set", "name=hero", "--out", folder, ...)
    local clips = {}
    for _, clip in ipairs(project:json("inspect", folder .. "/hero.rigpack").clips) do
      clips[clip.name] = { clip.frames, clip.loop, ("%.2f"):format(clip.duration) }
    end
    local said =
      project:run("render", folder .. "/hero.rigpack", "--clip", "attack", "-o", folder .. ".png")
    return clips,
      said.text:match "%d+x%d+, origin at [-%d]+,[-%d]+",
      art.reds(png.decode(project:read(folder .. ".png")))
  end

  it("read back as the clips that went in, one by one and all together", function()
    local EXPORTS = "export=aseprite,godot3,godot4,json,phaser,pixi"
    local OPTIONS =
      { "--set", "clips.attack.holds.1=3", "--set", "clips.attack.anchor=3,15", "--set", EXPORTS }
    local expected = { clips_of("first", "--set", "source=art", unpack(OPTIONS)) }
    for path, content in pairs(project:outputs "first") do
      project:write("again/" .. path, content)
    end
    for _, folder in ipairs { "aseprite", "godot3", "godot4", "json", "phaser", "pixi", "" } do
      assert.same(
        expected,
        { clips_of("built_" .. folder, "--set", "source=again/" .. folder) },
        folder
      )
    end
  end)

  it("read back a mirrored clip as it is seen", function()
    local function left_of(folder, ...)
      project:build("--set=report=false", "--set=name=hero", "--out", folder, ...)
      local CANVAS = { "--size=32x20", "--origin=16,18", "-o", folder .. ".png" }
      project:json("render", folder .. "/hero.rigpack", "--clip=attack_left", unpack(CANVAS))
      return png.decode(project:read(folder .. ".png"))
    end
    local notched = png.picture(16, 16):fill(2, 4, 7, 10, 40, 0, 0):fill(2, 4, 2, 2, 0, 200, 0)
    project:write("sided/attack_1.png", notched:encode())
    local OPTIONS =
      { "--set=mirror=true", "--set=anchor=3,15", "--set=export=json,phaser,pixi,godot4" }
    local expected = left_of("both", "--set=source=sided", unpack(OPTIONS))
    for path, content in pairs(project:outputs "both") do
      project:write("both_again/" .. path, content)
    end
    for _, folder in ipairs { "json", "phaser", "pixi", "godot4" } do
      local drawn = left_of("left_" .. folder, "--set=source=both_again/" .. folder)
      assert.equal(0, drawn:difference(expected), folder)
    end
  end)
end)
