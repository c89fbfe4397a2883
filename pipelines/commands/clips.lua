local choice = require "pipelines.locomotion.choice"
local gaits = require "pipelines.gait"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"

local NULL = 0 / 0 -- which JSON writes as null
local ALWAYS = { "key_rate_hz", "cycle_s", "speed", "heading_deg", "swing_along", "swing_across" }

local OPTIONS = gaits.options()
OPTIONS.bones = sources.BONES_OPTION

local function measure(call, path)
  local file = rm.file(path)
  if call.is_folder(path) and #sources.find(path) > 0 then
    return (sources.measure(sources.find(path), call.options))
  elseif call.is_folder(path) then
    return require("pipelines.gait.flat").measure_frames(path)
  elseif file.extension == "rigpack" then
    return require("pipelines.gait.flat").measure_pack(file, call.options.feet)
  end
  return (sources.measure({ file }, call.options))
end

local function describe_foot(foot)
  foot = foot or { plant = NULL, mid_stance = NULL }
  local described = { plant = foot.plant, mid_stance = foot.mid_stance }
  described.stance, described.by_harmonic = foot.stance, foot.by_harmonic
  described.by_contact = foot.by_contact
  return described
end

local function describe(clip, reference, marker)
  local entry = { file = clip.source.file.path, clip = clip.name }
  for field, value in pairs(clip.gait) do
    if field ~= "cut" and value then
      entry[field] = value
    end
  end
  for _, field in ipairs(ALWAYS) do
    entry[field] = entry[field] or NULL
  end
  entry.in_place, entry.stray_first_frame = clip.gait.in_place, clip.gait.stray_first_frame
  entry.left, entry.right = describe_foot(clip.gait.left), describe_foot(clip.gait.right)
  entry.offset = reference and clip.gait.left and gaits.offset(clip.gait, reference.gait, marker)
  local body = clip.source.body
  entry.feet = body and { body.bones[body.left.ankle].name, body.bones[body.right.ankle].name }
  return entry
end

local function cell(format, number)
  if not number or number ~= number then
    return "-"
  end
  return (format:format(number):gsub("^%-([0.]*)$", "%1"))
end

local function pair(format, first, between, second)
  local text = cell(format, first)
  return text == "-" and text or text .. between .. cell(format, second)
end

local function as_text(entries, faults)
  local ROW = "%7s %4s %-6s %6s %-8s %7s %7s %13s %11s %11s %6s %4s  %s"
  -- stylua: ignore
  local lines = { ROW:format(
    "seconds", "Hz", "loop", "cycle", "root", "speed", "heading", "swing", "left", "right",
    "offset", "sure", "clip"
  ) }
  for _, entry in ipairs(entries) do
    lines[#lines + 1] = ROW:format(
      cell("%.3f", entry.duration_s),
      cell("%.0f", entry.key_rate_hz),
      entry.loop,
      cell("%.3f", entry.cycle_s),
      entry.in_place and "in place" or "travels",
      cell("%.2f", entry.speed),
      cell("%.1f", entry.heading_deg),
      pair("%.2f", entry.swing_along, " x ", entry.swing_across),
      pair("%.3f", entry.left.plant, " ", entry.left.mid_stance),
      pair("%.3f", entry.right.plant, " ", entry.right.mid_stance),
      cell("%.3f", entry.offset),
      cell("%.0f%%", entry.confidence * 100),
      entry.clip .. (entry.sides and " (left and right undecided)" or "")
    )
    lines[#lines] = lines[#lines]:gsub("%c", "?")
  end
  lines[#lines + 1] = "\nswing: along x across the heading. left, right: plant and mid-stance."
  for _, fault in ipairs(faults) do
    lines[#lines + 1] = ("%s: warning: %s"):format(fault.file, fault.message):gsub("%c", "?")
  end
  return table.concat(lines, "\n")
end

---@type rigmill.CommandSpec
return {
  summary = "Prints the measurements of motion clips: 3D files, a pack, or a folder of frames.",
  usage = "FILE...",
  arguments = { 1, math.huge },
  options = OPTIONS,
  examples = {
    "rigmill clips hero.glb",
    "rigmill clips mocap/*.bvh --json --set reference=run_forward",
  },
  direct = true,
  run = function(call)
    local clips, entries, faults, options = {}, {}, {}, call.options
    for _, path in ipairs(call.arguments) do
      for _, clip in ipairs(measure(call, path)) do
        clips[#clips + 1] = clip
      end
    end
    if #clips == 0 then
      rm.fail { file = call.arguments[1], message = "it holds no clips; export it with animation" }
    end
    local read = lists.filter(lists.pluck(clips, "source"), function(source)
      return source.bones
    end)
    choice.check_corrections(read, options.bones)
    local reference = options.reference and gaits.named(clips, options.reference, "reference")
    for index, clip in ipairs(clips) do
      entries[index] = describe(clip, reference, options.marker)
      for _, fault in ipairs(gaits.faults(clip, not clip.tracks)) do
        faults[#faults + 1] = fault
      end
    end
    return { data = { clips = entries, findings = faults }, text = as_text(entries, faults) }
  end,
}
