-- Compiles the `spring` of a rig file's bones into the springs of pipelines.pack.springs. A chain is
-- a bone with a `spring` and all below it, down to the next that has one.
local check = require "pipelines.rig.check"
local curves = require "pipelines.pack.curves"
local keys = require "pipelines.rig.keys"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local source = require "pipelines.rig.source"

---@class rig.Link
---@field bone string
---@field parent? string the bone that it hangs from
---@field place integer 1 for the first of its chain
---@field reach number from its joint to the end of the chain

---@class rig.Chain
---@field options table as written, over the defaults
---@field links rig.Link[] parents first
---@field aside number how far its links run to the right, in all
---@field length number of all its links
---@field way integer to which side it seems to face, from where it hangs: 1, -1 or 0

---What a clip says of springs.
---@class rig.Air
---@field tracks table<string, table<string, pack.Key[]>> by chain
---@field way? integer in which its stride goes

---@class rig.ChainsOutline
---@field named table<string, rig.Chain>
---@field height number

---@class rig.Chains
---@field springs pack.Spring[]
---@field private named table<string, rig.Chain> by its first bone
---@field private skeleton rig.Skeleton
---@field private height number of the figure, roughly
local Chains = {}
Chains.__index = Chains

local SPRING = {
  frequency = "size",
  damping = "size",
  inertia = "size",
  hang = "size",
  air = "size",
  flutter = "size",
  wind = "number",
  limit = "size|point",
  floor = "boolean",
}
local DEFAULTS = {
  frequency = 2.2,
  damping = 0.5,
  inertia = 0.6,
  hang = 0.5,
  air = 1,
  flutter = 1,
  wind = 0,
  limit = 45,
}
local MOST = { frequency = 30, inertia = 1, hang = 1 }
local TRACK = "number|table|function"
local IN_CLIP = { mix = TRACK, wind = TRACK, ease = "any", delay = "number", optional = "boolean" }
local WAYS = { right = 1, left = -1, none = 0 }

local LEAN = 0.2 -- radians that air leans a link by, at one height of the figure a second
local BRISK = 1.8 -- heights of the figure a second: a run
local FLUTTER = 0.5 -- the share of brisk air's push that comes and goes,
local SLOWEST_FLUTTER, FASTEST_FLUTTER = 0.6, 5 -- so many times a second,
local FLUTTER_RISE = 1.6 -- more by this for each height of the figure a second,
local FLUTTER_LAG = 0.18 -- each link this much of a wave after the one before
local TO_ONE_SIDE = 0.15 -- of its length, by which a chain must hang aside to tell front from back
local SHORTEST = 1e-3

local function options_of(entry)
  local given = entry.spring == true and {} or check.fields(entry.spring, SPRING, "a spring")
  for name, most in pairs(MOST) do
    if (given[name] or 0) > most then
      check.mistake(given, name, '"%s" is %g; it must be from 0 to %g', name, given[name], most)
    end
  end
  local options = source.copy(DEFAULTS, given)
  local limit = options.limit
  options.limits = type(limit) == "table" and limit or { -limit, limit }
  if options.limits[1] > 0 or options.limits[2] < 0 then
    check.mistake(given, "limit", "a limit must hold the rest pose, which is 0: { -10, 60 }")
  end
  return options
end

local function length_of(x, y)
  return math.sqrt(x * x + y * y)
end

