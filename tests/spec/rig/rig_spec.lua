-- Rig files: bones, slots, skins, the pipeline's options, suppliers, and mistakes.
local Project = require "tests.support.project"
local png = require "tests.support.png"

local PACK = "out/game.rigpack"

local function block(width, height, red)
  local picture = png.picture(width, height)
  picture:fill(0, 0, width, height, red or 200, 80, 40, 255)
  return picture:encode()
end

local function project_of(rig, files)
  local project = Project(files)
  project:write("hero.rig.lua", rig)
  project:write("body.png", block(20, 40))
  project:write("arm.png", block(6, 16))
  return project
end

local function pose_of(project, ...)
  local pose = project:json("pose", PACK, ...)
  pose.order = {}
  for _, bone in ipairs(pose.bones) do
    pose.bones[bone.name] = bone.matrix
  end
  for index, part in ipairs(pose.draw) do
    pose.draw[part.slot], pose.order[index] = part, part.slot
  end
  return pose
end

local function near(expected, actual)
  for index, number in ipairs(expected) do
    assert.near(number, actual[index], 0.002)
  end
end

local HERO = [[
return {
  origin = { 30, 60 },
  bones = {
    { "hand", parent = "arm", x = 10, y = 2 },
    { "body", at = { 30, 40 }, rotation = 30, scale = 2 },
    { "arm", parent = "body", at = { 33, 24 }, tip = { 33, 40 } },
  },
  slots = {
    { "body", image = "body.png", at = { 20, 20 }, tint = "#ff000080" },
    { "arm", image = "arm.png", at = { 30, 22 }, looks = { big = "body.png" } },
    { "hand", image = "arm.png", pivot = { 3, 0 }, blend = "additive" },
  },
  skins = { red = "red", pale = { arm = { tint = { 0, 0, 1 } } } },
  variants = { armless = { "arm" } },
  marks = { { "hurt", bone = "body", at = { 20, 20 }, size = { 20, 40 } } },
  clips = { nod = { duration = 1, stride = 8, bones = { body = { y = { { 1, 6 } } } } } },
}
]]

local function hero(files)
  local project = project_of(HERO, files)
  project:write("red/arm.png", block(6, 16, 255))
  return project
end

describe("a rig file", function()
  it("places bones and parts on the drawing, or on their parents", function()
    local project = hero()
    project:build()
    local pose = pose_of(project)
    near({ 0, -2, 2, 0, 3, -36 }, pose.bones.arm)
    near({ 0, -2, 2, 0, -1, -16 }, pose.bones.hand)
    near({ -10, -40, 10, -40, 10, 0, -10, 0 }, pose.draw.body.corners)
    near({ 0, -38, 6, -38, 6, -22, 0, -22 }, pose.draw.arm.corners)
    near({ -1, -22, -1, -10, -33, -10, -33, -22 }, pose.draw.hand.corners)
    near({ 1, 0, 0, 128 / 255 }, pose.draw.body.colour)
    assert.same({ "body", "arm", "hand" }, pose.order)

    local red, pale = pose_of(project, "--skin", "red"), pose_of(project, "--skin", "pale")
    assert.same({ "red/arm", "body" }, { red.draw.arm.image, red.draw.body.image })
    near(pose.draw.arm.corners, red.draw.arm.corners)
    assert.same({ "arm", { 0, 0, 1, 1 } }, { pale.draw.arm.image, pale.draw.arm.colour })
    local about = project:json("inspect", PACK)
    assert.same({ { "armless" }, { "hurt" }, 40 }, { about.variants, about.marks, about.height })
  end)

  it("scales images, bones and motion alike", function()
    local project = hero()
    project:build("--set", "scale=0.5")
    near(
      { -5, -17, 5, -17, 5, 3 },
      pose_of(project, "--clip", "nod", "--time", "1").draw.body.corners
    )
  end)

  it("gives the same pack with a byte order mark and any line ending", function()
    local project = hero()
    project:build()
    local clean = project:read(PACK)
    for _, ending in ipairs { "\r\n", "\r" } do
      project:write("hero.rig.lua", "\239\187\191" .. ("-- Ann's\n" .. HERO):gsub("\n", ending))
      project:build()
      assert.equal(clean, project:read(PACK))
    end
  end)

  it("redoes no image and no page when a key changes", function()
    local project = hero()
    project:build()
    project:write("hero.rig.lua", (HERO:gsub("{ 1, 6 }", "{ 1, 7 }")))
    local text = project:run("build", "--explain").text
    assert.matches("rig.open", text)
    assert.is_nil(text:find "rig%.picture" or text:find "atlas%.page", text)
    near({ -10, -33 }, pose_of(project, "--clip", "nod", "--time", "1").draw.body.corners)
  end)

  it("keeps braces in strings and comments as they are", function()
    local project = project_of [==[
      local function named(list) local a, b = 1, 2 b = a b = a return { list[1] .. "\"{" } end -- {
      --[[ } ]] return { bones = { named
        { [[}]] }, { '{\\' }; { "" .. "x", x = (function() local x, y = 1, 2 x = y x = y return x end)() } } }
    ]==]
    project:build()
    assert.same({ '}"{', "{\\", "x" }, project:json("inspect", PACK).bones)
  end)

  it("marks pixel art, and keeps a shadow out of the draw list", function()
    local project = project_of [[return { pixel_art = true, slots = {
      { "shadow", image = "body.png", role = "shadow", x = 2 }, { "arm", image = "arm.png" } } }]]
    project:build()
    local about = project:json("inspect", PACK)
    assert.same({ true, 20, { 2, 0 } }, { about.pixel_art, about.shadow_width, about.ground })
    assert.same({ "arm" }, pose_of(project).order)
  end)
