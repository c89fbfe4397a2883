-- The locomotion pipeline: 3D clips in; one .glb with the gaits in phase, and a pack with their
-- ring, out. docs/locomotion.md is its manual.
local bake = require "pipelines.locomotion.bake"
local choice = require "pipelines.locomotion.choice"
local deliver = require "pipelines.deliver"
local details = require "pipelines.locomotion.details"
local fidelity = require "pipelines.locomotion.fidelity"
local find_named = require "pipelines.base.find_named"
local gaits = require "pipelines.gait"
local lists = require "pipelines.base.lists"
local name_option = require "pipelines.base.name_option"
local phases = require "pipelines.locomotion.phases"
local product_of = require "pipelines.locomotion.product"
local retarget = require "pipelines.locomotion.retarget"
local ring = require "pipelines.gait.ring"
local rings = require "pipelines.locomotion.rings"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"
local step = require "pipelines.gait.step"

local MEASURED = "name kind heading_deg speed cycle_s offset offset_after check check_after "
  .. "stance stance_after"

local SCHEMA = gaits.options "stance"
for name, option in pairs {
  source = {
    type = "string",
    holds = "path",
    default = ".",
    summary = "A folder of 3D files, or one of them.",
  },
  name = name_option "The name of the outputs; by default the target's.",
  character = {
    type = "string",
    summary = "The file that gets the clips; by default the one with meshes.",
  },
  bones = sources.BONES_OPTION,
  clips = { type = "list", summary = "The clips to bake; by default every walk and run." },
  in_place = { type = "boolean", default = false, summary = "Whether to take root travel out." },
  cycle = { type = "number", min = 0.1, max = 60, summary = "Seconds, or each ring's own." },
  warp = { type = "list", summary = "Puts only these clips on the ring, and turns the hips." },
  speed = { type = "number", min = 0, summary = "The game's top speed, to check the clips by." },
  rate_cap = {
    type = "number",
    min = 0.1,
    max = 100,
    default = ring.RATE_CAP,
    summary = "The fastest playback.",
  },
} do
  SCHEMA[name] = option
end

---@return locomotion.Job
local function job_for(clip, character)
  local job = { name = clip.name, file = clip.source.file, body = clip.source.body }
  job.tracks, job.onto = clip.tracks, clip.source ~= character and character.body or nil
  job.link = clip.source.link
  return job
end

---@return locomotion.Baked[]
local function align_all(chosen, character, options)
  local cycles, baked = rings.cycles(chosen), {}
  local shared_step = options.marker == "stance" and step.shared(lists.pluck(chosen, "gait"))
  for index, clip in ipairs(chosen) do
    local seconds = options.cycle or cycles[index]
    local settings = { marker = options.marker, seconds = seconds, in_place = options.in_place }
    settings.step = shared_step
    settings.reference = baked[1] and rm.get(baked[1]).unshifted
    baked[index] = bake.align(job_for(clip, character), clip.gait.cut, settings)
  end
  return rm.get(baked)
end

---Bakes the gaits, and gives them with the reference first. One that is no gait on the character
---comes along as any other clip does.
---@return locomotion.Clip[]
local function bake_gaits(chosen, character, options)
  local baked, kept = chosen[1] and align_all(chosen, character, options), {}
  for index, clip in ipairs(chosen) do
    clip.baked = baked[index].tracks and baked[index]
    if clip.baked then
      table.insert(kept, clip)
    else
      local MESSAGE = '"%s" shows no gait once it is on the character, so it is on no ring; '
        .. "check the bone map in the report"
      local finding = { code = "spoke", file = clip.source.file, clip = clip.name }
      finding.message = MESSAGE:format(clip.name)
      rm.finding(finding)
    end
  end
  return #kept < #chosen and bake_gaits(kept, character, options) or kept
end

---A gait has lost its stray T-pose by being cut to a cycle. The character's own clips keep theirs.
local function trim_others(clips, owner)
  for _, clip in ipairs(clips) do
    if clip.gait.stray_first_frame and not clip.baked and clip.source ~= owner then
      local trimmed = bake.trim(clip.source.body, clip.tracks, clip.gait):get()
      clip.tracks, clip.gait.duration_s = trimmed.tracks, trimmed.seconds
    end
  end
end

