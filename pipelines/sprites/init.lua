-- The sprites pipeline: frames in, a flipbook out. docs/sprites.md is its manual, and each module
-- that it requires is a piece for a pipeline of your own.
local Textures = require "pipelines.sprites.textures"
local align = require "pipelines.sprites.align"
local atlas = require "pipelines.atlas"
local clips = require "pipelines.sprites.clips"
local complete = require "pipelines.pack.complete"
local cycles = require "pipelines.sprites.cycles"
local deliver = require "pipelines.deliver"
local details = require "pipelines.sprites.details"
local flipbook = require "pipelines.sprites.flipbook"
local frames = require "pipelines.sprites.frames"
local lists = require "pipelines.base.lists"
local lock = require "pipelines.sprites.lock"
local measure = require "pipelines.sprites.measure"
local mirror = require "pipelines.pack.mirror"
local names = require "pipelines.art.names"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local schema = require("pipelines.sprites.options").for_building()
local sheet_details = require "pipelines.sprites.sheet_details"
local strides = require "pipelines.sprites.strides"
local walks = require "pipelines.gait.walks"

schema.ring = walks.OPTION

---Alignment mostly leaves a clip's size alone. The scan cuts each frame on that guess while it has
---the pixels, and only a clip that turns out otherwise is decoded again.
local function likely_factor(clip, saved)
  local locked = saved and saved.clips[clip.name]
  return clip.override.scale or locked and locked.scale or 1
end

---@return sprites.Cut[][]
local function final_cuts(list, early_cuts, alignment, options)
  local cuts = {}
  for number, clip in ipairs(list) do
    local size = frames.size(options.scale, alignment.clips[clip.name].factor, alignment.pixel_size)
    cuts[number] = {}
    for index, cut in ipairs(early_cuts[number]) do
      if cut.scale ~= size.scale or cut.filter ~= size.filter then
        cut = frames.cut(frames.job(clip, index, options.before_scan), size)
      end
      cuts[number][index] = frames.retouched(cut, clip, index, options.after_scale)
    end
  end
  return rm.get(cuts)
end

local function finished(rig, steps)
  for _, step in ipairs(steps) do
    rig = rm.get(step(rig))
    if rm.type(rig) ~= "table" then
      local MESSAGE = 'step "%s" gave %s; a step in `finish` must return the rig'
      local message = MESSAGE:format(tostring(step), rm.type(rig))
      rm.fail { code = "lua", file = step.source, line = step.line, message = message }
    end
  end
  if #steps > 0 then
    rm.get(pack.write(rig)) -- it names what is wrong with a rig, before a later stage trips over that
  end
  rig.clips = rm.get(rig.clips)
  return complete(rig)
end

---@param list sprites.Clip[] of one character
---@param name string of its pack
---@param saved? sprites.Lock
local function build(list, name, options, saved)
  local timed = flipbook.clips(list, options)
  deliver.check({ name = "", clips = timed, bones = {}, slots = {}, skins = {} }, options)
  local measured, early_cuts = measure.clips(list, options, function(clip)
    return likely_factor(clip, saved)
  end)
  if options.loop == nil then
    cycles.decide(list, early_cuts)
    timed = flipbook.clips(list, options)
  end
  local alignment = align.clips(measured, options, saved)
  local cuts = final_cuts(list, early_cuts, alignment, options)

  strides(timed, cuts, alignment)
  local rig = flipbook.rig(list, cuts, alignment)
  rig.name, rig.clips = name, timed
  rig.pixel_art = frames.keeps_pixels(options.scale, alignment.pixel_size)
  rig.shadow_width = options.shadow_width or rig.shadow_width
  mirror.add_to_flipbook(rig, options.mirror)
  local textures = Textures.new(list, cuts, alignment.pixel_size, options)
  local sheets = textures:add_to(rig)

  rig = finished(rig, options.finish)
  if #options.finish == 0 then
    atlas.loosen(rig, sheets)
  end
  if options.ring then
    walks.finish(rig, options.ring)
  end
  deliver.run({
    name = rig.name,
    rig = rig,
    rescale = function(resolution)
      return textures:rescale(rig, resolution)
    end,
    details = {
      sprites = details(options.source, list, measured, alignment),
      sheets = sheet_details(list, measured),
    },
  }, options)
end

---Two targets may each hold a character of one name, so there the target's name comes first.
---@param character sprites.Character
local function pack_name(character, options)
  local target, own = rm.target(), character.name
  if not own then
    return options.name or target.name
  end
  local is_plain = #target.all == 1 or names.after(own, target.name)
  return is_plain and own or names.join(target.name, own)
end

return rm.pipeline("sprites", deliver.with_options(schema), function(options)
  local saved = lock.read(options.source, options.lock)
  local characters, all = clips.characters(options.source, options, saved), {}
  for _, character in ipairs(characters) do
    lists.append(all, character.clips)
  end
  mirror.check(options.mirror, all)
  for _, character in ipairs(characters) do
    local name = pack_name(character, options)
    build(character.clips, name, clips.own_options(character.clips, options), saved)
  end
end)
