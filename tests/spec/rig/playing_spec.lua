-- What a pack holds for a game's player: states, boxes that clips key, and skins worn together.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"

local PACK = "out/game.rigpack"

local RIG = [[
return {
  bones = { { "body", y = -20 }, { "arm", parent = "body", x = 10 } },
  slots = {
    { "body", image = "grey.png" },
    { "hat", bone = "body", y = -8, look = false },
    { "arm", image = "grey.png" },
  },
  skins = {
    hat = { hat = { looks = { default = "red.png" } }, body = "red.png" },
    mail = { body = "blue.png", arm = "blue.png" },
  },
  marks = {
    { "hit", bone = "arm", x = 2, y = -3, size = { 20, 6 }, on = false },
    { "hurt", bone = "body", x = -4, y = -4, size = { 8, 24 } },
  },
  clips = {
    idle = { duration = 1, loop = true },
    jab = {
      duration = 1,
      bones = { arm = { { 0.5, 90 } } },
      order = { { 0.5, behind = { arm = "body" } } },
      marks = { hit = { on = { { 0.5, true }, { 0.55, false } }, x = { { 0.5, 5 } }, width = { { 0.5, 40 } } } },
    },
    duck = { duration = 1, marks = { hurt = { on = { { 0.9, false } }, y = 12, height = 12 } } },
  },
}]]

local function square(red, green, blue)
  return png
    .picture(8, 8, function()
      return red, green, blue
    end)
    :encode()
end

local function project_with(options, edit)
  return Project {
    ["pipeline.lua"] = ('return require "pipelines.rig" { report = false, verify = false, %s }'):format(
      options
    ),
    ["a.rig.lua"] = edit and RIG:gsub(unpack(edit)) or RIG,
    ["grey.png"] = square(99, 99, 99),
    ["red.png"] = square(255, 0, 0),
    ["blue.png"] = square(0, 0, 255),
  }
end

local MACHINE = [[machine = {
  start = "stand",
  parameters = { speed = 2, tired = true, attack = "trigger" },
  states = { stand = { clip = "idle", rate = 2 }, jab = {}, duck = {} },
  transitions = {
    { to = "jab", when = { attack = true }, fade = 0 },
    { to = "duck", when = { tired = false, speed = { above = 1, at_most = 3 } } },
    { from = { "jab", "duck" }, to = "stand" },
  },
}]]