end)

describe("the rig pipeline", function()
  it("makes a pack of each rig in a folder", function()
    local project = hero { ["ghost.rig.lua"] = "return {}" }
    project:build()
    assert.same({ "root" }, project:json("inspect", "out/ghost.rigpack").bones)
    assert.same({ "body", "arm", "hand" }, project:json("inspect", "out/hero.rigpack").bones)
    assert.matches("holds 2 rigs", project:fail("--set", "name=one").message)
  end)

  it("runs users' steps at its stages", function()
    local project = hero {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local look = rm.step("look", function(image, name)
          if name == "body" then rm.finding { severity = "note", code = "size", message = "" .. image.width } end
          return image
        end)
        local lift = rm.step("lift", function(rig) rig.bones[1].y = -99 return rig end)
        return require "pipelines.rig" { scale = 2, before_scale = { look }, after_scale = { look }, finish = { lift } }
      ]],
    }
    local widths = {}
    for _, finding in ipairs(project:build().findings) do
      widths[#widths + 1] = finding.code == "size" and finding.message or nil
    end
    assert.same({ "20", "40" }, widths)
    assert.equal(-99, pose_of(project).bones.body[6])
  end)

  it("takes parts and bones from a supplier, under what the file says", function()
    local project = project_of(
      [[return { blocks = 4, bones = { { "tail", parent = "spine", x = 1 } },
        slots = { { "b", tint = "#00ff00" }, { "arm", bone = "tail", image = "arm.png" }, { "c" } } }]],
      {
        ["pipelines/rig/suppliers/blocks.lua"] = [[
          local rm = require "rigmill"
          local paint = rm.step("paint", function(size)
            local function part(name, red, fields)
              fields.name, fields.width, fields.height, fields.at = name, size, size, { 7, 3 }
              fields.picture = rm.image.new(size, size, { red, 0, 0 })
              return fields
            end
            local parts = { part("a", 1, {}), part("b", 2, {}), part("c", 3, {}), part("d", 4, { hidden = true }) }
            parts[5] = part("gold/a", 5, { slot = "a", skin = "gold" })
            return { parts = parts, origin = { 5, 10 }, bones = { { "spine", at = { 5, 5 } } } }
          end)
          return { request = function(rig) return rig.blocks end, supply = paint }
        ]],
      }
    )
    project:build()
    local pose = pose_of(project, "--skin", "gold")
    assert.same({ "a", "b", "arm", "c" }, pose.order)
    assert.same({ "gold/a", { 0, 1, 0, 1 } }, { pose.draw.a.image, pose.draw.b.colour })
    near({ 2, -7, 6, -7, 6, -3 }, pose.draw.a.corners)
    near({ 1, 0, 0, 1, 1, -5 }, pose.bones.tail)
  end)
end)

