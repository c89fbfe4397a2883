-- Draws sheets of a small figure for tests, and reads back what rigmill cuts from them.
local Project = require "tests.support.project"
local art = require "tests.support.art"
local png = require "tests.support.png"

local sheets = {}

local SKIN, COAT, BOOT, NOSE = { 230, 180, 140 }, { 40, 70, 160 }, { 70, 40, 20 }, { 200, 30, 30 }
local SAMPLES = 3

-- The colour at a point of a figure one unit high, whose feet are at 0, 0. It faces right.
local function colour_at(x, y, pose)
  local stride = 0.08 + 0.03 * (pose.step or 0)
  if x > 0.1 and x < 0.3 and math.abs(y + 0.8) < 0.06 and pose.facing ~= 0 then
    return NOSE
  elseif x ^ 2 + (y + 0.82) ^ 2 < 0.18 ^ 2 then
    return pose.is_back and BOOT or SKIN
  elseif math.abs(x) < 0.2 and y > -0.68 and y < -0.3 then
    return x < -0.05 and pose.facing ~= 0 and BOOT or pose.coat or COAT
  elseif y >= -0.3 and y < 0 and math.abs(math.abs(x) - stride) < 0.06 then
    return BOOT
  end
end

-- `pose` has x and y of the feet and a height; perhaps step, facing (1, -1 or 0), is_back, coat and
-- is_soft.
function sheets.draw(picture, pose)
  local samples, height = pose.is_soft and SAMPLES or 1, pose.height
  for y = math.floor(pose.y - height), pose.y - 1 do
    for x = math.floor(pose.x - height / 3), pose.x + height / 3 do
      local sum, count = { 0, 0, 0 }, 0
      for sample = 0, samples ^ 2 - 1 do
        local across = (x + (sample % samples + 0.5) / samples - pose.x) / height
        local down = (y + (math.floor(sample / samples) + 0.5) / samples - pose.y) / height
        local colour = colour_at(pose.facing == -1 and -across or across, down, pose)
        if colour then
          sum, count = { sum[1] + colour[1], sum[2] + colour[2], sum[3] + colour[3] }, count + 1
        end
      end
      if count > 0 then
        local under, share = { picture:get(x, y) }, count / samples ^ 2
        local alpha = share + (1 - share) * under[4] / 255
        for channel = 1, 3 do
          local mixed = sum[channel] / count * share + under[channel] * (alpha - share)
          sum[channel] = math.floor(mixed / alpha + 0.5)
        end
        picture:set(x, y, sum[1], sum[2], sum[3], math.floor(255 * alpha + 0.5))
      end
    end
  end
  return picture
end

-- `plan` has `cell`, and `rows`: how many figures each has. It may have size, origin, pitch, paint
-- (for the background) and `pose(pose, column, row)`, which changes a pose or gives false for none.
function sheets.grid(plan)
  local cell, origin = plan.cell, plan.origin or { 0, 0 }
  local pitch = plan.pitch or cell
  local size = plan.size or { pitch[1] * math.max(unpack(plan.rows)), pitch[2] * #plan.rows }
  local picture = png.picture(size[1], size[2], plan.paint)
  for row, count in ipairs(plan.rows) do
    for column = 1, count do
      local pose = { height = cell[2] - 6, step = (column - 1) % 3 }
      pose.x = origin[1] + math.floor((column - 1) * pitch[1] + 0.5) + math.floor(cell[1] / 2)
      pose.y = origin[2] + math.floor((row - 1) * pitch[2] + 0.5) + cell[2] - 2
      if not plan.pose or plan.pose(pose, column, row) ~= false then
        sheets.draw(picture, pose)
      end
    end
  end
  return picture
end

function sheets.flat(red, green, blue)
  return function()
    return red, green, blue, 255
  end
end

-- The clips and the summary of a folder of pictures.
function sheets.find(pictures, ...)
  local files = {}
  for name, picture in pairs(pictures) do
    files[name] = picture:encode()
  end
  return art.find(art.project(files), ...)
end

function sheets.extract(name, picture, ...)
  return (art.extract(Project { [name] = picture:encode() }, name, ...))
end

-- The codes of a build's warnings.
function sheets.warnings(summary)
  local codes = {}
  for _, finding in ipairs(summary.findings) do
    if finding.severity ~= "note" then
      table.insert(codes, finding.code)
    end
  end
  return codes
end

return sheets
