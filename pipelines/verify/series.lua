-- Lists of numbers, one for each frame. Frames count from 1 here, and from 0 in findings.
local series = {}

---The frame so many steps on: round a loop, and nil past the ends of anything else.
---@param clip { count: integer, loop: boolean? }
---@param frame integer
---@param steps integer
---@return integer?
function series.step(clip, frame, steps)
  local index = frame + steps
  if clip.loop then
    return (index - 1) % clip.count + 1
  end
  return index >= 1 and index <= clip.count and index or nil
end

---Each run of frames for which `measure` gives a number, with the largest of those.
---@param count integer
---@param measure fun(frame: integer): number|false|nil
---@return { first: integer, last: integer, worst: number, at: integer }[]
function series.runs(count, measure)
  local runs = {}
  for frame = 1, count do
    local value, run = measure(frame), runs[#runs]
    if value and not (run and run.last == frame - 1) then
      table.insert(runs, { first = frame, last = frame, worst = value, at = frame })
    elseif value then
      run.last, run.at = frame, value > run.worst and frame or run.at
      run.worst = math.max(run.worst, value)
    end
  end
  return runs
end

return series
