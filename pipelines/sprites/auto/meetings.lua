-- Which frames of other clips a clip might begin or end on. It goes by the scan alone, so that a plan
-- can ask about every frame, and few have to be compared.
local poses = require "pipelines.sprites.auto.poses"

local SAME_LENGTH = 0.01 -- as a share of the height
local MOST_MEETINGS = 4

---@class sprites.Placed
---@field clip sprites.Measured
---@field place sprites.Placement

---A first or last frame of a clip, and a frame of another whose feet are as far apart.
---@class sprites.Meeting
---@field our_index integer
---@field theirs sprites.Placed
---@field their_index integer
---@field is_airborne boolean either clip; only the very same pose then says anything
---@field gap number between the frames' widths, plus that between their heights
---@field order integer in which it was found

---The frames that show something solid, with their lengths at the reference's size.
---@param placed sprites.Placed
---@return { index: integer, stance: number, width: number, height: number }[]
local function outlines_of(placed)
  local outlines, factor = {}, placed.place.factor
  for index, scan in ipairs(placed.clip.frames) do
    local box = scan.figure
    if box then
      table.insert(outlines, {
        index = index,
        stance = scan.stance * factor,
        width = (box.right - box.left) * factor,
        height = (box.bottom - box.top) * factor,
      })
    end
  end
  return outlines
end

---@param meetings sprites.Meeting[]
---@param ours sprites.Placed
---@param theirs sprites.Placed
local function add_meetings(meetings, ours, theirs)
  local ends = poses.sample(outlines_of(ours), 2)
  local is_airborne = ours.clip.manner.is_airborne or theirs.clip.manner.is_airborne
  for _, other in ipairs(outlines_of(theirs)) do
    for _, own in ipairs(ends) do
      local gap = math.abs(own.width - other.width) + math.abs(own.height - other.height)
      local misfit = math.max(math.abs(own.stance - other.stance), is_airborne and gap or 0)
      if misfit <= SAME_LENGTH * own.height then
        table.insert(meetings, {
          our_index = own.index,
          theirs = theirs,
          their_index = other.index,
          is_airborne = is_airborne,
          gap = gap,
          order = #meetings + 1,
        })
      end
    end
  end
end

---@param ours sprites.Placed
---@param others sprites.Placed[] the earlier wins a tie
---@return sprites.Meeting[] the few that are nearest in shape
return function(ours, others)
  local meetings = {}
  for _, theirs in ipairs(others) do
    add_meetings(meetings, ours, theirs)
  end
  table.sort(meetings, function(left, right)
    return left.gap < right.gap or left.gap == right.gap and left.order < right.order
  end)
  return { unpack(meetings, 1, math.min(#meetings, MOST_MEETINGS)) }
end
