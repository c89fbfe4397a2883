-- A character's frames at other resolutions. Each is made from the source art, and has the times,
-- events and boxes of the usual one.
local bake = require "pipelines.bake"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local scale = require "pipelines.pack.scale"

local resolutions = {}

local SLACK = 1e-6

local with_frames_of = rm.step("export.resolution", function(usual, other, resolution)
  local rig, art = pack.read(usual), pack.read(other)
  scale(rig, resolution)
  rig.skins, rig.images, rig.pages = art.skins, art.images, art.pages
  return pack.write(rig)
end, "Gives a flipbook the frames of another resolution.")

---@param options table the pipeline's
---@return number[] resolutions those besides 1, each once
function resolutions.others(options)
  local others, seen = {}, { [1] = true }
  for _, resolution in ipairs((options.atlas or {}).resolutions or {}) do
    if not seen[resolution] then
      seen[resolution] = true
      table.insert(others, resolution)
    end
  end
  return others
end

local function warn_if_enlarged(product, resolution, size)
  if resolution > 1 and size * resolution > 1 + SLACK and not product.rig.pixel_art then
    local MESSAGE = "@%gx is %.3g times the size of the art, so it is larger but no sharper; draw "
      .. "the art larger, or multiply `scale` by %.3g"
    local message = MESSAGE:format(resolution, size * resolution, 1 / (size * resolution))
    rm.finding { code = "resolution", message = message }
  end
end

---In a plan.
---@param product deliver.Product
---@param is_baked boolean whether its frames are
---@param resolution number
---@param options table the pipeline's
---@return rigmill.Blob|rigmill.Future flipbook
function resolutions.flipbook(product, is_baked, resolution, options)
  local rig = product.rescale(resolution)
  warn_if_enlarged(product, resolution, options.scale * (is_baked and product.baked.scale or 1))
  if not is_baked then
    return pack.write(rig)
  end
  local frames = bake.again(rig, options, product.baked, resolution)
  return with_frames_of(product.flipbook, frames, resolution)
end

return resolutions
