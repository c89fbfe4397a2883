-- A rig as plain data, with names where the pack has indices. Every pipeline makes one of these,
-- its stages hand it on, and whatever reads a pack gets one back.
local rm = require "rigmill"

---@class pack.Rig
---@field name string
---@field pixel_art? boolean
---@field ground? number[] x and y of the point where a drop shadow goes
---@field shadow_width? number
---@field height? number
---@field bones pack.Bone[] parents first
---@field slots pack.Slot[] back to front
---@field skins pack.Skin[] the others fall back on the first, which is named "default"
---@field variants? { name: string, off: string[] }[]
---@field marks? pack.Mark[]
---@field clips? pack.Clip[]
---@field meshes? pack.Mesh[]
---@field images? pack.Image[]
---@field pages? pack.Page[]
---@field optional? table<string, table[]> rows of the format's optional tables, with names

---@class pack.Bone
---@field name string
---@field parent? string
---@field x? number
---@field y? number
---@field rotation? number
---@field scale_x? number
---@field scale_y? number
---@field shear_x? number
---@field shear_y? number
---@field length? number

---@class pack.Slot
---@field name string
---@field bone string
---@field look? string what it shows at rest; the skin says which part that is
---@field colour? number[] r, g, b, a, from 0 to 1
---@field dark? number[] r, g, b: what the image's black becomes, as its white becomes `colour`
---@field blend? "normal"|"additive"|"multiply"|"screen"
---@field role? "draw"|"shadow"

---@class pack.Skin
---@field name string
---@field parts pack.Part[]
---@field order? string[] all slots from back to front, wherever no clip keys the order
---@field absent? string[] bones that are off in this skin, with all below them

---@class pack.Part
---@field slot string
---@field look string
---@field image string
---@field matrix? number[] from pixels of the untrimmed image to the bone; with a mesh, from a
---vertex's u and v to those pixels
---@field colour? number[]
---@field bone? string it carries the part, in place of the slot's
---@field mesh? string
---@field borrowed? integer 1 if it is the first skin's, recoloured: it yields to another skin's own
---@field clips_until? string a slot. The part is not drawn: its mesh is an outline, which clips the
---slots after its own, up to and with that one. Its image is any, such as a blank one.

---@class pack.Mesh
---@field name string
---@field vertices pack.Vertex[]
---@field triangles? integer[] three vertices for each, counted from 1
---@field morphs? pack.Morph[]

---@class pack.Vertex
---@field u? number in pixels of the image, all of which must be stored where a mesh shows it
---@field v? number
---@field weights pack.Weight[] they should add up to 1

---@class pack.Weight
---@field bone? string by default, the one that carries the part
---@field x? number where the vertex is in that bone's space
---@field y? number
---@field weight? number by default 1

---A change of shape, which a track adds more or less of. Its name is unique in the rig.
---@class pack.Morph
---@field name string
---@field offsets { weight: integer, x: number?, y: number? }[] in order. Each adds to the x and y of
---one weight, counted from 1 through all of the mesh's vertices.

---@class pack.Mark
---@field name string
---@field bone string
---@field shape? "point"|"box" a box has its top left corner at x, y
---@field x? number
---@field y? number
---@field rotation? number
---@field width? number
---@field height? number
---@field slot? string with `look`: the mark is there only while that slot shows that look
---@field look? string

---@class pack.Clip
---@field name string
---@field duration number
---@field loop? boolean
---@field frames? integer of a flipbook, whose one track has a key for each
---@field fps? number
---@field stride? number the distance that one cycle covers
---@field tracks pack.Track[]
---@field events? { name: string, time: number, number: number?, text: string? }[] in order

---Bones have x, y, rotation, shear_x and shear_y, which add to the rest pose, and scale_x and
---scale_y, which multiply it. Slots have red, green, blue, alpha, dark_red, dark_green, dark_blue,
---look (a name, or false for nothing) and holder (a bone). The rig has order (a list of all slots, or
---false for their own). A morph has morph: how much of it is added, from 0 at rest.
---@class pack.Track
---@field channel string
---@field bone? string
---@field slot? string
---@field morph? string
---@field keys pack.Key[] in order of time

---@class pack.Key
---@field time number
---@field value any
---@field curve? "step"|number[] to the next key: linear, stepped, or time, value, time, value

---@class pack.Page
---@field png rigmill.Blob
---@field width integer
---@field height integer
---@field maps? table<"normal"|"emission"|"mask", rigmill.Blob> PNGs in the same layout

---@class pack.Image
---@field name string
---@field page? integer from 0; none if the image is blank
---@field x? integer
---@field y? integer
---@field width? integer
---@field height? integer
---@field left? integer
---@field top? integer
---@field full_width integer
---@field full_height integer
---@field picture? rigmill.Image|false only in a loose rig

local pack = {}

local function encode(rig, deflate)
  local pages, maps = {}, {}
  for index, page in ipairs(rig.pages or {}) do
    pages[index], maps[index] = page.png, page.maps or {}
  end
  local rows, tracks = require "pipelines.pack.tables"(rig)
  return rm.pack.encode(rows, pages, maps, tracks, deflate)
end

---@type fun(rig: pack.Rig): rigmill.Blob
pack.write = rm.step("pack.write", function(rig)
  return encode(rig, true)
end, "Writes a rig as a pack.") --[[@as function]]

---In a step: a pack that is only to be posed there, and so is not worth compressing.
---@param rig pack.Rig
---@return rigmill.Blob
function pack.for_posing(rig)
  return encode(rig, false)
end

---@type fun(pack: rigmill.File|rigmill.Blob): pack.Rig
pack.read = rm.step("pack.read", function(source)
  return require "pipelines.pack.rig"(rm.pack.decode(source))
end, "Reads a pack as a rig.") --[[@as function]]

---A rig with no art.
---@param bones pack.Bone[]
---@param ... pack.Clip
---@return pack.Rig
function pack.of_bones(bones, ...)
  local skins = { { name = "default", parts = {} } }
  return { name = "", bones = bones, slots = {}, skins = skins, clips = { ... } }
end

---Folds the keys of a clip, so that it costs little to hand on. They read as before.
---@param clip pack.Clip changed in place
---@return pack.Clip
function pack.fold_clip(clip)
  for _, track in ipairs(clip.tracks) do
    rm.fold(track, "keys")
  end
  return clip
end

---Likewise.
---@param mesh pack.Mesh changed in place
---@return pack.Mesh
function pack.fold_mesh(mesh)
  return rm.fold(mesh, "vertices", "triangles")
end

---Gives each image its pixels as `picture`. Such a loose rig can be drawn before any page is
---encoded, and its takes do not change when images move on their pages.
---@param rig pack.Rig changed in place
---@param pictures (rigmill.Image|false)[] for each image, as atlas.build gives them
function pack.loosen(rig, pictures)
  for index, image in ipairs(rig.images) do
    image.picture = pictures[index]
  end
end

return pack
