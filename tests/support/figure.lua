-- A small biped with knees, elbows and feet, as the files of a project. `clips` is Lua source.
local png = require "tests.support.png"

local LIMBS = [[
local bones = {
  { "hips", at = { 50, 100 } },
  { "chest", parent = "hips", at = { 50, 96 } },
  { "head", parent = "chest", at = { 50, 48 } },
}
local slots = {}
local function limb(name, parent, side, y, length)
  local tip = POINTED and { 50, y + length } or nil
  table.insert(bones, { name .. side, parent = parent, at = { 50, y }, tip = tip })
  local tint = side == "_far" and "#9090a0" or nil
  local image = name == "foot" and "foot.png" or "limb.png"
  table.insert(slots, { name .. side, image = image, at = { 45, y - 4 }, tint = tint })
end
local function side(name)
  limb("thigh", "hips", name, 100, 30)
  limb("shin", "thigh" .. name, name, 130, 30)
  limb("foot", "shin" .. name, name, 160, 6)
  limb("arm", "chest", name, 54, 28)
  limb("forearm", "arm" .. name, name, 82, 28)
end
side "_far"
table.insert(slots, { "chest", image = "chest.png", at = { 37, 48 } })
table.insert(slots, { "head", image = "head.png", at = { 36, 16 } })
side "_near"
local function both(name)
  return { name .. "_near", name .. "_far" }
end
local roles = { hips = "hips", torso = "chest", head = "head", arm = both "arm", forearm = both "forearm" }
roles.thigh, roles.shin, roles.foot = both "thigh", both "shin", both "foot"
local biped, tools = require "pipelines.rig.biped", require "pipelines.rig.tools"
]]

local function block(width, height, ...)
  local picture = png.picture(width, height)
  picture:fill(0, 0, width, height, ...)
  return picture:encode()
end

local IMAGES = {
  ["limb.png"] = block(10, 36, 230, 140, 60, 255),
  ["foot.png"] = block(20, 10, 120, 70, 40, 255),
  ["chest.png"] = block(26, 56, 60, 130, 200, 255),
  ["head.png"] = block(30, 32, 240, 200, 160, 255),
}

-- With `pointed`, each limb's x axis runs along it; otherwise all bones are upright.
return function(clips, pointed)
  local ending = "return { origin = { 50, 166 }, bones = bones, slots = slots, clips = %s }"
  local files = { ["a.rig.lua"] = LIMBS:gsub("POINTED", tostring(pointed)) .. ending:format(clips) }
  for name, content in pairs(IMAGES) do
    files[name] = content
  end
  return files
end
