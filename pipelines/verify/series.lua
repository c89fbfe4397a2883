-- Lists of numbers, one for each frame. Frames count from 1 here, and from 0 in findings.
local series = {}

---@param numbers number[]
---@return number middle 0 if there are none
function series.median(numbers)
  local sorted = {}
  for index, number in ipairs(numbers) do
    sorted[index] = number
  end
  table.sort(sorted)
  local middle = (#sorted + 1) / 2
  return #sorted > 0 and (sorted[math.floor(middle)] + sorted[math.ceil(middle)]) / 2 or 0
end

---@param records table[]
---@param field string
---@return any[]
function series.of(records, field)
  local values = {}
  for index, record in ipairs(records) do
    values[index] = record[field] or false
  end
  return values
end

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
