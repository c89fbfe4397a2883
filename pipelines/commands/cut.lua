local choose_wave = require "pipelines.cut.wave"
local cut = require "pipelines.cut"
local faults = require "pipelines.cut.faults"
local find = require "pipelines.cut.find"
local ledger = require "pipelines.cut.ledger"
local lists = require "pipelines.base.lists"
local outfit = require "pipelines.cut.outfit"
local read_section = require "pipelines.rig.cut_section"
local rm = require "rigmill"
local starter = require "pipelines.cut.starter"
local subject = require "pipelines.cut.subject"
local swatches = require "pipelines.cut.swatches"

---The request that the rig file will make, with its faults laid at the user's own files.
---@param found cut.Subject
---@return cut.Request
local function request_for(found, section)
  local bones = {}
  for index, joint in ipairs(found.body.joints) do
    bones[index] = { joint.name, parent = joint.parent, at = joint.at }
  end
  local request = read_section({ bones = bones, cut = section }, "")
  for _, sites in ipairs { request.sites.joints, request.sites.parts } do
    for index in ipairs(sites) do
      sites[index] = { file = found.joints_file }
    end
  end
  request.sites.drawing = { file = section.drawing }
  request.plan.drawing = found.cleared or request.plan.drawing
  return request
end

---@return table section as in a rig file
local function section_for(found, drawing, mask_file)
  local section = { drawing = drawing.path, shadow = found.has_shadow }
  local parts = request_for(found, section).plan.parts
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

---Cuts the section's drawing into the parts that its body needs, unless a mask has named them.
---@param found cut.Subject
---@param section table changed in place
---@return cut.Outfit
---@return cut.Outcome? outcome of the section's parts, if they have been cut already
local function fit_out(found, section)
  local body, outcomes = found.body, {}
  local function try(parts)
    local lined = { drawing = section.drawing, silhouette = section.silhouette, lines = true }
    lined.shadow = section.shadow
    lined.parts = lists.map(parts, function(part)
      return { part[1], bone = part.bone, radius = part.radius }
    end)
    local names = lists.map(parts, function(part)
      return part[1] .. table.concat(body.named[part.bone or part[1]].at, " ") -- a pivot may move
    end)
    local wanted, key = request_for(found, lined).plan, table.concat(names, "\0")
    wanted.borders = true
    outcomes[key] = outcomes[key] or cut.drawing(wanted)
    return outcomes[key]
  end
  local chosen = outfit.choose(body, cut.figure(request_for(found, section).plan), try)
  if section.mask then
    return chosen, nil
  end
  section.parts, section.lines = outfit.prune(chosen.parts, body, try(chosen.parts)), true
  return chosen, not chosen.pixel_art and try(section.parts) or nil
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
local function add_project(files, name, start, section, cleared)
  start.mover = "pipelines.rig.moves"
  start.parts, start.fields = section.parts, { lines = section.lines, shadow = section.shadow }
  for _, key in ipairs { "drawing", "silhouette", "mask" } do
    if key == "drawing" and cleared then
      start.fields.drawing = "drawing.png"
      table.insert(files, { path = start.fields.drawing, content = cleared:bytes() })
    elseif section[key] then
      start.fields[key] = key .. (section[key]:lower():match "%.%w+$" or "")
      table.insert(files, { path = start.fields[key], content = rm.read(section[key]) })
    end
  end
  table.insert(files, 1, { path = name .. ".rig.lua", content = starter.text(start) })
end

---On the ground: under the hips of a figure on its feet, and else under its middle.
local function origin_of(body, ground, box)
  local is_upright = ground and body.kind == "biped"
  local x = is_upright and body.named[body.hips].at[1] or (box[1] + box[3]) / 2
  return { math.floor(x), ground or box[4] }
end

local function shell_word(text)
  return text:find "^[%w%./_-]+$" and text or "'" .. text:gsub("'", [['\'']]) .. "'"
end

local function run(call)
  local drawing, flags = rm.file(call.arguments[1]), call.flags
  local found = subject.read(drawing, flags)
  local body, list = found.body, found.body.joints
  local section = section_for(found, drawing, flags.mask)
  ---@type table, cut.Outcome?
  local start, outcome = {}, nil
  if not flags.rigid then
    start, outcome = fit_out(found, section)
  end
  local folder = flags.output:gsub("(.)/+$", "%1")
  find.warn_of_doubts(list, drawing, shell_word(folder))
  local request = request_for(found, section)
  request.plan.pixel_art = start.pixel_art
  outcome = outcome or cut.drawing(request.plan)
  if faults.raise(request, outcome) then
    return nil
  end

  local name = call.absolute(folder):match "([^/]+)/*$" or drawing.stem
  local files = part_files(request, outcome)
  local part_count = #files - 1
  start.joints, start.origin = list, origin_of(body, start.ground, outcome.box)
  if flags.rigid or body.kind == "other" then
    start.wave = choose_wave(list, request.plan.parts, outcome)
  end
  add_project(files, name, start, section, found.cleared)
  local written, kept = ledger.write(folder, files, call)
  for _, path in ipairs(kept) do
    local MESSAGE = "it has your edits, so it was kept; delete it to have it written again"
    rm.finding { code = "kept", file = folder .. "/" .. path, message = MESSAGE }
  end
  local TEXT = "Cut %s, %s, into %d part%s; %s/owners.png shows the cut.\nNext: rigmill build %s"
  return {
    data = {
      rig = name .. ".rig.lua",
      parts = part_count,
      outputs = written,
      kept = kept,
      findings = rm.findings(),
      body = subject.summary(found.body),
    },
    text = TEXT:format(
      drawing.name,
      subject.describe(found.body),
      part_count,
      part_count == 1 and "" or "s",
      folder,
      shell_word(folder)
    ),
  }
end

---@type rigmill.CommandSpec
return {
  summary = "Cuts a drawing into parts, and starts a rig that walks, runs and fights.",
  usage = "IMAGE -o DIR [--joints FILE] [--mask FILE]",
  arguments = { 1, 1 },
  flags = {
    joints = { takes = "FILE", summary = "The joints that are wrong, or a whole skeleton." },
    plan = { takes = "KIND", summary = "biped or quadruped, if it is mistaken." },
    facing = { takes = "WAY", summary = "left, right or front, if it is mistaken." },
    mask = { takes = "FILE", summary = "The figure in white on black, or each part in a colour." },
    rigid = { summary = "A rigid part for each bone, and only a wave." },
    output = { takes = "DIR", short = "o", required = true, summary = "Where the rig goes." },
  },
  options = {},
  examples = {
    "rigmill cut hero.png -o hero",
    "rigmill cut texture.png --joints char_cfg.yaml --mask mask.png -o hero",
  },
  direct = true,
  run = run,
}
