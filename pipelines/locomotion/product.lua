-- What a set of 3D clips delivers beside its .glb: a pack with no art, which has the clips' names,
-- lengths and strides and the rings, and the model for exporters.
local complete = require "pipelines.pack.complete"
local lists = require "pipelines.base.lists"
local pack = require "pipelines.pack"
local ring = require "pipelines.gait.ring"
local vocabulary = require "pipelines.base.vocabulary"

---A blow that ends where it began is closed too, so the name must agree.
---@param clip locomotion.Clip
local function loops(clip)
  local is_closed = clip.gait.loop ~= "no"
  return vocabulary.says(clip.name, "repeats")
    or is_closed and (clip.baked ~= nil or vocabulary.says(clip.name, "looping"))
end

---@param clips locomotion.Clip[]
---@return pack.Rig
local function rig_of(name, told, clips)
  local rig = pack.of_bones { { name = "root" } }
  rig.name = name
  for index, row in ipairs(told.clips) do
    rig.clips[index] = { name = row.name, duration = row.cycle_s, loop = true, tracks = {} }
    rig.clips[index].stride = row.speed * row.cycle_s
  end
  local gaits = lists.by_name(told.clips)
  for _, clip in ipairs(clips) do
    if not gaits[clip.name] then
      table.insert(
        rig.clips,
        { name = clip.name, duration = clip.gait.duration_s, loop = loops(clip), tracks = {} }
      )
    end
  end
  for _, each in ipairs(told.rings) do
    ring.add_to(rig, each)
  end
  return complete(rig)
end

---@param name string
---@param told table what was measured, for the report
---@param clips locomotion.Clip[] all that were written
---@param body gait.Body the character's
---@param glb rigmill.Blob
---@return deliver.Product
return function(name, told, clips, body, glb)
  local function name_of(bone)
    return body.bones[bone].name
  end
  local spine = lists.map(body.roles.spine, name_of)
  local model = { glb = glb, hips = name_of(body.hips), spine = spine, up = body.up }
  return {
    name = name,
    rig = rig_of(name, told, clips),
    model = model,
    details = { locomotion = told },
  }
end
