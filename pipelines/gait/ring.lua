-- The blend ring: which clips sit on it, what is wrong with it, and its rows in a pack.
local gaits = require "pipelines.gait"
local rm = require "rigmill"

local ring = { RATE_CAP = 1.8 }

---@class gait.Spoke
---@field clip string
---@field heading_deg number
---@field speed number when a cycle takes the ring's `cycle_s`; 0 if it is not known
---@field offset? number the clip's own phase at the ring's 0

---@class gait.Ring
---@field name string
---@field spokes gait.Spoke[] in order of heading
---@field cycle_s number
---@field rate_cap number
---@field warp boolean
---@field widest_gap_deg number
---@field worst_error_deg number of an engine that blends along straight edges

local SPOKE_LIMIT = 32
local SAME_HEADING = 10 -- degrees
local WORST_ERROR = 2 -- degrees
local STEPS_PER_SECOND = 5

---The furthest that the drawn heading gets from the wanted one, when an engine projects the
---wanted one onto the straight edge between two clips.
---@param gap number degrees
---@return number degrees
local function edge_error(gap)
  if gap >= 180 then
    return gap / 2
  end
  local SAMPLES, half, worst = 200, math.rad(gap / 2), 0
  for sample = 0, SAMPLES do
    local wanted = half * sample / SAMPLES
    local drawn = math.min(math.atan2(math.sin(wanted), math.cos(half)), half)
    worst = math.max(worst, math.abs(drawn - wanted))
  end
  return math.deg(worst)
end

---@return gait.Spoke? holder of the place at that heading
local function holder_of(spokes, heading)
  for _, spoke in ipairs(spokes) do
    if math.abs(gaits.centred(spoke.heading_deg - heading, 360)) < SAME_HEADING then
      return spoke
    end
  end
end

---@param candidates gait.Spoke[]
---@param are_named boolean whether the user asked for each of them
---@return gait.Spoke[]
local function give_places(candidates, are_named)
  local TAKEN =
    '"%s" is not on the blend ring: "%s" has its place, within %d degrees of its heading'
  local FULL = '"%s" is not on the blend ring, which holds at most %d clips; choose fewer'
  local spokes = {}
  for _, spoke in ipairs(candidates) do
    local holder = holder_of(spokes, spoke.heading_deg)
    if holder and are_named then
      local message = TAKEN:format(spoke.clip, holder.clip, SAME_HEADING) .. "; name only one"
      rm.finding { code = "spoke", clip = spoke.clip, message = message }
    elseif holder then -- a walk beside a run is no fault
      rm.log(TAKEN:format(spoke.clip, holder.clip, SAME_HEADING))
    elseif #spokes == SPOKE_LIMIT then
      local message = FULL:format(spoke.clip, SPOKE_LIMIT)
      rm.finding { code = "spoke", clip = spoke.clip, message = message }
    else
      table.insert(spokes, spoke)
    end
  end
  return spokes
end

---@param name string
---@param candidates gait.Spoke[] of those that share a heading, the first gets the place
---@param settings { cycle_s: number, rate_cap: number, warp: boolean, named: boolean } `named`
---if the user listed the clips for the ring
---@return gait.Ring
function ring.make(name, candidates, settings)
  local spokes, widest = give_places(candidates, settings.named), 0
  table.sort(spokes, function(left, right)
    return left.heading_deg < right.heading_deg
  end)
  for index, spoke in ipairs(spokes) do
    local following = spokes[index + 1] and spokes[index + 1].heading_deg
    widest = math.max(widest, (following or spokes[1].heading_deg + 360) - spoke.heading_deg)
  end
  return {
    name = name,
    spokes = spokes,
    cycle_s = settings.cycle_s,
    rate_cap = settings.rate_cap,
    warp = settings.warp,
    widest_gap_deg = widest,
    worst_error_deg = edge_error(widest),
  }
end

local function check_pace(made, spoke, speed)
  local rate = speed / spoke.speed
  local steps = 2 * math.min(rate, made.rate_cap) / made.cycle_s
  if rate > made.rate_cap then
    local MESSAGE = 'a speed of %g needs "%s" at %.2f times its pace, past the cap of %g, so its '
      .. "feet will slide; keep to %.2f, or use a faster clip"
    local most = made.rate_cap * spoke.speed
    local message = MESSAGE:format(speed, spoke.clip, rate, made.rate_cap, most)
    local finding = { code = "rate", clip = spoke.clip, threshold = made.rate_cap }
    finding.value, finding.message = rate, message
    rm.finding(finding)
  end
  if steps > STEPS_PER_SECOND then
    local MESSAGE = 'at a speed of %g, "%s" takes %.1f steps a second, which looks frantic; '
      .. "slow down, or use a longer stride"
    local finding = { code = "cadence", clip = spoke.clip, threshold = STEPS_PER_SECOND }
    finding.value, finding.message = steps, MESSAGE:format(speed, spoke.clip, steps)
    rm.finding(finding)
  end
end

---@param made gait.Ring
---@param speed? number the game's
function ring.check(made, speed)
  if #made.spokes > 1 and not made.warp and made.worst_error_deg > WORST_ERROR then
    local MESSAGE = 'the ring "%s" has a gap of %.0f degrees, in which an engine that blends along '
      .. "straight edges is up to %.1f degrees off; set `warp`, or add a clip"
    local finding = { severity = "note", code = "ring", threshold = WORST_ERROR }
    finding.value = made.worst_error_deg
    finding.message = MESSAGE:format(made.name, made.widest_gap_deg, made.worst_error_deg)
    rm.finding(finding)
  end
  for _, spoke in ipairs(speed and made.spokes or {}) do
    check_pace(made, spoke, speed)
  end
end

---@param rig pack.Rig
---@param made gait.Ring
function ring.add_to(rig, made)
  local tables = rig.optional or {}
  tables.ring, tables.spoke = tables.ring or {}, tables.spoke or {}
  rig.optional = tables
  local row = { name = made.name, spokes = #made.spokes, cycle = made.cycle_s }
  row.rate_cap, row.warp = made.rate_cap, made.warp and 1 or 0
  table.insert(tables.ring, row)
  for _, spoke in ipairs(made.spokes) do
    local clip, heading = spoke.clip, spoke.heading_deg
    local spoke_row = { clip = clip, heading = heading, speed = spoke.speed, offset = spoke.offset }
    table.insert(tables.spoke, spoke_row)
  end
end

return ring
