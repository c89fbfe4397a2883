local Project = require "tests.support.project"
local json = require "dkjson"
local skeletons = require "tests.support.skeletons"

local PIPELINE = [[
local humanoid = require "pipelines.humanoid"
local rm = require "rigmill"
local match = rm.step("match", function(cases)
  local found = {}
  for name, case in pairs(cases) do
    local roles = humanoid.match(case.bones, case.corrections)
    found[name] = { hips = roles.hips, head = roles.head, chest = roles.spine[#roles.spine] }
    for _, side in ipairs(humanoid.SIDES) do
      for _, part in ipairs(humanoid.PARTS) do
        found[name][side .. "_" .. part] = roles[side][part]
      end
    end
    found[name].missing = table.concat(humanoid.missing(roles), " ")
  end
  return found
end)
return function()
  rm.write("roles.json", match(require "cases"))
end]]

local function as_lua(value)
  if type(value) ~= "table" then
    return ("%q"):format(value):gsub('^"([%d.e-]+)"$', "%1")
  end
  local fields = {}
  for key, field in pairs(value) do
    table.insert(fields, ("[%s] = %s"):format(as_lua(key), as_lua(field)))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

local cases, wanted = {}, {}

local function add(name, family, rename, corrections)
  local bones, roles = skeletons.make(family)
  for number, bone in ipairs(bones) do
    bone.name = rename and rename(bone.name, number) or bone.name
  end
  cases[name], wanted[name] = { bones = bones, corrections = corrections }, roles
  return bones, roles
end

local function nameless(name, number)
  return "j" .. number .. (name:match "_End$" or "")
end

for family in pairs(skeletons.FAMILIES) do
  add(family, family)
end
for _, prefix in ipairs { "mixamorig:", "mixamorig_", "mixamorig12:", "mixamorig", "Armature_" } do
  add("the prefix " .. prefix, "mixamo", function(name)
    return prefix .. name
  end)
end
add("capitals", "mixamo", function(name)
  return name:upper()
end)
for _, family in ipairs { "mixamo", "unreal", "vrm", "smpl" } do
  add("the shape of " .. family, family, nameless)
end

local _, swapped =
  add("corrections", "mixamo", nil, { left_hand = { "absent", "LeftHandMiddle1" }, head = "Neck" })
swapped.left_hand, swapped.head = swapped.left_hand + 1, swapped.head - 1

local legless = add("legless", "mixamo")
for _, bone in ipairs(legless) do
  bone.name = bone.name:gsub("^Right.*Leg$", "prop")
end
wanted.legless = nil

describe("the humanoid matcher", function()
  local found
  setup(function()
    local project =
      Project { ["pipeline.lua"] = PIPELINE, ["cases.lua"] = "return " .. as_lua(cases) }
    project:build()
    found = json.decode(project:read "out/roles.json")
  end)

  for name, roles in pairs(wanted) do
    it("reads " .. name, function()
      assert.equal("", found[name].missing)
      for role, number in pairs(roles) do
        local bones = cases[name].bones
        assert.equal(bones[number].name, (bones[found[name][role]] or {}).name, role)
      end
    end)
  end

  it("says what is missing", function()
    assert.equal("right_thigh right_shin right_foot", found.legless.missing)
  end)
end)
