-- All that a flipbook's pages hold: its frames, their maps, the same in each palette, and all of
-- that again at other resolutions. docs/textures.md is the manual.
local atlas = require "pipelines.atlas"
local copy = require "pipelines.base.copy"
local flipbook = require "pipelines.sprites.flipbook"
local frames = require "pipelines.sprites.frames"
local lists = require "pipelines.base.lists"
local maps = require "pipelines.atlas.maps"
local matrix = require "pipelines.pack.matrix"
local palettes = require "pipelines.atlas.palettes"
local rm = require "rigmill"
local scale = require "pipelines.pack.scale"

---@class sprites.Textures
---@field private list sprites.Clip[]
---@field private cuts sprites.Cut[][]
---@field private pixel_size? integer
---@field private options table
---@field private palettes atlas.Palette[]
---@field private pages table[] as they were built
local Textures = {}
Textures.__index = Textures

---@param list sprites.Clip[]
---@param cuts sprites.Cut[][]
---@param pixel_size? integer
---@param options table the pipeline's
---@return sprites.Textures
function Textures.new(list, cuts, pixel_size, options)
  local self = { list = list, cuts = cuts, pixel_size = pixel_size, options = options }
  self.palettes = palettes.read(options.palettes, pixel_size ~= nil)
  return setmetatable(self, Textures)
end

---Cuts every frame again from its source.
---@private
---@param palette? atlas.Palette
---@return sprites.Cut[][]
function Textures:cut(resolution, palette)
  local cuts, options = {}, self.options
  for number, clip in ipairs(self.list) do
    cuts[number] = {}
    for index, usual in ipairs(self.cuts[number]) do
      local size = frames.size(usual.scale * resolution, 1, self.pixel_size)
      local job = frames.job(clip, index, options.before_scan)
      job.palette = palette
      job.mask = palette and palette.team and (clip.frames[index].maps or {}).mask
      local cut = frames.cut(job, size)
      cuts[number][index] = frames.retouched(cut, clip, index, options.after_scale)
    end
  end
  return rm.get(cuts)
end

---@private
---@return atlas.Entry[]
function Textures:plain_entries(cuts)
  local entries, place = flipbook.entries(self.list, cuts), 0
  local is_green_down = maps.is_green_down(self.options.maps)
  for number, clip in ipairs(self.list) do
    for index, frame in ipairs(clip.frames) do
      place = place + 1
      if frame.maps then
        local job = frames.job(clip, index, self.options.before_scan)
        entries[place].maps = frames.maps(job, frame.maps, cuts[number][index], is_green_down)
      end
    end
  end
  return entries
end

---@private
---@return atlas.Atlas
function Textures:pack(cuts, resolution, pixel_art)
  local plain = self:plain_entries(cuts)
  local entries = lists.append({}, plain)
  for _, palette in ipairs(self.palettes) do
    local changed = flipbook.entries(self.list, self:cut(resolution, palette))
    for index, entry in ipairs(changed) do
      entry.name, entry.maps = palettes.image_name(entry.name, palette), plain[index].maps
      entry.group = palettes.image_name(entry.group, palette)
    end
    palettes.warn_if_unused(palette, plain, changed)
    lists.append(entries, changed)
  end
  return atlas.build(entries, self.options.atlas, pixel_art)
end

---In a plan: gives a rig its images, its pages, and a skin for each palette.
---@param rig pack.Rig changed in place
---@return atlas.Atlas
function Textures:add_to(rig)
  palettes.add_skins(rig, self.palettes)
  local built = self:pack(self.cuts, 1, rig.pixel_art)
  rig.images, rig.pages, self.pages = built.images, built.pages, built.pages
  return built
end

local scaled = rm.step("sprites.rescale", function(rig, factor)
  scale(rig, factor)
  return rig
end, "Scales a flipbook for another resolution.")

---A step of `after_scale` may grow a canvas by as much at every resolution.
---@private
---@return table<string, number[]> matrices by image
function Textures:shifts(cuts, resolution)
  local shifts = {}
  for number, clip in ipairs(self.list) do
    for index, cut in ipairs(cuts[number]) do
      local usual, name = self.cuts[number][index], flipbook.image_name(clip, index)
      local x = resolution * (usual.grown_x or 0) - (cut.grown_x or 0)
      shifts[name] = { 1, 0, 0, 1, x, resolution * (usual.grown_y or 0) - (cut.grown_y or 0) }
      for _, palette in ipairs(self.palettes) do
        shifts[palettes.image_name(name, palette)] = shifts[name]
      end
    end
  end
  return shifts
end

---In a plan: the finished rig at another size, with frames that are scaled from their sources.
---@param rig pack.Rig
---@param resolution number
---@return pack.Rig
function Textures:rescale(rig, resolution)
  if rm.hash(rm.get(rig.pages)) ~= rm.hash(rm.get(self.pages)) then
    local message = "a step in `finish` changes the pages, which atlas.resolutions cannot repeat "
      .. "at other sizes; make that change in `after_scale`"
    rm.fail { code = "option", message = message }
  end
  local bare, cuts = copy(rig), self:cut(resolution)
  bare.images, bare.pages = nil, nil
  local result, shifts = rm.get(scaled(bare, resolution)), self:shifts(cuts, resolution)
  for _, skin in ipairs(result.skins) do
    for _, part in ipairs(skin.parts) do
      part.matrix = matrix.multiply(part.matrix, shifts[part.image] or matrix.IDENTITY)
    end
  end
  result.pixel_art = frames.keeps_pixels(self.options.scale * resolution, self.pixel_size)
  local built = self:pack(cuts, resolution, result.pixel_art)
  result.images, result.pages = built.images, built.pages
  atlas.loosen(result, built)
  return result
end

return Textures
