-- Measures how well the clips in the written file follow their sources, and says where they do not.
local gaits = require "pipelines.gait"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"

local fidelity = {}

---@class locomotion.Fidelity
---@field name string of the clip, as written
---@field file string that it came from
---@field heading_deg? number of a gait: how far its heading is from the source's
---@field limb_deg number the most that an arm's or a leg's bone points away from the source's
---@field limb string which
---@field slide number in legs: the most that a planted foot slides beyond the source's
---@field foot string which
---@field seconds number
---@field source? number[][] stick figures, as rm.retarget.sketch gives them
---@field result? number[][]

---@class locomotion.Trial
---@field name string
---@field tracks rigmill.Blob the source's, timed as the written clip is
---@field loops boolean

local MOST = { heading_deg = 5, limb_deg = 10, slide = 0.02 }
local DECIMALS = 4

---The parts of a stick figure, and for each the place in that list of the one it hangs from.
---@param roles humanoid.Roles
---@return integer[] numbers
---@return integer[] parents from 0; -1 for the hips
local function sticks_of(roles)
  local numbers, parents = { roles.hips }, { -1 }
  local function add(parent, ...)
    for place = 1, select("#", ...) do
      local number = select(place, ...)
      if number then
        table.insert(numbers, number)
        table.insert(parents, parent)
        parent = #numbers - 1
      end
    end
    return parent
  end
  local chest = add(0, unpack(roles.spine))
  add(add(chest, unpack(roles.neck)), roles.head)
  for _, side in ipairs { roles.left, roles.right } do
    add(0, side.thigh, side.shin, side.foot, side.toe)
    add(chest, side.shoulder, side.upper_arm, side.forearm, side.hand)
  end
  return numbers, parents
end

---@type fun(glb: rigmill.Blob, names: string[], options: table): table
local read_back = rm.step("locomotion.read_back", function(glb, names, options)
  local motion, tracks, is_wanted = rm.gltf.read(glb), {}, lists.set(names)
  for _, clip in ipairs(motion.clips) do
    if is_wanted[clip.name or false] then
      tracks[clip.name] = clip.tracks
    end
  end
  return { body = sources.body(motion, options.feet, options.bones), tracks = tracks }
end, "Reads the body and some clips of the file that was written.") --[[@as function]]

---@type fun(from: gait.Body, trials: locomotion.Trial[], written: table, draws: boolean): table[]
local compare = rm.step("locomotion.compare", function(from, trials, written, draws)
  local onto = written.body
  -- A clip that moved only bones which the character lacks was not written.
  trials = lists.filter(trials, function(trial)
    return written.tracks[trial.name]
  end)
  return lists.map(trials, function(trial)
    local tracks = written.tracks[trial.name]
    local worst = rm.retarget.compare(from, trial.tracks, onto, tracks, trial.loops)
    local row = { name = trial.name, seconds = worst.seconds }
    row.limb_deg, row.limb =
      matrix.round(worst.limb.value, DECIMALS), onto.bones[worst.limb.bone].name
    row.slide, row.foot =
      matrix.round(worst.slide.value, DECIMALS), onto.bones[worst.slide.bone].name
    if draws then
      row.source = rm.retarget.sketch(from, trial.tracks, (sticks_of(from.roles)))
      row.result = rm.retarget.sketch(onto, tracks, (sticks_of(onto.roles)))
    end
    return row
  end)
end, "Measures written clips against their sources.") --[[@as function]]

---@param row locomotion.Fidelity
local function judge(row)
  local MESSAGE = 'on the character, "%s" %s; if the bone map in the report is wrong, correct it '
    .. "with `bones`, else the two are built too differently for this clip"
  local function hold(field, bone, message)
    if (row[field] or 0) > MOST[field] then
      local finding = { code = "retarget", file = row.file, clip = row.name, bone = bone }
      finding.value, finding.threshold = row[field], MOST[field]
      finding.message = MESSAGE:format(row.name, message)
      rm.finding(finding)
    end
  end
  hold("heading_deg", nil, ("heads %.1f degrees off its source"):format(row.heading_deg or 0))
  hold(
    "limb_deg",
    row.limb,
    ('points "%s" up to %.1f degrees off its source'):format(row.limb, row.limb_deg)
  )
  hold(
    "slide",
    row.foot,
    ('slides "%s" %.1f%% of a leg more than its source'):format(row.foot, 100 * row.slide)
  )
end

