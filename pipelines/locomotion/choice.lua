-- Which clips are baked, which is the reference, and which file is the character.
local find_named = require "pipelines.base.find_named"
local gaits = require "pipelines.gait"
local humanoid = require "pipelines.humanoid"
local lists = require "pipelines.base.lists"
local rm = require "rigmill"
local sources = require "pipelines.locomotion.sources"

local choice = {}

local SKELETON_DEPTH = 5 -- bones in a row that each have a length, which no prop has

---A clip whose name is taken gets a number: "run 2". The character's own clips choose first. They
---also stay as they are, so one that is baked is written as a copy: "run_ring".
---@param clips locomotion.Clip[]
---@param owner? locomotion.Source the character, if it is more than a clip's skeleton
function choice.name_clips(clips, owner)
  local is_taken = {}
  local function free(wanted)
    local name, count = wanted, 1
    while is_taken[name] do
      count = count + 1
      name = ("%s %d"):format(wanted, count)
    end
    is_taken[name] = true
    return name
  end
  for _, is_own in ipairs { true, false } do
    for _, clip in ipairs(clips) do
      if (clip.source == owner) == is_own then
        clip.name = free(clip.name)
      end
    end
  end
  for _, clip in ipairs(clips) do
    clip.written = clip.source == owner and free(clip.name .. "_ring") or clip.name
  end
end

---The clips to bake, after the reference if the options name one. There may be none, if other
---clips need a character.
---@param clips locomotion.Clip[]
---@param options table
---@param owner? locomotion.Source
---@return locomotion.Clip[]
function choice.gaits(clips, options, owner)
  local wanted = {}
  for index, name in ipairs(options.clips or {}) do
    wanted[index] = gaits.named(clips, name, "clips")
  end
  -- Clips that were brought for the character come before its own, and so set the pace.
  for _, is_own in ipairs(#wanted == 0 and { false, true } or {}) do
    lists.append(
      wanted,
      lists.filter(clips, function(clip)
        return clip.gait.left and (clip.source == owner) == is_own
      end)
    )
  end
  if #wanted == 0 and owner and #clips > #owner.clips and not options.reference then
    return {}
  elseif #wanted == 0 then
    local MESSAGE = 'none of the %d clips at "%s" is a walk or a run; `rigmill clips` shows them'
    rm.fail(MESSAGE:format(#clips, options.source))
  end
  local reference = options.reference and gaits.named(clips, options.reference, "reference")
  local chosen = { reference or wanted[1] }
  local seen = { [chosen[1]] = true }
  for _, clip in ipairs(wanted) do
    if not seen[clip] then
      table.insert(chosen, clip)
    end
    seen[clip] = true
  end
  return chosen
end

local function named_character(read, wanted)
  local paths = {}
  for index, source in ipairs(read) do
    local path = source.file.path
    if
      path == rm.file(wanted).path
      or source.file.stem == wanted
      or path:sub(-#wanted - 1) == "/" .. wanted
    then
      return source
    end
    paths[index] = path
  end
  local MESSAGE = 'option "character" names "%s", and there is none; %s'
  rm.fail { code = "option", message = MESSAGE:format(wanted, rm.suggest(wanted, paths)) }
end

local function has_skeleton(source)
  local depths = {}
  for number, bone in ipairs(source.bones) do
    local x, y, z = unpack(bone.translation)
    depths[number] = (depths[bone.parent] or 0) + ((x ~= 0 or y ~= 0 or z ~= 0) and 1 or 0)
    if depths[number] >= SKELETON_DEPTH then
      return true
    end
  end
  return source.body ~= nil
end

---Shops put their own mannequin into every clip's file, so a model that comes once beats one that
---comes many times; before that, one with no motion beats one with some.
---@param dressed locomotion.Source[]
---@return locomotion.Source[] the likeliest, and any that are as likely
local function likeliest(dressed)
  local copies, best, least = {}, {}, math.huge
  local function model_of(source)
    return table.concat(lists.pluck(source.bones, "name"), "\0")
  end
  for _, source in ipairs(dressed) do
    copies[model_of(source)] = (copies[model_of(source)] or 0) + 1
  end
  local is_listed = {}
  for _, source in ipairs(dressed) do
    local model = model_of(source)
    local rank = (source.moves and 2 or 0) + (copies[model] > 1 and 1 or 0)
    if rank < least then
      best, is_listed, least = {}, {}, rank
    end
    if rank == least and not is_listed[model] then
      is_listed[model] = true
      table.insert(best, source)
    end
  end
  return best
end

---The file whose skeleton and meshes are written, if one has meshes or the options name one.
---@param read locomotion.Source[]
---@param options { character: string? }
---@return locomotion.Source?
function choice.character(read, options)
  local dressed = lists.filter(read, function(source)
    return (source.meshes or 0) > 0 and has_skeleton(source)
  end)
  local rivals = options.character and { named_character(read, options.character) }
    or likeliest(dressed)
  local best = rivals[1]
  for _, source in ipairs(rivals) do
    best = source.meshes and source.meshes > best.meshes and source or best
  end
  if best and not best.body then
    sources.refuse(best.file, best.bones, best.roles)
  elseif #rivals > 1 then
    local MESSAGE =
      "%d files could be the character, and this one has the most meshes; set `character`"
    local settle = lists.map(rivals, function(source)
      return "character=" .. source.file.path
    end)
    rm.finding {
      code = "character",
      file = best.file,
      message = MESSAGE:format(#rivals),
      settle = settle,
    }
  end
  return best
end

---Fails on a correction that names a bone of no file.
---@param read locomotion.Source[]
---@param corrections? table<string, string[]>
function choice.check_corrections(read, corrections)
  local bones = {}
  for _, source in ipairs(read) do
    lists.append(bones, source.bones)
  end
  for _, role in ipairs(humanoid.ROLES) do
    for _, name in ipairs((corrections or {})[role] or {}) do
      find_named(bones, name, "bones." .. role)
    end
  end
end

return choice