describe("a mistake names its line", function()
  local project
  setup(function()
    project = hero()
  end)

  local function clip(text)
    return "bones = { body = { y = { { 1, 6 } } } }", text
  end

  -- The line, what the message says, and the edit to HERO.
  for _, case in ipairs {
    { 4, 'no bone "amr"; did you mean "arm"', 'parent = "arm"', 'parent = "amr"' },
    { 4, "the name of this bone is missing", '"hand", parent', "parent" },
    {
      16,
      "the shift, in seconds, is missing",
      clip 'bones = { arm = require("pipelines.rig.tools").shift {} }',
    },
    { 5, 'no field "rotaton"; did you mean "rotation"', "rotation", "rotaton" },
    { 4, "cycle, hand -> arm -> body -> hand", "rotation = 30", 'parent = "hand"' },
    { 6, 'two bones are named "body"', '{ "arm", parent', '{ "body", parent' },
    { 5, '"at" is a table; it must be a pair', "{ 30, 40 }", "{ 30 }" },
    { 5, '"scale" is nan', "scale = 2", "scale = math.abs(0 / 0)" },
    { 6, 'bone "body" has a scale of 0', "scale = 2", "scale = 0" },
    { 5, '"scale" is written twice', "rotation = 30", "scale = 3" },
    { 9, 'no image "bdy.png"; did you mean "body.png"', 'image = "body', 'image = "bdy' },
    { 10, 'no image "boody.png"', 'big = "body', 'big = "boody' },
    { 11, 'no bone named "hnd"; did you mean "hand"', '"hand", image', '"hnd", image' },
    { 11, 'did you mean "additive"', "additive", "aditive" },
    { 9, "it must be a colour", "#ff000080", "red" },
    { 13, 'no slot "ram"', "{ arm = { tint", "{ ram = { tint" },
    { 14, 'no bone "leg"', 'armless = { "arm"', 'armless = { "leg"' },
    { 14, 'did you mean "variants"', "variants", "variant" },
    { 16, "duration, in seconds, is missing", "duration = 1,", "" },
    { 18, 'no bone "bod"; did you mean "body"', clip "bones = {\n\nbod = 3 }" },
    {
      17,
      "key at 0.2 s follows one at 0.5 s",
      clip "bones = { arm = { { 0.5, 1 },\n{ 0.2, 1 } } }",
    },
    { 16, "past the clip's duration", clip "bones = { arm = { { 2, 1 } } }" },
    { 16, 'track "x" has no keys', clip "bones = { arm = { x = {} } }" },
    { 16, 'bone "arm" has no track', clip "bones = { arm = {} }" },
    { 16, "must be a list", clip "bones = { arm = { 0, 1 } }" },
    { 16, 'did you mean "smooth"', clip 'bones = { arm = { { 0, 1, "smoth" } } }' },
    { 16, "function at 0 s is missing", clip "bones = { arm = function() end }" },
    { 16, 'no look "bgi"', clip 'slots = { arm = { look = "bgi" } }' },
    { 16, 'slot "arm" has no track', clip "slots = { arm = {} }" },
    { 16, 'no pose "rst"; did you mean "rest"', clip 'poses = { { 0, "rst" } }' },
    { 16, 'no other slot "arm"', clip 'order = { { 0, above = { arm = "arm" } } }' },
    { 16, '"body" has none above it', clip "pins = { arm = {} }" },
    { 16, 'the global "wobble" is not defined', clip "bones = wobble" },
    { 18, "expected", clip "bones = {" },
  } do
    local line, message, old, new = unpack(case)
    it(message, function()
      local first, last = assert(HERO:find(old, 1, true))
      project:write("hero.rig.lua", HERO:sub(1, first - 1) .. new .. HERO:sub(last + 1))
      local finding = project:fail()
      assert.matches(message, finding.message, 1, true)
      assert.same({ "hero.rig.lua", line }, { finding.file, finding.line })
    end)
  end

  it("in a shared file, through a mirror", function()
    project:write("moves/bow.lua", "return { duration = 1, bones = {\n  body = 1,\n  leg = 2 } }")
    local clips = 'clips = { bow = require("pipelines.rig.tools").mirror(require "moves.bow"),'
    project:write("hero.rig.lua", (HERO:gsub("clips = {", clips)))
    local finding = project:fail()
    assert.same({ "moves/bow.lua", 3 }, { finding.file, finding.line })
  end)
end)
