-- What a clip's keys say that the author meant.
local keys = {}

-- A pose that is held for less is a glitch, however it was keyed.
local SHORTEST_HOLD = 0.04

-- A track with more keys than this has a rhythm of its own, however quick.
local FEW_KEYS = 5

local ROUNDING = 1e-6

---@param track pack.Track
---@return boolean
function keys.varies(track)
  for _, key in ipairs(track.keys) do
    if key.value ~= track.keys[1].value then
      return true
    end
  end
  return false
end

local function is_stepped(track)
  for index = 1, #track.keys - 1 do
    local key = track.keys[index]
    if key.curve ~= "step" and key.value ~= track.keys[index + 1].value then
      return false
    end
  end
  return true
end

---A bone's track that is stepped throughout, with one key out of its rhythm, is not trusted there.
local function is_glitch(track, index)
  local function hold(at)
    local key, following = track.keys[at], track.keys[at + 1]
    return key and following and following.time - key.time or math.huge
  end
  return #track.keys <= FEW_KEYS and math.min(hold(index - 1), hold(index)) < SHORTEST_HOLD
end

---The frames, from 1, at which a change of image, order or colour, or a key of a track that only
---ever steps, takes effect.
---@param clip pack.Clip
---@param times number[]
---@return table<integer, boolean>
function keys.steps(clip, times)
  local frames = {}
  for _, track in ipairs(clip.tracks) do
    local frame, is_bone = 1, track.bone ~= nil or track.morph ~= nil
    local steps = track.channel ~= "holder" and (not is_bone or is_stepped(track))
    local has_changes = steps and keys.varies(track)
    for index, key in ipairs(steps and track.keys or {}) do
      while times[frame] and times[frame] < key.time * (1 - ROUNDING) do
        frame = frame + 1
      end
      if (has_changes or key.time > 0) and not (is_bone and is_glitch(track, index)) then
        local is_close = times[frame] and times[frame] < key.time * (1 + ROUNDING)
        frames[times[frame] and frame or 1] = true
        frames[is_close and key.time > 0 and frame + 1 or 0] = true
      end
    end
  end
  return frames
end

---@param clip pack.Clip
---@return boolean
function keys.move_bones(clip)
  for _, track in ipairs(clip.tracks) do
    if track.bone and keys.varies(track) then
      return true
    end
  end
  return false
end

return keys
