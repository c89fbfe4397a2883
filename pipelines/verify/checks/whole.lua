-- A figure that does not stay whole: a piece that comes away, debris, or a broken outline. Each is
-- judged against the rest pose, which is drawn only if a frame gives cause.
local canvas = require "pipelines.pack.canvas"
local copy = require "pipelines.base.copy"
local effects = require "pipelines.verify.effects"
local keys = require "pipelines.verify.keys"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local series = require "pipelines.verify.series"

local LEAST_PIXELS = 4 -- fewer come and go with the sampling
local SCRAP = 0.25 -- of what shows of its part; a smaller piece is debris
local MARGIN = 2
local HAIR = 0.5 -- pixels
local CLOSER, LARGEST = 3, 1024 -- how much larger a frame is drawn again, and the most pixels a side

-- In the 16 steps of a frame's `rim`.
local LIGHTEST_INK, PAINT_ABOVE_INK = 6, 3
local PAINTED = 0.1 -- of its area must be brighter than that; else it is only a dark figure
local OUTLINED = 0.9 -- the share of its edge that is ink, in a figure that has an outline

---Draws and measures one more frame.
---@param time? number none for the rest pose
---@param is_sharp? boolean whether it lies on whole pixels; else it is as blurred as a moving part
---@return verify.Frame
local function redraw(film, scale, time, is_sharp)
  local poses = copy(film.poses)
  poses.clip, poses.times = time and poses.clip, { time or 0 }
  local box = rm.bake.bounds(film.pack, poses) or { 0, 0, 1, 1 }
  scale = math.min(scale, LARGEST / canvas.longer_side(box))
  local chosen = canvas.around(box, { scale = scale, margin = MARGIN })
  chosen.sampling = film.canvas.sampling
  if not is_sharp then
    chosen.origin = { chosen.origin[1] + 0.5, chosen.origin[2] + 0.5 }
  end
  return rm.verify.film(film.pack, poses, chosen, { islands = true }).frames[1]
end

local function largest_of(islands)
  local largest = islands[1]
  for _, island in ipairs(islands) do
    largest = island.pixels > largest.pixels and island or largest
  end
  return largest
end

---@return table<integer, integer> by slot, its pixels in islands other than the largest
local function strays_of(frame, least)
  local strays, largest = {}, largest_of(frame.islands)
  for _, island in ipairs(frame.islands) do
    if island ~= largest and island.pixels >= least then
      strays[island.slot] = (strays[island.slot] or 0) + island.pixels
    end
  end
  return strays
end

---A knee that is drawn up, or a head that sinks, only comes nearer to what it hangs from.
local function draws_in(track, bone)
  if track.channel ~= "x" and track.channel ~= "y" then
    return false
  end
  local offset = bone[track.channel] or 0
  for _, key in ipairs(track.keys) do
    local inward = offset < 0 and key.value or -key.value
    if inward < -HAIR or inward > math.abs(offset) + HAIR then
      return false
    end
  end
  return true
end

---A part that only turns stays on its joint. One that is moved, scaled or swapped may be meant to
---leave the figure.
---@return fun(slot: integer, figure: integer): boolean
local function finder_of_thrown(rig)
  local bones, is_moved, is_swapped = lists.by_name(rig.bones), {}, {}
  for _, track in ipairs(rig.clips[1].tracks) do
    if track.bone and track.channel ~= "rotation" and keys.varies(track) then
      is_moved[track.bone] = is_moved[track.bone] or not draws_in(track, bones[track.bone]) or nil
    elseif track.slot then
      is_swapped[track.slot] = true
    end
  end
  local function line_of(slot)
    local line, name = {}, slot.bone
    while name do
      line[name], name = true, bones[name].parent
    end
    return line
  end
  return function(index, figure)
    local own, other = line_of(rig.slots[index]), line_of(rig.slots[figure])
    for name in pairs(is_moved) do
      local is_shared = own[name] and other[name]
      local above = line_of { bone = name } -- a bone below a part's own may carry its mesh
      local is_below = above[rig.slots[index].bone] or above[rig.slots[figure].bone]
      if not is_shared and (own[name] or other[name] or is_below) then
        return true
      end
    end
    return is_swapped[rig.slots[index].name] or not effects.shows_at_rest(rig.slots[index])
  end
end

