-- Joints found in photos of drawings, against those that Animated Drawings publishes.
local Project = require "tests.support.project"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local MOST_FOR_ONE, MOST_FOR_ALL = 0.08, 0.05 -- of the figure's height
local SCORED = { hand = true, elbow = true, knee = true, foot = true }

-- Where there are six arms, it is the nearest joint of that kind on that side.
local function distance_to(joints, name, x, y)
  local least = math.huge
  for _, joint in ipairs(joints) do
    if joint.name:gsub("_%d$", "") == name then
      least = math.min(least, math.sqrt((joint.at[1] - x) ^ 2 + (joint.at[2] - y) ^ 2))
    end
  end
  return least
end

local function mean_error(folder)
  local project = Project()
  local joints = project:json("cut", folder .. "texture.png", "-o", "hero").body.joints
  local box, sum, count = png.decode(project:read "hero/drawing.png"):box(128), 0, 0
  local published = shell.read(folder .. "char_cfg.yaml")
  for x, y, side, kind in published:gmatch "(%d+)%s+%- (%d+)%s+name: (%a+)_(%a+)" do
    if SCORED[kind] then
      sum, count = sum + distance_to(joints, kind .. "_" .. side, x, y), count + 1
    end
  end
  assert(count >= 8)
  return sum / count / (box[4] - box[2])
end

it("finds hands, elbows, knees and feet near the published ones", function()
  local names, sum = { "char1", "char2", "char3", "char5" }, 0
  for _, name in ipairs(names) do
    local share = mean_error(("%s/art/drawings/%s/"):format(shell.corpus, name))
    assert(share <= MOST_FOR_ONE, ("%s is off by %.1f%% of its height"):format(name, 100 * share))
    sum = sum + share
  end
  assert.is_true(sum / #names <= MOST_FOR_ALL)
end)

it("does not take pencilled arms for hair, though one pencil drew both", function()
  local file = shell.corpus .. "/art/drawings/char2/texture.png"
  assert.not_matches("hair", Project():run("cut", file, "-o", "hero").stderr)
end)
