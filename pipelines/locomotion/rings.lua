-- Sorts gaits into walks and runs. Each kind has its own ring, and its own length of cycle.
local find_named = require "pipelines.base.find_named"
local lists = require "pipelines.base.lists"
local ring = require "pipelines.gait.ring"
local vocabulary = require "pipelines.base.vocabulary"

local rings = {}

local KINDS = { "walk", "run" }
local RUNNING_PACE = 2.25 -- legs a second, at which people break into a run
local RUNNING_CYCLE = 0.9 -- seconds; a walk is seldom quicker
local STRAIGHT = 5 -- degrees; headings this near are as good as each other

---@return "walk"|"run"?
local function named_kind(name)
  if vocabulary.says(name, "running") then
    return "run"
  elseif vocabulary.says(name, "gait") and vocabulary.is_upright(name) then
    return "walk"
  end
end

---By its name. Else a run has no moment with both feet down, and is fast or quick as well, since
---a walk whose feet slide has none either.
---@param clip locomotion.Clip
---@return "walk"|"run"
function rings.kind_of(clip)
  local gait = assert(clip.gait)
  local flies = gait.left.stance + gait.right.stance < 1
  local hurries = gait.speed > RUNNING_PACE * gait.leg_length or gait.cycle_s < RUNNING_CYCLE
  return named_kind(clip.name) or (flies and hurries and "run" or "walk")
end

---"Walk_Formal" is a variant of "Walk". A clip that was brought is none of the character's own.
local function is_variant_of(variant, plain)
  local words, wanted = vocabulary.words(variant.name), vocabulary.words(plain.name)
  local has = lists.set(words)
  local shared = lists.filter(wanted, function(word)
    return has[word]
  end)
  local is_own = plain.written ~= plain.name and variant.source ~= plain.source
  return #shared == #wanted and #wanted < #words and not is_own
end

---The clip that goes most straight ahead; of equals, the first that is plainly named as a walk or a
---run, so that a crouch or a push does not set the pace.
---@param clips locomotion.Clip[]
---@return locomotion.Clip
local function leader_of(clips)
  local best = clips[1]
  for _, clip in ipairs(clips) do
    local gain = math.abs(best.gait.heading_deg) - math.abs(clip.gait.heading_deg)
    local is_plainer = named_kind(clip.name)
      and (not named_kind(best.name) or is_variant_of(best, clip))
    if gain > STRAIGHT or gain >= -STRAIGHT and is_plainer then
      best = clip
    end
  end
  return best
end

local function moved_to(list, clip, place)
  local others = lists.filter(list, function(other)
    return other ~= clip
  end)
  table.insert(others, place, clip)
  return others
end

---Puts the reference first, and then the clip that leads the other kind.
---@param chosen locomotion.Clip[] with the reference first, if the options name one
---@param options { reference: any }
---@return locomotion.Clip[]
function rings.with_leader_first(chosen, options)
  chosen = options.reference and chosen or moved_to(chosen, leader_of(chosen), 1)
  local other_kind = lists.filter(chosen, function(clip)
    return rings.kind_of(clip) ~= rings.kind_of(chosen[1])
  end)
  return other_kind[1] and moved_to(chosen, leader_of(other_kind), 2) or chosen
end

---For each clip, the length of the first of its kind.
---@param chosen locomotion.Clip[]
---@return number[] seconds
function rings.cycles(chosen)
  local seconds = {}
  return lists.map(chosen, function(clip)
    local kind = rings.kind_of(clip)
    seconds[kind] = seconds[kind] or clip.gait.cycle_s
    return seconds[kind]
  end)
end

local function of_kind(rows, kind)
  return lists.filter(rows, function(row)
    return row.kind == kind
  end)
end

---Of clips that share a heading, one that was brought for the character gets the place before its
---own, and else the leader, or the one nearest to it in speed.
---@return gait.Ring
local function ring_of(rows, leader, options)
  local spokes, is_warped = {}, #(options.warp or {}) > 0
  for index, row in ipairs(rows) do
    spokes[index] = { clip = row.name, heading_deg = row.heading_deg, speed = row.speed }
  end
  local named = lists.by_name(rows)
  table.sort(spokes, function(left, right)
    if named[left.clip].is_own ~= named[right.clip].is_own then
      return named[right.clip].is_own
    elseif left.clip == leader.name or right.clip == leader.name then
      return right.clip ~= leader.name
    end
    local one, other = math.abs(left.speed - leader.speed), math.abs(right.speed - leader.speed)
    return one < other or one == other and left.clip < right.clip
  end)
  local settings = { cycle_s = leader.cycle_s, rate_cap = options.rate_cap }
  settings.warp, settings.named = is_warped, is_warped
  return ring.make(leader.kind, spokes, settings)
end

local function speed_of(made)
  return lists.mean_of(made.spokes, "speed")
end

---Makes the rings, and reports what is wrong with them.
---@param name string of a ring that is alone; two are named for their kinds
---@param rows locomotion.Row[] the first of each kind leads it
---@param options table
---@return gait.Ring[] rings slowest first
---@return gait.Ring own the reference's, or the only one
function rings.make(name, rows, options)
  local wanted = lists.map(options.warp or {}, function(clip)
    return find_named(rows, clip, "warp")
  end)
  local made = {}
  for _, kind in ipairs(KINDS) do
    local members = of_kind(#wanted > 0 and wanted or rows, kind)
    if #members > 0 then
      table.insert(made, ring_of(members, of_kind(rows, kind)[1], options))
    end
  end
  if #made == 1 then
    made[1].name = name
  elseif speed_of(made[1]) > speed_of(made[2]) then
    made = { made[2], made[1] }
  end
  for index, each in ipairs(made) do
    ring.check(each, index == #made and options.speed or nil) -- the fastest plays the top speed
  end
  return made, lists.by_name(made)[rows[1].kind] or made[1]
end

---@param made gait.Ring[]
---@return string
function rings.text(made)
  local LINE = "%s of %d at %.3f s a cycle: widest gap %.0f degrees, straight edges %.1f off."
  local lines = lists.map(made, function(each)
    local title = #made > 1 and ('Ring "%s"'):format(each.name) or "Ring"
    return LINE:format(title, #each.spokes, each.cycle_s, each.widest_gap_deg, each.worst_error_deg)
  end)
  return table.concat(lines, "\n")
end

return rings