---A glTF file keeps its own clips untouched, unless it is only one clip's file among others.
local function write_glb(clips, character)
  local is_gltf, written = bake.keeps_clips(character), {}
  for _, clip in ipairs(clips) do
    local is_there, is_copied = is_gltf and clip.source == character, clip.written ~= clip.name
    if not is_there and (is_copied or not clip.baked) then
      local tracks = bake.merge(job_for(clip, character), clip.gait.loop == "closed")
      table.insert(written, { name = clip.name, tracks = tracks })
    end
    if clip.baked then
      local replaces = is_there and not is_copied and clip.index or nil
      table.insert(
        written,
        { name = clip.written, tracks = clip.baked.tracks, replaces = replaces }
      )
    end
  end
  return bake.write(character, written)
end

---@return locomotion.Row[]
local function rows_of(chosen, baked, after)
  local rows = {}
  for index, clip in ipairs(chosen) do
    local before, gait = baked[index].before, after[index]
    local row = { name = clip.written, kind = rings.kind_of(clip), cycle_s = gait.cycle_s }
    -- Root travel is the better witness of speed, and may since have been taken out.
    row.speed = before.speed * before.cycle_s / gait.cycle_s
    row.heading_deg, row.is_own = before.heading_deg, clip.written ~= clip.name
    row.before, row.after = details.heights(before), details.heights(gait)
    rows[index] = row
  end
  return rows
end

local function write_measurements(name, told, baked)
  local data = { reference = told.reference, marker = told.marker, ring = told.ring, clips = {} }
  data.rings, data.stance_spread = told.rings, told.stance_spread
  data.retargeted = fidelity.figures(told.retargeted)
  for index, row in ipairs(told.clips) do
    data.clips[index] = { swings = baked[index].swings, differences = baked[index].differences }
    for field in MEASURED:gmatch "%S+" do
      data.clips[index][field] = row[field]
    end
  end
  rm.write(rm.unreserved(name .. ".locomotion.json"), data)
end

local function measure_sources(options)
  local files = sources.find(options.source)
  if #files == 0 then
    local MESSAGE = 'there is no %s at "%s"; set `source` to their folder'
    rm.fail(MESSAGE:format(sources.FORMATS:extensions(), options.source))
  end
  local character = options.character
    and rm.exists(options.character)
    and rm.file(options.character)
  if character and not lists.set(lists.pluck(files, "path"))[character.path] then
    table.insert(files, character)
  end
  local clips, read = sources.measure(files, options)
  choice.check_corrections(read, options.bones)
  return clips, read
end

---Adds the gaits and their rings to what is told.
local function tell_gaits(told, name, chosen, after, options)
  local baked, written = lists.pluck(chosen, "baked"), {}
  told.reference, told.clips = chosen[1].written, rows_of(chosen, baked, after)
  told.stance_spread = phases.judge(told.clips, baked, after, options.marker)
  for index, wanted in ipairs(options.warp or {}) do
    written[index] = find_named(chosen, wanted, "warp").written
  end
  options.warp = written
  told.rings, told.ring = rings.make(name, told.clips, options)
  rm.log(phases.text(told) .. "\n" .. rings.text(told.rings))
end

return rm.pipeline("locomotion", deliver.with_options(SCHEMA), function(options)
  local name, clips, read = options.name or rm.target().name, measure_sources(options)
  local owner = choice.character(read, options)
  choice.name_clips(clips, owner)
  local chosen = choice.gaits(clips, options, owner)
  chosen = chosen[1] and rings.with_leader_first(chosen, options) or chosen
  local character = owner or assert(chosen[1].source)
  retarget.link_all(read, character)
  chosen = bake_gaits(chosen, character, options)
  local baked = lists.pluck(chosen, "baked")
  for _, clip in ipairs(chosen) do
    for _, fault in ipairs(gaits.faults(clip)) do
      rm.finding(fault)
    end
  end
  trim_others(clips, bake.keeps_clips(character) and character or owner)
  local glb = write_glb(clips, character)
  local told =
    { file = rm.unreserved(name .. ".glb"), marker = options.marker, clips = {}, rings = {} }
  told.retargeted = fidelity.measure(glb, clips, character, options)
  local after =
    rm.get(bake.measure_again(glb, lists.pluck(chosen, "written"), options.feet, options.bones))
  fidelity.judge(told.retargeted, chosen, after)
  if #told.retargeted > 0 then
    rm.log(fidelity.text(told.retargeted, character))
  end
  if #chosen > 0 then
    tell_gaits(told, name, chosen, after, options)
  end
  told.parents = select(2, details.figure(character.body))
  for index, row in ipairs(told.clips) do
    row.poses = details.poses(character.body, baked[index].tracks, row.cycle_s)
  end
  rm.write(told.file, glb)
  write_measurements(name, told, baked)
  options.verify, options.bake = false, nil -- the pack has no art to draw
  deliver.run(product_of(name, told, clips, character.body, glb), options)
end)