---Which of the source's bones each of the character's follows.
---@param source locomotion.Source
---@param character locomotion.Source
---@return { role: string?, bone: string, from: string }[]
local function map_of(source, character)
  local own, theirs, map = character.bones, source.bones, {}
  for _, drive in ipairs(source.link.drives or {}) do
    local from = theirs[drive.from].name
    from = drive.share > 0 and ("%s + %s"):format(from, theirs[drive.toward].name) or from
    table.insert(map, { role = drive.role, bone = own[drive.bone].name, from = from })
  end
  for number, match in ipairs(source.link.matches) do
    if match then
      table.insert(map, { bone = own[match].name, from = theirs[number].name })
    end
  end
  return map
end

---@class locomotion.Retargeted one file's clips on the character
---@field file string
---@field keys "copied"|"made" whether the skeletons are the same
---@field by "name"|"shape" how the source's legs were found
---@field scale number of travel
---@field map table[]
---@field parents { source: integer[], result: integer[] } of the stick figures' joints
---@field clips locomotion.Fidelity[]

---@return locomotion.Retargeted
local function describe(source, character)
  local from, onto = source.body, character.body
  return {
    file = source.file.path,
    keys = source.link.drives and "made" or "copied",
    by = from.roles.by,
    scale = onto.stance.leg / from.stance.leg,
    map = map_of(source, character),
    parents = {
      source = select(2, sticks_of(from.roles)),
      result = select(2, sticks_of(onto.roles)),
    },
  }
end

---Starts measuring every clip that came from another humanoid's file.
---@param glb rigmill.Blob
---@param clips locomotion.Clip[]
---@param character locomotion.Source
---@param options table
---@return locomotion.Retargeted[] whose clips are futures
function fidelity.measure(glb, clips, character, options)
  local files, trials, names = {}, {}, {}
  for _, clip in ipairs(clips) do
    local source = assert(clip.source)
    if source.link and source.body.stance and character.body.stance then
      if not trials[source] then
        trials[source] = {}
        table.insert(files, source)
      end
      local trial =
        { name = clip.written, tracks = clip.baked and clip.baked.source or clip.tracks }
      trial.loops = clip.baked ~= nil or clip.gait.loop == "closed"
      table.insert(trials[source], trial)
      table.insert(names, clip.written)
    end
  end
  if #files == 0 then
    return {}
  end
  local written = read_back(glb, names, { feet = options.feet, bones = options.bones })
  return lists.map(files, function(source)
    local entry = describe(source, character)
    entry.clips = compare(source.body, trials[source], written, options.report ~= false)
    return entry
  end)
end

---Waits for the measurements, adds the gaits' headings, and reports what is out.
---@param measured locomotion.Retargeted[]
---@param chosen locomotion.Clip[] the gaits
---@param after gait.Gait[] those, as written
function fidelity.judge(measured, chosen, after)
  local turns = {}
  for index, clip in ipairs(chosen) do
    local turn = gaits.centred(after[index].heading_deg - clip.gait.heading_deg, 360)
    turns[clip.written] = matrix.round(math.abs(turn), DECIMALS)
  end
  for _, entry in ipairs(measured) do
    entry.clips = rm.get(entry.clips)
    for _, row in ipairs(entry.clips) do
      row.file, row.heading_deg = entry.file, turns[row.name]
      judge(row)
    end
  end
end

---The same without the stick figures, for NAME.locomotion.json.
---@param measured locomotion.Retargeted[]
---@return table[]
function fidelity.figures(measured)
  return lists.map(measured, function(entry)
    local clips = lists.map(entry.clips, function(row)
      return {
        name = row.name,
        heading_deg = row.heading_deg,
        limb_deg = row.limb_deg,
        slide = row.slide,
      }
    end)
    return {
      file = entry.file,
      keys = entry.keys,
      by = entry.by,
      scale = entry.scale,
      map = entry.map,
      clips = clips,
    }
  end)
end

---@param measured locomotion.Retargeted[] at least one
---@param character locomotion.Source
---@return string
function fidelity.text(measured, character)
  local count, worst = 0, { heading_deg = 0, limb_deg = 0, slide = 0 }
  for _, entry in ipairs(measured) do
    count = count + #entry.clips
    for _, row in ipairs(entry.clips) do
      for field, most in pairs(worst) do
        worst[field] = math.max(most, row[field] or 0)
      end
    end
  end
  local LINE = "%d clip%s onto %s: at worst headings %.1f and limbs %.1f degrees off, "
    .. "feet sliding %.1f%% of a leg."
  local path = character.file.path:gsub("%c", "?")
  return LINE:format(
    count,
    count == 1 and "" or "s",
    path,
    worst.heading_deg,
    worst.limb_deg,
    100 * worst.slide
  )
end

return fidelity
