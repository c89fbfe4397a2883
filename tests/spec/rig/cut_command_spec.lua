local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local function figure(background, body, arm)
  local picture = png.picture(100, 80):fill(0, 0, 100, 80, unpack(background))
  return picture:fill(20, 10, 30, 60, unpack(body)):fill(50, 20, 40, 10, unpack(arm or body))
end

local BLUE, RED, CLEAR = { 40, 80, 200, 255 }, { 220, 60, 40, 255 }, { 0, 0, 0, 0 }
local WHITE, BLACK = { 255, 255, 255, 255 }, { 0, 0, 0, 255 }

local YAML = [[
height: 80
skeleton:
- loc:
  - 35
  - 65
  name: body
  parent: null
- loc: [50, 25] # a comment
  name: shoulder
  parent: body
- { loc: [70, 25], name: "elbow", parent: shoulder }
- { loc: [86.0, 25], name: hand, parent: 'elbow' }
width: 100
]]
local JSON = [[{ "joints": [
  { "name": "hand", "parent": "elbow", "at": [86, 25] },
  { "name": "body", "parent": null, "x": 35, "y": 65 },
  { "name": "shoulder", "parent": "body", "loc": [50, 25] },
  { "name": "elbow", "parent": "shoulder", "at": { "x": 70, "y": 25 } }
] }]]
local LUA = [[return {
  body = { 35, 65 },
  shoulder = { 50, 25, parent = "body" },
  elbow = { at = { 70, 25 }, parent = "shoulder" },
  hand = { x = 86, y = 25, parent = "elbow" },
}]]

local function studio(files)
  local project = Project(files)
  project:write("a.png", figure(WHITE, BLUE, RED):encode())
  project:write("m.png", files["m.png"] or figure(BLACK, WHITE):encode())
  return project
end

local function cut(project, joints, folder)
  return project:run(
    "cut",
    "a.png",
    "--joints",
    joints,
    "--mask",
    "m.png",
    "-o",
    folder or "hero",
    "--rigid",
    "--json"
  )
end

local function rest_pose(project, ...)
  project:build("hero", "--set", "report=false")
  project:run(
    "render",
    "hero/out/hero.rigpack",
    "-o",
    "r.png",
    "--size",
    "100x80",
    "--origin",
    "55,70",
    ...
  )
  return png.decode(project:read "r.png")
end

