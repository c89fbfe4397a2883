-- Draws outlined figures from their joints, cuts and builds them, and reads their poses.
local Project = require "tests.support.project"
local png = require "tests.support.png"

local manikin = { WIDTH = 160, HEIGHT = 170 }
manikin.INK, manikin.SHIRT, manikin.SKIN =
  { 20, 20, 30, 255 }, { 90, 170, 240, 255 }, { 250, 200, 150, 255 }

local LIMBS = {
  shoulder = { "shoulder_%s", "elbow_%s", "hand_%s", "hand_%s_tip", parent = "chest" },
  hip = { "hip_%s", "knee_%s", "foot_%s", "foot_%s_tip", parent = "hips" },
}

-- Each limb is its four places.
manikin.T_POSE = {
  spine = { 80, 100, 80, 56, 80, 44, 80, 12 },
  shoulder_left = { 94, 58, 114, 58, 134, 58, 144, 58 },
  hip_left = { 90, 104, 93, 130, 94, 154, 102, 156 },
  hip_right = { 70, 104, 67, 130, 66, 154, 74, 156 },
  shoulder_right = { 66, 58, 46, 58, 26, 58, 16, 58 },
}

local function stroke(picture, places, radius, colour)
  for _, layer in ipairs { { radius + 3, manikin.INK }, { radius, colour } } do
    for index = 1, #places - 2, 2 do
      local x, y, to_x, to_y = unpack(places, index, index + 3)
      for share = 0, 1, 0.02 do
        for down = -layer[1], layer[1] do
          local half = math.floor(math.sqrt(layer[1] ^ 2 - down ^ 2))
          local left, top = math.floor(x + (to_x - x) * share), math.floor(y + (to_y - y) * share)
          picture:fill(left - half, top + down, 2 * half + 1, 1, unpack(layer[2]))
        end
      end
    end
  end
end

function manikin.draw(pose)
  local picture, spine = png.picture(manikin.WIDTH, manikin.HEIGHT), pose.spine
  for _, limb in ipairs { "shoulder_left", "hip_left", "hip_right" } do
    stroke(picture, pose[limb], 4, manikin.SKIN)
  end
  stroke(picture, { spine[1], spine[2] - 6, spine[3], spine[4] + 6 }, 14, manikin.SHIRT)
  local x, y = (spine[5] + spine[7]) / 2, (spine[6] + spine[8]) / 2
  stroke(picture, { x, y, x, y }, 14, manikin.SKIN)
  stroke(picture, pose.shoulder_right, 4, manikin.SKIN)
  return picture
end

local function joints_of(pose)
  local lines = {}
  local function add(names, side, places)
    for index, name in ipairs(names) do
      local parent = names[index - 1] and names[index - 1]:format(side) or names.parent or ""
      local x, y = places[2 * index - 1], places[2 * index]
      table.insert(
        lines,
        ("{ name = %q, parent = %q, at = { %d, %d } },"):format(name:format(side), parent, x, y)
      )
    end
  end
  add({ "hips", "chest", "head", "head_tip" }, "", pose.spine)
  for _, side in ipairs { "right", "left" } do
    add(LIMBS.shoulder, side, pose["shoulder_" .. side])
    add(LIMBS.hip, side, pose["hip_" .. side])
  end
  return "return { " .. table.concat(lines, "\n"):gsub('parent = "", ', "") .. " }"
end

-- A project with the figure cut into the folder "hero". `changes` are laid over the T pose.
function manikin.cut(changes, ...)
  local pose = setmetatable(changes, { __index = manikin.T_POSE })
  local picture = manikin.draw(pose)
  picture:set(80, 80, 1, 2, 3, 254) -- so that it is not taken for pixel art
  for shade = 0, 299 do
    picture:set(
      72 + shade % 15,
      20 + math.floor(shade / 15),
      250 - shade % 15,
      200 - math.floor(shade / 15),
      150,
      255
    )
  end
  local project = Project { ["a.png"] = picture:encode(), ["j.lua"] = joints_of(pose) }
  project:json("cut", "a.png", "--joints", "j.lua", "-o", "hero", ...)
  return project, picture
end

function manikin.edit(project, from, to)
  local text, count = project:read("hero/hero.rig.lua"):gsub(from, to, 1)
  assert(count == 1, from)
  project:write("hero/hero.rig.lua", text)
end

-- The findings, as "code:clip".
function manikin.build(project, ...)
  local found = {}
  for index, finding in ipairs(project:build("hero", "--set", "report=false", ...).findings) do
    found[index] = finding.code .. ":" .. (finding.clip or "")
  end
  return table.concat(found, " ")
end

-- The matrices of the bones, by name.
function manikin.pose(project, clip, time)
  local bones = {}
  local posed =
    project:json("pose", "hero/out/hero.rigpack", "--clip", clip, "--time", tostring(time))
  for _, bone in ipairs(posed.bones) do
    bones[bone.name] = bone.matrix
  end
  return bones
end

function manikin.clips(project)
  local clips = {}
  for _, clip in ipairs(project:json("inspect", "hero/out/hero.rigpack").clips) do
    clips[clip.name] = clip
  end
  return clips
end

return manikin
