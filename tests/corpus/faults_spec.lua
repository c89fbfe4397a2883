-- The checks see the faults of rigid cuts of real drawings. cut_spec.lua has the same drawings
-- with no finding, cut to bend. The faults are model-labelled.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

local PUBLISHED = [[require "pipelines.rig.biped" {
  hips = "root", torso = "torso",
  arm = { "right_shoulder", "left_shoulder" }, forearm = { "right_elbow", "left_elbow" },
  thigh = { "right_hip", "left_hip" }, shin = { "right_knee", "left_knee" },
  foot = { "right_foot", "left_foot" },
},]]
local FOUND = [[require "pipelines.rig.biped" {
  hips = "hips", torso = "chest", thigh = { "hip_right", "hip_left" },
  shin = { "knee_right", "knee_left" }, foot = { "foot_right", "foot_left" },
},]]

local function edit(project, from, to)
  local text, count = project:read("game.rig.lua"):gsub(from, to, 1)
  assert(count == 1, from)
  project:write("game.rig.lua", text)
end

local function rigid_drawing(name)
  local folder, project = ("%s/art/drawings/%s/"):format(shell.corpus, name), Project()
  local joints, mask = folder .. "char_cfg.yaml", folder .. "mask.png"
  project:json(
    "cut",
    folder .. "texture.png",
    "--joints",
    joints,
    "--mask",
    mask,
    "-o",
    ".",
    "--rigid"
  )
  edit(project, "clips = {", "clips = { " .. PUBLISHED)
  return project
end

local function rigid_ninja(frame)
  local project = Project()
  project:json(
    "cut",
    ("%s/art/frames/ninja/%s.png"):format(shell.corpus, frame),
    "--rigid",
    "-o",
    "."
  )
  edit(project, "clips = {", "clips = { " .. FOUND)
  return project
end

local function give_polygon(project, part, left, top, right, bottom)
  local SHAPE = '{ "%s", polygon = { { %d, %d }, { %d, %d }, { %d, %d }, { %d, %d } } }'
  local shape = SHAPE:format(part, left, top, right, top, right, bottom, left, bottom)
  edit(project, ('{ "%s" }'):format(part), shape)
end

-- A line for each: its code, then its message.
local function findings(project)
  local lines = {}
  for index, finding in ipairs(project:build("--set", "report=false").findings) do
    lines[index] = ("%s %s: %s"):format(finding.code, finding.bone or "", finding.message)
  end
  return table.concat(lines, "\n")
end

describe("in a rigid cut, the checks find", function()
  it("a broken outline and a torn shoulder", function()
    local found = findings(rigid_drawing "char1")
    assert.matches("outline : the outline is broken", found)
    assert.matches('tear left_shoulder: [^\n]*"left_shoulder" and "hip"', found)
  end)

  it("a ripped skirt", function()
    assert.matches('tear [^\n]*"left_hip" and "right_hip"', findings(rigid_drawing "char2"))
  end)

  it("a glove that stays behind on the thigh", function()
    local found = findings(rigid_ninja "Idle__000")
    assert.matches('tear [^\n]*"hip_right" and "hand_right"', found)
    assert.matches("outline : the outline is broken", found)
  end)

  it("fingers that a polygon left out", function()
    local project = rigid_drawing "char2"
    assert.not_matches("debris", findings(project))
    give_polygon(project, "left_elbow", 255, 120, 320, 165)
    assert.matches("debris left_elbow", findings(project))
    edit(project, "320, 120 }, { 320", "333, 120 }, { 333")
    assert.not_matches("debris", findings(project))
  end)

  it("a leg that comes loose from under a skirt", function()
    local project = rigid_drawing "char2"
    local kick = "kick = { duration = 0.5, bones = { left_hip = { { 0, 0 }, { 0.5, -100 } } } },"
    edit(project, "clips = {", "clips = { " .. kick)
    assert.not_matches("apart left_knee", findings(project))
    give_polygon(project, "left_hip", 183, 307, 210, 320)
    give_polygon(project, "root", 80, 228, 270, 307)
    assert.matches("apart left_knee", findings(project))
  end)

  it("a foot that was drawn in the air, and stays there", function()
    assert.matches("float foot_right", findings(rigid_ninja "Run__003"))
  end)
end)