describe("rigmill cut", function()
  it("writes parts and a rig that builds, reassembles and waves", function()
    local project = studio { ["j.yaml"] = YAML }
    assert.equal(3, cut(project, "j.yaml").json.parts)
    assert.same(RED, { png.decode(project:read "hero/parts/elbow.png"):get(10, 5) })
    assert.equal(0, rest_pose(project):difference(figure(CLEAR, BLUE, RED)))

    local function hand_y(time)
      local pose = project:json("pose", "hero/out/hero.rigpack", "--clip", "wave", "--time", time)
      return pose.bones[4].matrix[6]
    end
    assert.is_true(hand_y "0.3" < hand_y "0" - 10)
  end)

  it("draws each pixel in its owner's colour", function()
    local project = studio { ["j.yaml"] = YAML }
    cut(project, "j.yaml")
    local owners = png.decode(project:read "hero/owners.png")
    assert.same({ owners:get(78, 21) }, { owners:get(88, 28) })
    assert.not_same({ owners:get(78, 21) }, { owners:get(62, 21) })
    assert.same(CLEAR, { owners:get(5, 5) })
  end)

  it("gives the same files for every form of the same joints", function()
    local forms = {
      ["plain.yaml"] = YAML,
      ["windows.YML"] = "\239\187\191" .. YAML:gsub("\n", "  \r\n"),
      ["wide.yaml"] = "\255\254" .. YAML:gsub(".", "%0\0"),
      ["marked.yaml"] = "---\n"
        .. YAML:gsub("null", "~"):gsub("%[50, 25", "[50, &y 25"):gsub("70, 25", "70, *y"),
      ["j.json"] = JSON,
      ["wide.json"] = "\255\254" .. JSON:gsub(".", "%0\0"),
      ["j.lua"] = LUA,
    }
    local project, first = studio(forms), nil
    for name in pairs(forms) do
      local result = cut(project, name, name .. ".out/hero")
      assert.equal(0, result.status, result.text)
      first = first or project:outputs(name .. ".out")
      assert.same(first, project:outputs(name .. ".out"))
    end
  end)

  it("takes a silhouette that is a dark shape on transparency", function()
    local project = studio { ["j.lua"] = LUA, ["m.png"] = figure(CLEAR, BLACK):encode() }
    cut(project, "j.lua")
    assert.equal(0, rest_pose(project):difference(figure(CLEAR, BLUE, RED)))
  end)

  it("gives each colour of a mask to the bone that lies on it", function()
    local mask = figure(BLACK, { 0, 0, 255, 255 }, { 0, 255, 0, 255 }):fill(
      66,
      20,
      24,
      10,
      255,
      0,
      0,
      255
    )
    local project = studio { ["j.lua"] = LUA, ["m.png"] = mask:encode() }
    cut(project, "j.lua")
    assert.equal(0, rest_pose(project):difference(figure(CLEAR, BLUE, RED)))
    assert.matches('{ "elbow", colour = "#ff0000" }', project:read "hero/hero.rig.lua")
    assert.equal(24, png.decode(project:read "hero/parts/elbow.png").width)
  end)

  it("keeps what was edited, uses a retouched part, and renews the rest", function()
    local project = studio { ["j.lua"] = LUA, ["k.lua"] = LUA:gsub("70, 25", "66, 25") }
    cut(project, "j.lua")
    local before = project:outputs "hero"
    local rig = before["hero.rig.lua"] .. "-- mine\n"
    local part = png.decode(before["parts/elbow.png"]):fill(8, 2, 4, 4, 0, 255, 0, 255):encode()
    project:write("hero/hero.rig.lua", rig)
    project:write("hero/parts/elbow.png", part)

    for _ = 1, 2 do
      assert.same({ "hero.rig.lua", "parts/elbow.png" }, cut(project, "k.lua").json.kept)
    end
    local after = project:outputs "hero"
    assert.same({ rig, part }, { after["hero.rig.lua"], after["parts/elbow.png"] })
    assert.not_equal(before["parts/shoulder.png"], after["parts/shoulder.png"])
    assert.same({ 0, 255, 0, 255 }, { rest_pose(project):get(80, 23) })
  end)

  it("keeps a file that it never wrote", function()
    local project = studio { ["j.lua"] = LUA, ["hero/owners.png"] = "mine" }
    local result = project:run("cut", "a.png", "--joints", "j.lua", "--mask", "m.png", "-o", "hero")
    assert.matches("hero/owners.png.*kept", result.text)
    assert.equal("mine", project:read "hero/owners.png")
  end)

  it("keeps odd names as text, and inside the folder", function()
    local name = '../"$é\n]]'
    local project = studio { ["j.json"] = JSON:gsub('"elbow"', [["../\"$é\n]] .. ']]"') }
    assert.equal(0, cut(project, "j.json").status)
    assert.equal(0, rest_pose(project):difference(figure(CLEAR, BLUE, RED)))
    assert.equal(name, project:json("inspect", "hero/out/hero.rigpack").bones[3])
    assert.truthy(project:read "hero/parts/_.__$é_]].png")
  end)

  it("clears a plain background, and warns of one that it cannot tell", function()
    local project = studio { ["j.lua"] = LUA }
    project:json("cut", "a.png", "--joints", "j.lua", "-o", "hero")
    assert.equal(0, rest_pose(project):difference(figure(CLEAR, BLUE, RED)))

    project:write("a.png", figure(BLUE, BLUE):encode())
    local result = project:run("cut", "a.png", "--joints", "j.lua", "-o", "other")
    assert.matches("no transparent background.*%-%-mask", result.text)
  end)

  for message, text in pairs {
    ['joint "hand" at 86, 70 is 36.0 px outside'] = YAML:gsub("86.0, 25", "86, 70"),
    ['hangs from "elbw".*elbow'] = YAML:gsub("'elbow'", "elbw"),
    ["form a cycle"] = YAML:gsub("parent: body", "parent: hand"),
    ['two joints are named "body"'] = YAML:gsub("name: hand", "name: body"),
    ['"hand" has no place'] = YAML:gsub("86.0", ".nan"),
    ["for a drawing of 200x80"] = YAML:gsub("width: 100", "width: 200"),
    ["line 4.*tab"] = YAML:gsub("  %- 35", "\t- 35"),
    ['parent of joint "hand" is not a name'] = YAML:gsub("'elbow'", "[elbow]"),
    ["joint 1 has no name"] = "- [35, 65]",
    ["lists no joints"] = "",
    ["no joint has a parent"] = "a: [1, 2]",
    ["alias must name"] = "a: &a [[1]]\nb: [*a, *a]",
    ["nests more than"] = ("["):rep(5000),
  } do
    it("writes nothing, and says: " .. message, function()
      local project = studio { ["j.yaml"] = text }
      local result = cut(project, "j.yaml")
      assert.equal(1, result.status)
      assert.equal("j.yaml", result.json.findings[1].file)
      assert.matches(message, result.json.findings[1].message)
      assert.is_nil(project:read "hero/hero.rig.lua")
    end)
  end
end)

describe("an arm that is drawn against the body", function()
  local JOINTS = [[return {
    body = { 35, 75 },
    chest = { 35, 14, parent = "body" },
    shoulder = { 56, 14, parent = "chest" },
    elbow = { 56, 40, parent = "shoulder" },
    hand = { 56, 66, parent = "elbow" },
  }]]

  local function findings_of(project, ...)
    return project:build("hero", "--set", "report=false", ...).findings
  end

  local function lifted(gap)
    local drawing = png.picture(100, 80):fill(20, 8, 30, 70, unpack(BLUE))
    drawing:fill(50, 8, 12, 62, unpack(RED)):fill(50, 22, gap, 48, unpack(CLEAR))
    local project = Project { ["a.png"] = drawing:encode(), ["j.lua"] = JOINTS }
    project:json("cut", "a.png", "--joints", "j.lua", "--rigid", "-o", "hero")
    assert.same({}, findings_of(project))
    local text = project:read "hero/hero.rig.lua"
    project:write("hero/hero.rig.lua", (text:gsub("{ 0.6, %-%d+ }", "{ 0.6, -20 }", 1)))
    return project
  end

  it("tears as far when it is a mesh", function()
    local project = lifted(0)
    local rigid = findings_of(project)
    local BEND = 'slots = { { "elbow", bend = { "shoulder", "elbow" } } }, clips ='
    project:write("hero/hero.rig.lua", (project:read("hero/hero.rig.lua"):gsub("clips =", BEND)))
    local findings = findings_of(project, "--out", "out")
    assert.equal(2, project:json("inspect", "out/hero.rigpack").version)
    assert.same({ "tear", "elbow" }, { findings[#findings].code, findings[#findings].bone })
    assert.near(rigid[#rigid].value, findings[#findings].value, 0.5)
  end)

  it("waves only as far as it can, and is reported when it is lifted further", function()
    local project = lifted(0)
    local findings = findings_of(project)
    local tear = findings[#findings]
    assert.same({ "tear", "wave", "elbow" }, { tear.code, tear.clip, tear.bone })
    assert.near(math.rad(20) * 55, tear.value, 3)
    findings = findings_of(project, "--set", "scale=0.21")
    assert.near(tear.value, findings[#findings].value, 0.1)
    assert.same({}, findings_of(project, "--set", "verify=false"))
  end)

  it("lifts freely once there is a gap beside it", function()
    assert.same({}, findings_of(lifted(2)))
  end)
end)

describe("the command that rigmill cut suggests", function()
  it("can be pasted into a shell", function()
    local project = studio { ["j.json"] = JSON }
    local result = project:run("cut", "a.png", "--joints=j.json", "--mask=m.png", "-o", "Bo's hero")
    assert.equal([['Bo'\''s hero']], result.stdout:match "rigmill build ([^\n]*)")
  end)
end)

describe("cut, among the user's files,", function()
  local project

  local function run_cut(drawing, ...)
    return project:run("cut", drawing, "--joints", "joints.json", "-o", "hero", ...)
  end

  before_each(function()
    project = Project { ["a.png"] = figure(CLEAR, BLUE):encode(), ["joints.json"] = JSON }
  end)

  it("never replaces the drawing that it cuts", function()
    assert.equal(0, run_cut("a.png").status)
    assert.equal(0, run_cut("hero/drawing.png").status)
    local before = project:outputs "hero"
    assert.matches("an input of this command", run_cut("hero/owners.png", "--force").stderr)
    assert.same(before, project:outputs "hero")
  end)

  it("writes nothing through a link, nor over a list that is not its own", function()
    project:write("hero/parts/written.json", '{ "mine": 1 }')
    assert.equal(1, run_cut("a.png").status)
    assert.same({ ["parts/written.json"] = '{ "mine": 1 }' }, project:outputs "hero")
    shell.must("rm -r hero/parts; mkdir other; ln -s ../other hero/parts", project.folder)
    assert.matches("through a link", run_cut("a.png", "--force").stderr)
    assert.same({}, project:outputs "other")
  end)
end)
