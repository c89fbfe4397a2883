-- The `spring` of a rig file's bones. springs_spec.lua has the physics.
local Project = require "tests.support.project"

local PACK = "out/game.rigpack"

local RIG = [[
local biped = require "pipelines.rig.biped"
return {
  bones = {
    { "hips", y = -100 },
    { "tail", parent = "hips", y = -60, spring = SPRING },
    { "tail_2", parent = "tail", y = 40 },
    { "tail_3", parent = "tail_2", y = 40, LAST },
    { "thigh", parent = "hips" }, { "shin", parent = "thigh", y = 50 }, { "foot", parent = "shin", y = 50 },
    { "thigh_2", parent = "hips" }, { "shin_2", parent = "thigh_2", y = 50 },
    { "foot_2", parent = "shin_2", y = 50 },
  },
  clips = {
    biped { facing = FACING, hips = "hips", thigh = { "thigh", "thigh_2" }, shin = { "shin", "shin_2" },
      foot = { "foot", "foot_2" } },
    dash = { duration = 1, bones = { hips = { x = { { 0.2, 80, "ease_out" } } } }, DASH },
    curl = { duration = 1, bones = { tail = { { 0.5, 50 } }, tail_3 = { { 0.5, 80 } } } },
  },
}
]]

local function project_with(changes)
  local usual = { SPRING = "true", LAST = "", FACING = '"right"', DASH = "" }
  local rig = RIG:gsub("%u%u+", setmetatable(changes, { __index = usual }))
  return Project { ["it.rig.lua"] = rig }
end

local function built(changes, ...)
  local project = project_with(changes)
  project:build("--set", "verify=false", "--set", "report=false", ...)
  return project
end

describe("a rig with pins and springs", function()
  it("solves only the clip that was edited, to the bytes of a clean build", function()
    local DASH = 'events = { { 0.5, "go" } }, pins = { foot = { x = %d } }'
    local project, clean = built { DASH = DASH:format(5) }, built { DASH = DASH:format(9) }
    project:write("it.rig.lua", clean:read "it.rig.lua")
    local words = { "--explain", "--set", "verify=false", "--set", "report=false" }
    local text = project:run("build", unpack(words)).text
    for _, step in ipairs { "rig%.clip", "pack%.springs" } do
      assert.equal(1, select(2, text:gsub(step, "")), text)
    end
    assert.is_nil(text:find "rig%.finish", text)
    assert.equal(clean:read(PACK), project:read(PACK))
  end)
end)

-- Degrees clockwise from its rest, on the screen.
local function lean(project, clip, time, name)
  for _, bone in ipairs(project:json("pose", PACK, "--clip", clip, "--time", tostring(time)).bones) do
    if bone.name == (name or "tail_3") then
      return math.deg(math.atan2(bone.matrix[3], bone.matrix[1]))
    end
  end
end

describe("a chain of springs", function()
  it("trails a move, is at rest before and after it, and is left out without physics", function()
    local project = built {}
    assert.is_true(lean(project, "dash", 0.1, "tail") > 3)
    assert.is_true(lean(project, "dash", 0.4) < -3)
    assert.near(0, lean(project, "dash", 0), 0.2)
    assert.near(0, lean(project, "dash", 1), 0.2)
    assert.equal(project:read(PACK), built({}):read(PACK))
    assert.equal(
      built({ SPRING = "false" }):read(PACK),
      built({}, "--set", "physics=false"):read(PACK)
    )
  end)

  it("streams behind a walk, whichever way the feet go, unless the clip says", function()
    local STEADY = "{ flutter = 0, inertia = 0 }"
    local rightwards = lean(built { SPRING = STEADY }, "walk", 0.3)
    assert.is_true(rightwards > 5)
    assert.near(-rightwards, lean(built { SPRING = STEADY, FACING = '"left"' }, "walk", 0.3), 0.5)
    local told = built { SPRING = STEADY, DASH = 'stride = 200, travel = "left"' }
    assert.is_true(lean(told, "dash", 0.5) < -5)
  end)

  it("takes wind and a mix, for the rig or for one clip", function()
    assert.is_true(lean(built { SPRING = "{ wind = 150, flutter = 0 }" }, "dash", 0) < -5)
    assert.is_true(lean(built { DASH = "springs = { tail = { wind = -150 } }" }, "dash", 0) > 3)
    assert.equal(0, lean(built { DASH = "springs = { tail = false }" }, "dash", 0.1))
  end)

  it("comes to rest where its own keys put it", function()
    local project = built {}
    assert.near(50, lean(project, "curl", 1, "tail_2"), 0.5)
    assert.near(130, lean(project, "curl", 1), 0.5)
  end)

  it("ends at a bone that is no spring", function()
    local project = built { LAST = "spring = false" }
    assert.equal(lean(project, "dash", 0.1, "tail_2"), lean(project, "dash", 0.1))
  end)

  it("names the line of a mistake", function()
    for _, case in ipairs {
      { { SPRING = "{ frequncy = 2 }" }, 5, "frequency" },
      { { SPRING = "{ hang = 2 }" }, 5, "from 0 to 1" },
      { { SPRING = "{ limit = { 10, 20 } }" }, 5, "must hold the rest pose" },
      { { SPRING = "3" }, 5, "true or false" },
      { { LAST = "spring = true" }, 7, "give it a tip" },
      { { DASH = "springs = { tail_2 = false }" }, 15, "no spring that begins at" },
      { { DASH = 'travel = "up"' }, 15, "no way to travel" },
    } do
      local finding = project_with(case[1]):fail()
      assert.same({ "it.rig.lua", case[2] }, { finding.file, finding.line })
      assert.matches(case[3], finding.message, 1, true)
    end
  end)
end)