---A bone ends at its length, or else amid its children. The last of a chain may go on as its
---parent came.
---@return number[] tip in the bone's own space
local function tip_of(bone, children, is_first, entry)
  local tip = { bone.length or 0, 0 }
  for _, child in ipairs(tip[1] == 0 and children or {}) do
    tip = { tip[1] + child.x / #children, tip[2] + child.y / #children }
  end
  local inward = matrix.invert(matrix.of(bone))
  if length_of(unpack(tip)) < SHORTEST and inward and not is_first then
    tip = { matrix.turn(inward, bone.x, bone.y) }
  end
  if length_of(unpack(tip)) < SHORTEST and is_first then
    local MESSAGE = 'bone "%s" is a spring but has no far end to swing; give it a tip = { x, y }'
    check.mistake(entry, "spring", MESSAGE, bone.name)
  end
  return tip
end

---Adds a bone to a chain, and all below it that are not excepted.
---@param chain rig.Chain
---@return number reach
function Chains:add_link(chain, bone, place, family)
  local options, children = chain.options, family.children[bone.name]
  local tip = tip_of(bone, children, place == 1, family.entries[bone.name])
  local x, y = matrix.turn(self.skeleton.world[bone.name], tip[1], tip[2])
  local length, beyond = math.max(length_of(x, y), SHORTEST), 0
  local spring = { bone = bone.name, rotation = 1, tip = tip, travel = 0, clips = {} }
  spring.frequency, spring.inertia, spring.hang = options.frequency, options.inertia, options.hang
  spring.damping = 2 * options.damping * 2 * math.pi * options.frequency
  spring.limits = options.limits
  if options.floor ~= false and self.skeleton.world[bone.name][6] + y < 0 then
    spring.floor = 0
  end
  local link = { bone = bone.name, parent = bone.parent, place = place }
  table.insert(chain.links, link)
  table.insert(self.springs, spring)
  for _, child in ipairs(children) do
    if family.entries[child.name].spring == nil then
      beyond = math.max(beyond, self:add_link(chain, child, place + 1, family))
    end
  end
  link.reach, spring.lever = length + beyond, 1 + beyond / length
  chain.aside, chain.length = chain.aside + x, chain.length + length
  return link.reach
end

function Chains:add_chain(bone, family)
  local chain =
    { options = options_of(family.entries[bone.name]), links = {}, aside = 0, length = 0 }
  self.height = math.max(self.height, self:add_link(chain, bone, 1, family))
  chain.way = 0
  if math.abs(chain.aside) > TO_ONE_SIDE * chain.length then
    chain.way = chain.aside < 0 and 1 or -1
  end
  self.named[bone.name] = chain
end

---Blows on each link in proportion to its stiffness and reach, so that the same wind leans a lock
---of hair and a cloak alike.
---@param speeds pack.Key[] of the air, to the right
---@param height number of the figure
---@param by_bone table<string, pack.SpringSettings> changed in place
local function blow(chain, clip, speeds, height, by_bone)
  local options = chain.options
  local pace = lists.mean(speeds, function(speed)
    return math.abs(speed.value) / height
  end)
  local waves = math.min(SLOWEST_FLUTTER + FLUTTER_RISE * pace, FASTEST_FLUTTER) * clip.duration
  local flutter = options.flutter * FLUTTER * math.min(pace / BRISK, 1)
  if clip.loop then
    waves = matrix.round(waves, 0)
  end
  for _, link in ipairs(chain.links) do
    local stiffness = (2 * math.pi * options.frequency) ^ 2
    local push = options.air * LEAN * stiffness * link.reach / height
    local settings = by_bone[link.bone]
    settings.wind, settings.gravity = {}, {}
    for index, speed in ipairs(speeds) do
      local wave = waves * (index - 1) / math.max(#speeds - 1, 1) - FLUTTER_LAG * link.place
      local gust = waves > 0 and flutter * math.sin(2 * math.pi * wave) or 0
      local wind = push * speed.value
      settings.wind[index] = { time = speed.time, value = wind * (1 + gust) }
      settings.gravity[index] = { time = speed.time, value = -math.abs(wind) * gust }
    end
  end
end

---@param clip rig.Clip
---@return table<string, table<string, pack.Key[]>> by chain, its tracks
function Chains:tracks_in(clip, given)
  local tracks = {}
  for name, group in check.named(given, "table|false") do
    group =
      check.fields(group or source.at({ mix = 0 }, given, name), IN_CLIP, "a spring in a clip")
    if self.named[name] or not group.optional then
      local options =
        check.known(given, name, name, self.named, "spring that begins at bone").options
      tracks[name] = {}
      for channel, rest in pairs { mix = 1, wind = options.wind } do
        tracks[name][channel] = group[channel]
          and keys.numbers(group, channel, clip:timing_of(group), rest)
      end
    end
  end
  return tracks
end

---How far a clip's keys turn each link against the body. Hanging must not undo that.
---@param chain rig.Chain
---@return table<string, pack.Key[]?> by bone
local function keyed_turns(chain, clip)
  local lines, turns = {}, {}
  for _, track in ipairs(clip.tracks) do
    if track.channel == "rotation" then
      lines[track.bone] = track.keys
    end
  end
  for _, link in ipairs(chain.links) do
    local bone, above = link.bone, turns[link.parent]
    local own = lines[bone] and curves.straighten(lines[bone])
    turns[bone] = own and {} or above
    for index, time in ipairs(own and curves.sample_times(clip.duration) or {}) do
      local inherited = above and above[index].value or 0
      turns[bone][index] = { time = time, value = inherited + curves.sample(own, time, 0) }
    end
  end
  return turns
end

---@param compiler rig.Clip
---@param given table the clip as written
---@return rig.Air
function Chains:air_in(compiler, given)
  local tracks = self:tracks_in(compiler, given.springs)
  local way = given.travel and check.known(given, "travel", given.travel, WAYS, "way to travel")
  return { tracks = tracks, way = way }
end

---The chains as plain data, which can leave a step.
---@return rig.ChainsOutline
function Chains:outline()
  return { named = self.named, height = self.height }
end

---@param outline rig.ChainsOutline
---@param clip pack.Clip
---@param air rig.Air
---@param speed number of the figure
---@return table<string, pack.SpringSettings> by bone
function Chains.settings_in(outline, clip, air, speed)
  local by_bone = {}
  for name, chain in pairs(outline.named) do
    local own, speeds, is_still = air.tracks[name] or {}, {}, true
    local winds = curves.straighten(own.wind or {})
    for index, time in ipairs(curves.sample_times(clip.duration)) do
      local wind = curves.sample(winds, time, chain.options.wind) - speed * (air.way or chain.way)
      speeds[index], is_still = { time = time, value = wind }, is_still and wind == 0
    end
    local turns = keyed_turns(chain, clip)
    for _, link in ipairs(chain.links) do
      by_bone[link.bone] = { mix = own.mix, hang_turn = turns[link.bone] }
    end
    if not is_still then
      blow(chain, clip, speeds, outline.height, by_bone)
    end
  end
  for _, settings in pairs(by_bone) do
    rm.fold(settings, "mix", "hang_turn", "wind", "gravity")
  end
  return by_bone
end

---Gives springs their wind in a clip that was made after the rig file was compiled.
---@param outline? rig.ChainsOutline none if the rig is not from a rig file
---@param springs? pack.Spring[] changed in place
---@param clip pack.Clip
---@param way integer in which its stride goes
function Chains.blow_on(outline, springs, clip, way)
  if outline and springs then
    local speed = (clip.stride or 0) / clip.duration
    local settings = Chains.settings_in(outline, clip, { tracks = {}, way = way }, speed)
    for _, spring in ipairs(springs) do
      spring.clips[clip.name] = settings[spring.bone]
    end
  end
end

---@param list table? a rig file's `bones`, which are checked
---@param skeleton rig.Skeleton
---@return rig.Chains
function Chains.new(list, skeleton)
  local self = setmetatable({ springs = {}, named = {}, skeleton = skeleton, height = 0 }, Chains)
  local family = { entries = {}, children = {} }
  for _, entry in ipairs(list or {}) do
    family.entries[entry[1]] = entry
  end
  for _, bone in ipairs(skeleton.bones) do
    family.children[bone.name] = {}
    table.insert(family.children[bone.parent] or {}, bone)
    self.height = math.max(self.height, -skeleton.world[bone.name][6])
  end
  for _, bone in ipairs(skeleton.bones) do
    if (family.entries[bone.name] or {}).spring then
      self:add_chain(bone, family)
    end
  end
  return self
end

return Chains
