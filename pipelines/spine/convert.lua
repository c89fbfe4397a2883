-- From a Spine skeleton to a rig: every stage that does not need the atlas.
local Node = require "pipelines.spine.node"
local Skeleton = require "pipelines.spine.skeleton"
local attachments = require "pipelines.spine.attachments"
local clips = require "pipelines.spine.clips"
local constraints = require "pipelines.spine.constraints"
local dress = require "pipelines.spine.parts"
local loops = require "pipelines.spine.loops"
local marks = require "pipelines.spine.marks"
local physics = require "pipelines.spine.physics"
local refuse = require "pipelines.spine.refusals"
local schema = require "pipelines.pack.schema"
local skins = require "pipelines.spine.skins"
local solve = require "pipelines.spine.solving"

---@class spine.Import
---@field rig pack.Rig
---@field uses spine.Use[] what its parts need from the atlas
---@field blank? string the name of a blank image that its clipping outlines need
---@field springs pack.Spring[]

---@param file rigmill.File
---@return spine.Import
return function(file)
  local root = Node.root(file)
  refuse(root)
  local skeleton = Skeleton.read(root)
  local rig = skeleton.rig
  schema.check_counts(file, rig)
  attachments.read(skeleton)
  constraints.read(root, skeleton)
  rig.clips = clips.read(root, skeleton)
  marks.add(skeleton)
  local versions = skins.separate(skeleton)
  local uses, blank = dress(skeleton, versions)
  local springs = physics(skeleton, root:child("skeleton"):number("referenceScale", 100))
  solve(skeleton, file)
  marks.size_boxes(skeleton)
  skins.switch_off(skeleton, versions)
  for _, clip in ipairs(rig.clips) do
    clip.loop = loops(clip, rig)
  end
  return { rig = rig, uses = uses, blank = blank, springs = springs }
end
