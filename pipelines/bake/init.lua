-- Bakes a rig's clips into frames. docs/baking.md is its manual.
local add_marks = require "pipelines.bake.marks"
local canvas = require "pipelines.pack.canvas"
local copy = require "pipelines.base.copy"
local limits = require "pipelines.base.limits"
local lists = require "pipelines.base.lists"
local maps = require "pipelines.bake.maps"
local rm = require "rigmill"
local sheets = require "pipelines.bake.sheets"
local takes = require "pipelines.pack.takes"
local timing = require "pipelines.pack.timing"

local bake = {}

-- Filtering spreads an edge by up to a pixel, and the next must stay clear.
local MARGIN = 2
local MOST_FRAMES = 100000
local MOST_PIXELS = 2 ^ 28 -- of a take

local function names(summary)
  return { type = "list", summary = summary }
end

---@type rigmill.Option
bake.OPTION = {
  type = "boolean|table",
  default = false,
  summary = "Whether and how to bake the clips into frames.",
  fields = {
    size = {
      type = "list",
      of = "integer",
      min = 1,
      max = 8192,
      check = function(size)
        return (#size < 1 or #size > 2) and "one number, or two: width, height"
      end,
      summary = "A frame's side, or its width and height; by default what each clip needs.",
    },
    scale = {
      type = "number",
      min = 0.001,
      max = 64,
      summary = "By default 1, or with a size the largest at which every clip fits.",
    },
    origin = {
      type = "list",
      of = "number",
      check = function(origin)
        return #origin ~= 2 and "two numbers, x and y"
      end,
      summary = "Where in a frame the origin lands: x, y.",
    },
    fps = { type = "number", min = 0.1, max = 1000, summary = "By default the clip's own, or 60." },
    sampling = {
      type = "string",
      choices = { "auto", "bilinear", "nearest", "rotsprite" },
      default = "auto",
      summary = "auto is rotsprite for pixel art and bilinear for the rest.",
    },
    outputs = {
      type = "list",
      choices = { "sheets", "frames", "previews", "flipbook" },
      default = { "sheets" },
      summary = "What to write.",
    },
    sheet_size = {
      type = "integer",
      min = 16,
      max = 8192,
      default = 4096,
      summary = "The longest side of a sheet; a clip that needs more gets several.",
    },
    clips = names "By default all.",
    variants = names "By default the whole character and every variant; if empty, the first.",
    skins = names "By default all; if empty, the first.",
  },
}

---@class bake.Baked
---@field name string
---@field stride? number
---@field sheets? table<string, rigmill.Blob> with their frame data, by file name
---@field frames? rigmill.Blob[]
---@field preview? rigmill.Blob
---@field pieces? atlas.Piece[]
---@field maps? atlas.Maps[] of the pieces
---@field is_to_be_mirrored? boolean its pieces were drawn as those of the clip that it mirrors
---@field data? bake.FrameData of the pieces
---@field measures? verify.Measures
---@field losses? verify.Loss[]

local bounds = rm.step("bake.bounds", function(take, fps)
  return rm.bake.bounds(takes.open(take, timing.of(take.rig.clips[1], fps).times))
end, "Finds the box that holds a take.")

---@return atlas.Maps[]? by frame
local function maps_of_frames(drawn, data)
  local by_frame = {}
  for kind, images in pairs(drawn) do
    for index, cell in ipairs(sheets.cut(images, data)) do
      by_frame[index] = by_frame[index] or {}
      by_frame[index][kind] = rm.image.trim(cell).image
    end
  end
  return by_frame[1] and by_frame
end

---@param baked bake.Baked
local function add_outputs(baked, film, images, frames, wanted)
  local data = sheets.describe(film.take, film.canvas, frames)
  if #film.take.rig.marks > 0 then
    add_marks(film.take, film.pack, data, frames.times)
  end
  local drawn = (wanted.sheets or wanted.flipbook) and maps.draw(film, images)
  baked.sheets = wanted.sheets and sheets.files(baked.name, images, data, drawn)
  if wanted.frames or wanted.previews or wanted.flipbook then
    local cells = sheets.cut(images, data)
    baked.frames = wanted.frames and lists.map(cells, rm.image.encode)
    baked.preview = wanted.previews and rm.bake.apng(cells, frames.durations, data.loop)
    baked.pieces = wanted.flipbook and lists.map(cells, rm.image.trim)
    baked.maps = wanted.flipbook and maps_of_frames(drawn, data)
    baked.data = wanted.flipbook and data
  end
end

---With `checks`, the frames are verified as they are drawn.
bake.take = rm.step("bake.take", function(take, wishes, checks)
  local frames = timing.of(take.rig.clips[1], wishes.fps)
  local packed, poses = takes.open(take, frames.times)
  local chosen = canvas.around(rm.bake.bounds(packed, poses), wishes)
  local excess = limits.excess(chosen.width, chosen.height)
  if excess then -- it names no size, so that all takes share one error
    local MESSAGE = "a baked frame would be %s; lower bake.scale, or give bake.size"
    rm.fail { code = "option", message = MESSAGE:format(excess) }
  end
  chosen.sampling = wishes.sampling
  sheets.arrange(chosen, #frames.times, wishes.sheet_size)

  local baked, images = { name = takes.name(take), stride = take.rig.clips[1].stride }, nil
  local film = { take = take, pack = packed, poses = poses, canvas = chosen, baked = true }
  if checks then
    local verdict = require "pipelines.verify.film"(film, checks)
    baked.measures, baked.losses, images = verdict.measures, verdict.losses, verdict.sheets
  end
  images = images or rm.bake.draw(packed, poses, chosen)
  add_outputs(baked, film, images, frames, wishes.outputs)
  return baked
end, "Draws one clip in one variant and skin.")

---With a size, every clip shares one scale and one origin, which may have to be found.
local function wishes_for(list, settings, pixel_art)
  local size, origin = settings.size, settings.origin
  local wishes = { scale = settings.scale, origin = origin, margin = MARGIN, outputs = {} }
  wishes.fps = settings.fps
  wishes.sampling = pixel_art and settings.sampling == "auto" and "rotsprite" or settings.sampling
  wishes.size, wishes.sheet_size = size and { size[1], size[#size] }, settings.sheet_size
  for _, output in ipairs(settings.outputs) do
    wishes.outputs[output] = true
  end
  if size and not (origin and settings.scale) then
    local boxes = {}
    for index, take in ipairs(list) do
      boxes[index] = bounds(take, settings.fps)
    end
    local box = canvas.unite(rm.get(boxes)) or { 0, 0, 0, 0 }
    local fitted = canvas.scale_to_fit(box, wishes)
    wishes.scale = settings.scale or pixel_art and fitted >= 1 and math.floor(fitted) or fitted
    wishes.origin = canvas.around(box, wishes).origin
  end
  return wishes
end

---@param baked bake.Baked
local function write(folder, baked)
  local path = folder .. "/" .. baked.name
  for file, content in pairs(baked.sheets or {}) do
    rm.write(("sheets/%s/%s"):format(folder, file), content)
  end
  for index, png in ipairs(baked.frames or {}) do
    rm.write(("frames/%s/%04d.png"):format(path, index - 1), png)
  end
  if baked.preview then
    rm.write("previews/" .. path .. ".png", baked.preview)
  end
end

---Godot's editor would import every picture, and its export needs none of them.
local function keep_from_godot(options, outputs)
  local exports = lists.set(options.export or {})
  for _, folder in
    ipairs((exports.godot3 or exports.godot4) and { "sheets", "frames", "previews" } or {})
  do
    if outputs[folder] then
      rm.write(folder .. "/.gdignore", "")
    end
  end
end

local function settings_of(options)
  return rm.options(bake.OPTION.fields, options.bake ~= true and options.bake or {})
end

---@param clip pack.Clip
local function check_clip(clip, settings)
  if timing.count(clip, settings.fps) > MOST_FRAMES then
    local MESSAGE = 'clip "%s" would have more than %d frames; lower bake.fps'
    rm.fail { clip = clip.name, message = MESSAGE:format(clip.name, MOST_FRAMES) }
  end
  local size = settings.size
  local count = size and #timing.of(clip, settings.fps).times
  if size and count * size[1] * size[#size] > MOST_PIXELS then
    local MESSAGE = 'clip "%s": %d frames of %dx%d are past the limit of %d pixels; lower '
      .. "bake.size or bake.fps"
    local message = MESSAGE:format(clip.name, count, size[1], size[#size], MOST_PIXELS)
    rm.fail { clip = clip.name, message = message }
  end
end

---Refuses clips that are too long to bake, which their timing alone can tell.
---@param clips pack.Clip[]
---@param options table the pipeline's
function bake.check(clips, options)
  local settings, wanted = settings_of(options), {}
  for _, name in ipairs(settings.clips or {}) do
    wanted[name] = true
  end
  for _, clip in ipairs(clips) do
    if not settings.clips or wanted[clip.name] then
      check_clip(clip, settings)
    end
  end
end

---@class bake.Result
---@field takes bake.Baked[]
---@field flipbook? rigmill.Blob a pack, if it is among the outputs or is needed
---@field wishes table with which each take was drawn
---@field scale number

---A flipbook stores a mirrored clip's frames unmirrored, and so shares those of its source.
---@param list pack.Take[]
---@param done bake.Baked[] those that have been baked as they are seen
---@return rigmill.Blob
local function flipbook_of(rig, list, done, wishes, options)
  local mirror = require "pipelines.pack.mirror" -- not above, where each take would load it
  local clips, all, own = lists.by_name(rig.clips), {}, copy(wishes)
  own.outputs = { flipbook = true }
  for index, take in ipairs(list) do
    if mirror.undone(clips[take.clip]) then
      take = copy(take)
      take.rig = copy(take.rig)
      take.rig.clips = { mirror.undone(rm.get(take.rig.clips[1])) }
      all[index] = bake.take(take, own)
    else
      all[index] = done[index] or bake.take(take, own)
    end
  end
  for index, take in ipairs(list) do
    all[index] = all[index] == done[index] and done[index] or rm.get(all[index])
    all[index].is_to_be_mirrored = mirror.undone(clips[take.clip]) ~= nil
  end
  return require "pipelines.bake.flipbook"(rig, all, options.atlas)
end

---In a plan: the flipbook again, from the same rig at another size. It writes nothing.
---@param rig pack.Rig complete
---@param options table the pipeline's
---@param usual bake.Result
---@param resolution number
---@return rigmill.Blob
function bake.again(rig, options, usual, resolution)
  local wishes = copy(usual.wishes)
  wishes.size = wishes.size
    and lists.map(wishes.size, function(side)
      return math.ceil(side * resolution)
    end)
  wishes.origin = wishes.origin and { wishes.origin[1] * resolution, wishes.origin[2] * resolution }
  return flipbook_of(rig, takes.list(rig, settings_of(options)), {}, wishes, options)
end

---In a plan: bakes a rig, and writes what `options.bake` asks for.
---@param rig pack.Rig complete
---@param name string for the outputs
---@param options table the pipeline's
---@param checks? verify.Settings
---@param needs_flipbook? boolean whether the caller wants one, written or not
---@return bake.Result
function bake.run(rig, name, options, checks, needs_flipbook)
  bake.check(rig.clips or {}, options)
  local settings = settings_of(options)
  settings.outputs = options.bake and settings.outputs or {}
  local list, all = takes.list(rig, settings), {}
  local wishes = wishes_for(list, settings, rig.pixel_art)
  local writes_flipbook = wishes.outputs.flipbook
  wishes.outputs.flipbook = writes_flipbook or needs_flipbook or nil
  local clips = lists.by_name(rig.clips or {})
  for index, take in ipairs(list) do
    local is_drawn = not clips[take.clip].is_mirror_image -- else it has only its source's faults
    all[index] = bake.take(take, wishes, is_drawn and checks or nil)
  end
  for index, future in ipairs(all) do
    all[index] = future:get()
    write(rm.unreserved(name), all[index])
  end
  keep_from_godot(options, wishes.outputs)
  if checks then
    require("pipelines.verify.details").report(all, checks)
  end
  local result = { takes = all, wishes = wishes, scale = wishes.scale or 1 }
  if wishes.outputs.flipbook and #all > 0 then
    result.flipbook = flipbook_of(rig, list, all, wishes, options)
  end
  if writes_flipbook and result.flipbook then
    rm.write(rm.unreserved(name .. ".flipbook.rigpack"), result.flipbook)
  end
  return result
end

return bake