describe("a pack for a game", function()
  local project

  setup(function()
    local BAKE =
      'bake = { fps = 4, scale = 2, skins = { "default", "hat+mail" }, outputs = { "sheets", "frames", "flipbook" } }'
    project = project_with(MACHINE .. "," .. BAKE)
    project:build()
  end)

  local function boxes(pack, ...)
    local corners = {}
    for _, mark in ipairs(project:json("pose", pack, ...).marks) do
      corners[mark.name] = mark.corners
    end
    return corners
  end

  it("has each box where and when its clip says", function()
    local hurt = { -4, -24, 4, -24, 4, 0, -4, 0 }
    assert.same({ hurt = hurt }, boxes(PACK, "--clip=jab", "--time=0.49"))
    assert.same({ 13, -13, 13, 27, 7, 27, 7, -13 }, boxes(PACK, "--clip=jab", "--time=0.5").hit)
    assert.same({ hurt = hurt }, boxes(PACK, "--clip=jab", "--time=0.6"))
    assert.same({ hurt = { -4, -12, 4, -12, 4, 0, -4, 0 } }, boxes(PACK, "--clip=duck"))
    assert.same({}, boxes(PACK, "--clip=duck", "--time=1"))
    assert.equal(1, project:json("inspect", PACK).version)
  end)

  it("bakes boxes into frames, even one that comes and goes between two", function()
    local hits = {}
    for index, frame in
      ipairs(json.decode(project:read "out/sheets/game/jab.skin-default.json").frames)
    do
      assert.equal("hurt", frame.marks[1].name)
      hits[index] = frame.marks[2] or false
    end
    local hit =
      { name = "hit", shape = "box", x = 26, y = -26, rotation = 90, width = 80, height = 12 }
    assert.same({ false, hit, false, false }, hits)
    local baked = boxes("out/game.flipbook.rigpack", "--clip=jab.skin-default", "--frame=1")
    assert.same({ 26, -26, 26, 54, 14, 54, 14, -26 }, baked.hit)
  end)

  it("bakes a mirrored clip's boxes the right way up", function()
    local mirrored = project_with 'mirror = true, bake = { fps = 1, skins = { "hat" } }'
    mirrored:build()
    local data = json.decode(mirrored:read "out/sheets/game/idle_left.skin-hat.json")
    assert.same(
      { name = "hurt", shape = "box", x = -4, y = -24, rotation = 0, width = 8, height = 24 },
      data.frames[1].marks[1]
    )
  end)

  it(
    "wears several skins, each over those before it, and bakes them as the runtime draws them",
    function()
      local function images(skin)
        local drawn = project:json("pose", PACK, "--skin", skin).draw
        return { drawn[1].image, drawn[2].image }
      end
      assert.same({ "blue", "blue" }, images "hat+mail")
      assert.same({ "red", "blue" }, images "mail+hat")
      assert.same({ "red", "grey" }, images "hat")
      local frame = png.decode(project:read "out/frames/game/idle.skin-hat+mail/0000.png")
      assert.same({ 0, 0, 255, 255 }, { frame:get(8, 8) })
      assert.matches(
        'no skin "hta"; the pack has default, hat, mail',
        project:run("pose", PACK, "--skin=mail+hta").text
      )
    end
  )

  it("wears and bakes the twins that a palette makes as it does their skins", function()
    local PALETTE = 'palettes = { dark = { ["#636363"] = "#111111", ["#0000ff"] = "#000080" } }, '
    local BAKE = 'bake = { fps = 1, clips = { "idle" }, outputs = { "frames" }, %s }'
    local function baked(twinned)
      local names = {}
      for path in pairs(twinned:outputs "out/frames/game") do
        table.insert(names, path:match "skin%-(.*)/")
      end
      table.sort(names)
      return table.concat(names, " ")
    end
    local twinned = project_with(PALETTE .. BAKE:format 'skins = { "mail_dark+hat_dark" }')
    twinned:build()
    local drawn = twinned:json("pose", PACK, "--skin=mail_dark+hat_dark").draw
    assert.same({ "red#dark", "blue#dark" }, { drawn[1].image, drawn[2].image })
    assert.equal("grey#dark", twinned:json("pose", PACK, "--skin=dark+hat").draw[2].image)
    local frame = png.decode(twinned:read "out/frames/game/idle.skin-mail_dark+hat_dark/0000.png")
    assert.same({ 0, 0, 128, 255 }, { frame:get(frame.width - 5, 5) })

    twinned = project_with(PALETTE .. BAKE:format "")
    twinned:build()
    assert.equal("dark default hat hat_dark mail mail_dark", baked(twinned))
    local MORE = 'mail = { hat = { looks = { default = "red.png" } },'
    twinned = project_with(PALETTE .. BAKE:format "", { "mail = {", MORE })
    twinned:build()
    assert.equal("hat hat_dark mail mail_dark", baked(twinned))
  end)

  it("holds its states, each with all the transitions that leave it", function()
    local machine = project:json("inspect", PACK).machine
    assert.same({
      { name = "attack", kind = "trigger", value = 0 },
      { name = "speed", kind = "number", value = 2 },
      { name = "tired", kind = "flag", value = 1 },
    }, machine.parameters)
    local ways = {}
    for index, state in ipairs(machine.states) do
      ways[index] = state.name .. ":"
      for _, way in ipairs(state.transitions) do
        ways[index] = ("%s %s%s"):format(ways[index], way.to, way.at_end and "." or "")
      end
    end
    assert.same({ "stand: jab duck", "duck: jab stand.", "jab: jab duck stand." }, ways)
    local stand = machine.states[1]
    assert.same(
      { "idle", 2, 0, 0.1 },
      { stand.clip, stand.rate, stand.transitions[1].fade, stand.transitions[2].fade }
    )
    assert.same({
      { parameter = "speed", test = "above", value = 1 },
      { parameter = "speed", test = "at_most", value = 3 },
      { parameter = "tired", test = "is", value = 0 },
    }, stand.transitions[2].conditions)
  end)

  for _, case in ipairs {
    { 'start = "stand"', 'start = "stnad"', 'state "stnad".*choose from duck, jab, stand' },
    { 'start = "stand",', "", 'machine.start" is missing; choose from duck' },
    { 'clip = "idle"', 'clip = "idel"', 'clip "idel".*choose from duck, idle, jab' },
    { '"jab", "duck"', '"jab", "dock"', 'transitions%[3%].from" names the state "dock"' },
    { "attack = true", "atack = true", "choose from attack, speed, tired" },
    { "tired = false", "tired = 3", "use true or false" },
    { 'to = "duck"', 'from = "duck", to = "duck"', "again at every update" },
    { "jab = {}", "jab = { ring = true }", "the character has none" },
    { "$", ', bake = { skins = { "hat+male" } }', 'skin "male".*choose from default, hat, mail' },
  } do
    it("refuses " .. case[2], function()
      assert.matches(case[3], project_with((MACHINE:gsub(case[1], case[2], 1))):fail().message)
    end)
  end

  it("names the line of a mark that a clip gets wrong", function()
    local finding = project_with("", { "{ hurt = { on", "{ hrut = { on" }):fail()
    assert.same({ "a.rig.lua", 24 }, { finding.file, finding.line })
    assert.matches('did you mean "hurt"', finding.message)
  end)
end)
