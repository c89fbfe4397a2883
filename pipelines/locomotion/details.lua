-- `details.locomotion`: what the locomotion pipeline tells the report page and the exporters.
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"

local details = {}

---@class locomotion.Details
---@field file string the .glb
---@field reference string
---@field marker string
---@field ring gait.Ring the reference's
---@field rings gait.Ring[] slowest first
---@field stance_spread { before: locomotion.Sides, after: locomotion.Sides }
---@field parents integer[] for each joint of the stick figure, from 0; -1 for a root
---@field clips locomotion.Row[] the gaits; with none, there is no ring
---@field retargeted locomotion.Retargeted[]

---@class locomotion.Row
---@field name string
---@field is_own boolean a copy of one of the character's own clips
---@field kind "walk"|"run"
---@field heading_deg number
---@field speed number as baked
---@field cycle_s number as baked
---@field offset number as it came
---@field offset_after number by the marker that aligned it
---@field check number as it came, by the heights of the feet
---@field check_after number
---@field stance locomotion.Sides as it came, by the contact of each foot
---@field stance_after locomotion.Sides
---@field before { left: number[], right: number[] } foot heights over one cycle
---@field after { left: number[], right: number[] }
---@field poses number[][] over the aligned cycle: x, y, z of each joint; in place, y up, facing +z

local POSES = 24
local DECIMALS = 4

local function rounded(number)
  return matrix.round(number, DECIMALS)
end

---@param gait gait.Gait
---@return { left: number[], right: number[] }
function details.heights(gait)
  local curves = { left = {}, right = {} }
  for side, curve in pairs(curves) do
    for index, height in ipairs(gait[side].height) do
      curve[index] = rounded(height)
    end
  end
  return curves
end

---The bones of the stick figure: the hips, all below them, and the feet wherever they hang.
---@param body gait.Body
---@return integer[] numbers
---@return integer[] parents
function details.figure(body)
  local numbers, parents, places = {}, {}, {}
  for number, bone in ipairs(body.bones) do
    local parent = places[bone.parent or 0]
    if parent or number == body.hips or number == body.left.ankle or number == body.right.ankle then
      places[number] = #numbers
      numbers[#numbers + 1], parents[#parents + 1] = number, parent or -1
    end
  end
  return numbers, parents
end

local function dot(a, b)
  return a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
end

---@type fun(body: gait.Body, tracks: rigmill.Blob, seconds: number): number[][]
details.poses = rm.step("locomotion.poses", function(body, tracks, seconds)
  local y, z, times, poses = body.up, body.facing, {}, {}
  local x = { y[2] * z[3] - y[3] * z[2], y[3] * z[1] - y[1] * z[3], y[1] * z[2] - y[2] * z[1] }
  for index = 1, POSES do
    times[index] = seconds * (index - 1) / POSES
  end
  local still = rm.motion.shift(tracks, { seconds = seconds, in_place = true })
  local numbers = details.figure(body)
  for index, joints in ipairs(rm.phase.joints(body.bones, still, times)) do
    poses[index] = {}
    for _, number in ipairs(numbers) do
      for _, axis in ipairs { x, y, z } do
        table.insert(poses[index], rounded(dot(joints[number], axis)))
      end
    end
  end
  return poses
end, "Gives the joints of a stick figure over a cycle.") --[[@as function]]

return details
