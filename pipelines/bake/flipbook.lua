-- Baked frames as a pack: one bone, whose slot changes image.
local atlas = require "pipelines.atlas"
local copy = require "pipelines.base.copy"
local machine = require "pipelines.pack.machine"
local mirror = require "pipelines.pack.mirror"
local pack = require "pipelines.pack"

local BONE, SLOT = "root", "frame"

local function add_clip(rig, entries, baked)
  local data, keys, time = baked.data, {}, 0
  for index, piece in ipairs(baked.pieces) do
    local name = ("%s/%d"):format(baked.name, index - 1)
    local matrix = { 1, 0, 0, 1, -data.origin[1], -data.origin[2] }
    table.insert(rig.skins[1].parts, { slot = SLOT, look = name, image = name, matrix = matrix })
    table.insert(entries, {
      name = name,
      group = baked.name,
      width = data.width,
      height = data.height,
      picture = piece,
      maps = baked.maps and baked.maps[index],
    })
    for _, mark in ipairs(data.frames[index].marks or {}) do
      mark = copy(mark)
      mark.bone, mark.slot, mark.look = BONE, SLOT, name
      table.insert(rig.marks, mark)
    end
    keys[index], time = { time = time, value = name }, time + data.frames[index].duration
  end
  table.insert(rig.clips, {
    name = baked.name,
    duration = data.duration,
    loop = data.loop,
    frames = #keys,
    fps = data.fps,
    stride = (baked.stride or 0) * data.scale,
    events = data.events,
    tracks = { { channel = "look", slot = SLOT, keys = keys } },
  })
end

---In a plan. Each take becomes a clip of its name.
---@param source pack.Rig what was baked
---@param all bake.Baked[]
---@param atlas_options? table
---@return rigmill.Blob
return function(source, all, atlas_options)
  local entries, scale, mirrored = {}, all[1].data.scale, {}
  local rig = {
    name = source.name,
    pixel_art = source.pixel_art,
    ground = { source.ground[1] * scale, source.ground[2] * scale },
    shadow_width = (source.shadow_width or 0) * scale,
    height = (source.height or 0) * scale,
    bones = { { name = BONE } },
    skins = { { name = "default", parts = {} } },
    clips = {},
    marks = {},
  }
  for _, baked in ipairs(all) do
    add_clip(rig, entries, baked)
    mirrored[baked.name] = baked.is_to_be_mirrored
  end
  mirror.flip_clips(rig, mirrored)
  rig.slots = { { name = SLOT, bone = BONE, look = entries[1].name } }
  local packed = atlas.build(entries, atlas_options, source.pixel_art)
  rig.images, rig.pages = packed.images, packed.pages
  machine.hand_on(source, rig)
  return pack.write(rig)
end
