local choose_wave = require "pipelines.cut.wave"
local cut = require "pipelines.cut"
local faults = require "pipelines.cut.faults"
local joints = require "pipelines.cut.joints"
local ledger = require "pipelines.cut.ledger"
local read_section = require "pipelines.rig.cut_section"
local rm = require "rigmill"
local starter = require "pipelines.cut.starter"
local swatches = require "pipelines.cut.swatches"

---The request that the rig file will make, with its faults laid at the user's own files.
---@return cut.Request
local function request_for(list, section, joints_file)
  local bones = {}
  for index, joint in ipairs(list) do
    bones[index] = { joint.name, parent = joint.parent, at = joint.at }
  end
  local request = read_section({ bones = bones, cut = section }, "")
  for _, sites in ipairs { request.sites.joints, request.sites.parts } do
    for index in ipairs(sites) do
      sites[index] = { file = joints_file }
    end
  end
  request.sites.drawing = { file = section.drawing }
  return request
end

---@return table section as in a rig file
local function section_for(list, drawing, mask_file, joints_file)
  local section = { drawing = drawing.path }
  local parts = request_for(list, section, joints_file).plan.parts
  local colours = mask_file and swatches.find(rm.image.decode(rm.file(mask_file)), parts) or {}
  section.parts = {}
  for index, part in ipairs(parts) do
    section.parts[index] = { part.name, colour = colours[part.name] }
  end
  section.mask = next(colours) and mask_file
  if not section.mask or cut.is_on_paper(rm.image.decode(drawing)) then
    section.silhouette = mask_file
  end
  return section
end

---A name that every file system takes, and that no other part has in any letter case.
local function file_name(name, taken)
  local stem = name:gsub('[%c/\\:*?"<>|]', "_"):gsub("^%.", "_"):sub(1, 100)
  stem = rm.unreserved(stem)
  while taken[stem:lower()] do
    stem = stem .. "_"
  end
  taken[stem:lower()] = true
  return stem
end

local function part_files(request, outcome)
  local files, taken = { { path = "owners.png", content = outcome.picture:encode():bytes() } }, {}
  for index, part in ipairs(request.plan.parts) do
    local piece = outcome.parts[index]
    files[#files + 1] = piece.image
      and {
        path = ("%s/%s.png"):format(ledger.PARTS, file_name(part.name, taken)),
        content = piece.image:encode():bytes(),
        part = part.name,
        at = { piece.x, piece.y },
      }
  end
  return files
end

---Adds copies of the drawing and its mask, so that the folder stands alone, and the rig file.
local function add_project(files, name, list, section, box, wave)
  local origin = { math.floor((box[1] + box[3]) / 2), box[4] }
  local start = { joints = list, origin = origin, files = {}, parts = section.parts, wave = wave }
  for _, key in ipairs { "drawing", "silhouette", "mask" } do
    if section[key] then
      start.files[key] = key .. (section[key]:lower():match "%.%w+$" or "")
      table.insert(files, { path = start.files[key], content = rm.read(section[key]) })
    end
  end
  table.insert(files, 1, { path = name .. ".rig.lua", content = starter.text(start) })
end

local function shell_word(text)
  return text:find "^[%w%./_-]+$" and text or "'" .. text:gsub("'", [['\'']]) .. "'"
end

local function run(call)
  local drawing, flags = rm.file(call.arguments[1]), call.flags
  local list = joints.read(rm.file(flags.joints), rm.image.size(drawing))
  local section = section_for(list, drawing, flags.mask, flags.joints)
  local request = request_for(list, section, flags.joints)
  local outcome = cut.drawing(request.plan)
  if faults.raise(request, outcome) then
    return nil
  end

  local folder = flags.output:gsub("(.)/+$", "%1")
  local name = call.absolute(folder):match "([^/]+)/*$" or drawing.stem
  local files = part_files(request, outcome)
  local part_count = #files - 1
  local wave = choose_wave(list, request.plan.parts, outcome)
  add_project(files, name, list, section, outcome.box, wave)
  local written, kept = ledger.write(folder, files, call)
  for _, path in ipairs(kept) do
    local MESSAGE = "it has your edits, so it was kept; delete it to have it written again"
    rm.finding { code = "kept", file = folder .. "/" .. path, message = MESSAGE }
  end
  local TEXT = "Cut %s into %d parts; %s/owners.png shows them.\nNext: rigmill build %s"
  return {
    data = { rig = name .. ".rig.lua", parts = part_count, outputs = written, kept = kept },
    text = TEXT:format(drawing.name, part_count, folder, shell_word(folder)),
  }
end

---@type rigmill.CommandSpec
return {
  summary = "Cuts a drawing into parts by its joints, and starts a rig that waves.",
  usage = "IMAGE --joints FILE [--mask FILE] -o DIR",
  arguments = { 1, 1 },
  flags = {
    joints = { takes = "FILE", required = true, summary = "Lua, JSON or char_cfg.yaml." },
    mask = { takes = "FILE", summary = "The figure in white on black, or each part in a colour." },
    output = { takes = "DIR", short = "o", required = true, summary = "Where the rig goes." },
  },
  options = {},
  examples = { "rigmill cut texture.png --joints char_cfg.yaml --mask mask.png -o hero" },
  direct = true,
  run = run,
}
