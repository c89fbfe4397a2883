-- An open pack: its names, its textures, and the file that it can be read from again.
local MODULE = (...):gsub("%.pack$", "")
local C = require(MODULE .. ".native")
local ffi = require "ffi"
local new_character = require(MODULE .. ".character")
local new_figure = require(MODULE .. ".figure")
local renderer = require(MODULE .. ".renderer")

local KINDS = {
  bone = C.RIG_BONES,
  slot = C.RIG_SLOTS,
  clip = C.RIG_CLIPS,
  skin = C.RIG_SKINS,
  variant = C.RIG_VARIANTS,
  mark = C.RIG_MARKS,
  tool = C.RIG_TOOLS,
  state = C.RIG_STATES,
  parameter = C.RIG_PARAMETERS,
}

---@alias rigpack.Kind "bone"|"slot"|"clip"|"skin"|"variant"|"mark"|"tool"|"state"|"parameter"

---@class rigpack.Clip
---@field duration number
---@field loop boolean
---@field stride number the distance that one cycle covers, or 0
---@field handle ffi.cdata*?

---What stands in for a clip that a reload has taken away.
---@type rigpack.Clip
local REST = { duration = 0, loop = false, stride = 0 }

---@class rigpack.Pack
---@field path string
---@field handle ffi.cdata* the `rig_pack *`; a reload replaces it
---@field about any the `rig_pack_info`
---@field names table<rigpack.Kind, string[]>
---@field art rigpack.Art
---@field private indices table<rigpack.Kind, table<string, integer>>
---@field private clips rigpack.Clip[]
---@field private clip_names table<number, string> by address
---@field private bytes string
local Pack = {}
Pack.__index = Pack

local function read_names(handle)
  local names, indices = {}, {}
  for kind, code in pairs(KINDS) do
    names[kind], indices[kind] = {}, {}
    for index = C.rig_count(handle, code) - 1, 0, -1 do
      local name = ffi.string(C.rig_name(handle, code, index))
      names[kind][index + 1], indices[kind][name] = name, index
    end
  end
  return names, indices
end

---A running game goes on using the names that it knows, so those stay good after a reload.
local function inherit_names(handle, indices, older, older_indices)
  for kind, named in pairs(older_indices) do
    for name, index in pairs(named) do
      indices[kind][name] = indices[kind][name]
        or C.rig_find_successor(handle, KINDS[kind], older, index)
    end
  end
end

local function address_of(pointer)
  return tonumber(ffi.cast("intptr_t", pointer)) --[[@as number]]
end

local function read_clips(handle)
  local clips, names = {}, {}
  for index = 1, C.rig_count(handle, C.RIG_CLIPS) do
    local clip = C.rig_clip_at(handle, index - 1)
    local about = C.rig_about_clip(handle, clip)
    clips[index] =
      { handle = clip, duration = about.duration, loop = about.loop ~= 0, stride = about.stride }
    names[address_of(clip)] = ffi.string(about.name)
  end
  return clips, names
end

---Reads the file again, if it has changed; characters carry on with the new content. After a
---failure the old content stays.
---@return boolean changed
---@return string? problem
function Pack:reload()
  local bytes = love.filesystem.read(self.path)
  if not bytes then
    local MEND = "build with --out inside the game's folder, and give the path from there"
    return false, ("%s: there is no such file in the game; %s"):format(self.path, MEND)
  elseif bytes == self.bytes then
    return false
  end
  local opened, failure = ffi.new "rig_pack *[1]", ffi.new "rig_error" --[[@as any]]
  if C.rig_load(opened, { bytes, #bytes }, failure) ~= C.RIG_OK then
    return false, self.path .. ": " .. ffi.string(failure.message)
  end
  local handle = ffi.gc(opened[0], C.rig_free)
  local loaded, art = pcall(renderer.load, handle)
  if not loaded then
    return false, ("%s: a page cannot be loaded: %s"):format(self.path, art)
  end
  local names, indices = read_names(handle)
  inherit_names(handle, indices, self.handle, self.indices or {})
  self.bytes, self.handle, self.art, self.about = bytes, handle, art, C.rig_about(handle)
  self.names, self.indices = names, indices
  self.clips, self.clip_names = read_clips(handle)
  return true
end

---The index that the C functions take. A name that the pack never had is an error; one that a reload
---has taken away gives -1.
---@param kind rigpack.Kind
---@param name string
---@return integer
function Pack:index(kind, name)
  local index = self.indices[kind][name]
  if not index then
    local known = #self.names[kind] > 0 and table.concat(self.names[kind], ", ") or "none"
    error(('%s has no %s "%s"; it has %s'):format(self.path, kind, tostring(name), known), 0)
  end
  return index
end

---@param name string
---@return rigpack.Clip
function Pack:clip(name)
  return self.clips[self:index("clip", name) + 1] or REST
end

---@param name? string
---@return ffi.cdata*? clip the `rig_clip *`
function Pack:clip_handle(name)
  return name and self:clip(name).handle or nil
end

---@param handle ffi.cdata*
---@return string?
function Pack:clip_name(handle)
  return self.clip_names[address_of(handle)]
end

---@type any
local worn = ffi.new("const rig_skin *[?]", C.RIG_OUTFIT_LIMIT)

---@param skin? string|string[]
---@param outfit ffi.cdata* a `rig_outfit`, which holds several
---@return ffi.cdata*? skin the `rig_skin *`
function Pack:skin_handle(skin, outfit)
  if type(skin) ~= "table" then
    return skin and C.rig_skin_at(self.handle, self:index("skin", skin)) or nil
  elseif #skin > C.RIG_OUTFIT_LIMIT then
    error(("at most %d skins can be worn at once"):format(C.RIG_OUTFIT_LIMIT), 0)
  end
  for index, name in ipairs(skin) do
    worn[index - 1] = C.rig_skin_at(self.handle, self:index("skin", name))
  end
  return C.rig_wear_skins(self.handle, outfit, worn, #skin)
end

---@param fields? rigpack.Description
---@return rigpack.Character
function Pack:character(fields)
  return new_character(self, fields or {})
end

---@param fields? rigpack.FigureFields
---@return rigpack.Figure
function Pack:figure(fields)
  return new_figure(self, fields or {})
end

return function(path)
  local pack = setmetatable({ path = path }, Pack)
  local _, problem = pack:reload()
  return problem and error(problem, 2) or pack
end