---A speck in the drawing fades away at one offset, and covers four pixels at another.
---@return table<integer, integer> by slot, the pixels that are drawn apart from the figure
local function strays_in_drawing(film)
  local strays = strays_of(redraw(film, film.canvas.scale), 1)
  for slot, pixels in pairs(strays_of(redraw(film, film.canvas.scale, nil, true), 1)) do
    strays[slot] = math.max(strays[slot] or 0, pixels, LEAST_PIXELS)
  end
  return strays
end

local function report_stray(subject, slot, run, visible)
  local share = run.worst / subject.frames[run.at].coverage
  local is_scrap = run.worst < SCRAP * visible[run.at]
  local message = is_scrap
      and 'a scrap of "%s" floats beside the figure; give it to the part that it lies on'
    or '"%s" comes away from the figure; move its pivot on to the joint, or let it bend'
  subject:report(run, {
    code = is_scrap and "debris" or "apart",
    message = message:format(slot.name),
    bone = slot.bone,
    value = share,
    threshold = subject.settings.apart,
  })
end

local function check_pieces(subject, film, measured)
  local rig, strays = film.take.rig, {}
  local is_thrown, resting = finder_of_thrown(rig), nil
  local function strays_at_rest(slot)
    resting = resting or strays_in_drawing(film)
    return resting[slot] or 0
  end
  for index, frame in ipairs(subject.frames) do
    strays[index] =
      strays_of(frame, math.max(LEAST_PIXELS, subject.settings.apart * frame.coverage))
  end
  for index, slot in ipairs(rig.slots) do
    local runs = series.runs(subject.count, function(frame)
      local pixels = strays[frame][index]
      return pixels
        and not is_thrown(index, largest_of(subject.frames[frame].islands).slot)
        and pixels > 2 * strays_at_rest(index)
        and pixels
    end)
    if runs[1] then
      report_stray(subject, slot, runs[1], measured.parts[index])
    end
  end
end

---@return integer count of the pixels on the edge that are in this step or a brighter one
local function from_step(rim, step)
  local count = 0
  for index = step, #rim do
    count = count + rim[index]
  end
  return count
end

---@return integer? step from which the edge is paint; none if it is mostly not ink
local function paint_step(rim)
  for step = 1, LIGHTEST_INK do
    if 2 * from_step(rim, step + 1) < from_step(rim, 1) then
      return step + PAINT_ABOVE_INK
    end
  end
  return nil
end

local function share_from(rim, step)
  return from_step(rim, step) / math.max(from_step(rim, 1), 1)
end

---@return integer? frame whose edge has the most paint on it, if that is enough to look closer at
local function barest_frame(subject)
  local step, barest, most = paint_step(subject.frames[1].rim), nil, subject.settings.outline / 2
  for index, frame in ipairs(step and subject.frames or {}) do
    if share_from(frame.rim, step) > most then
      barest, most = index, share_from(frame.rim, step)
    end
  end
  return barest
end

---@return number? share of the outline; none if the figure shows no clear outline at this scale
local function broken_at(film, frame, scale)
  local rest = redraw(film, scale)
  local drawn = rest.rim
  local step = paint_step(drawn)
  if
    not step
    or share_from(drawn, step - 1) > 1 - OUTLINED -- paint must stand clear of the faintest ink
    or share_from(rest.inside, step) < PAINTED
  then
    return nil
  end
  return share_from(redraw(film, scale, film.poses.times[frame]).rim, step)
    - share_from(drawn, step)
end

---A thin line is lost in a small frame, so the suspect is drawn again, larger. A scan has a rim of
---paper at that size, and is judged as it was.
local function check_outline(subject, film)
  for _, track in ipairs(film.take.rig.clips[1].tracks) do
    if track.slot or track.channel:find "^scale" then
      return -- other images and colours have edges of their own, and a line thins as it is scaled
    end
  end
  local frame, limit = barest_frame(subject), subject.settings.outline
  local broken = frame
    and (
      broken_at(film, frame, math.min(CLOSER * film.canvas.scale, 1))
      or broken_at(film, frame, film.canvas.scale)
    )
  if frame and broken and broken > limit then
    local MESSAGE = "the outline is broken along %.0f%% of its length, where a cut edge shows; let "
      .. "the parts bend, or draw the line on round them"
    local message = MESSAGE:format(100 * broken)
    subject:report(
      frame,
      { code = "outline", message = message, value = broken, threshold = limit }
    )
  end
end

---@type verify.Check
return function(subject, film, measured)
  if not subject.frames[1].islands then
    return
  end
  check_pieces(subject, film, measured)
  if not film.take.rig.pixel_art then -- whose lines lose pixels as they turn
    check_outline(subject, film)
  end
end
