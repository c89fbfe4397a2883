-- Spine's binary export, which Unity wants named NAME.skel.bytes. It is refused.
local parts = require "pipelines.art.parts"
local rm = require "rigmill"

local HEADER_BYTES = 48

---The version follows a hash, as a string whose first byte is its length plus one.
local function version_of(file)
  for length, version in rm.read(file):sub(1, HEADER_BYTES):gmatch "([\4-\20])(%d%.%d[%d.]*)" do
    if #version >= math.min(length:byte() - 1, #"4.0.0") then
      return version:sub(1, length:byte() - 1)
    end
  end
end

local function recognises(file)
  return file.name:lower():find "%.skel%f[%W]" or version_of(file)
end

local function refusal(file)
  local version = version_of(file)
  local MESSAGE = "rigmill does not read Spine's binary format%s; export the skeleton as JSON "
    .. "from Spine 4"
  return MESSAGE:format(version and (" (this is from %s)"):format(version) or "")
end

---@type art.SkeletonFormat
return {
  title = "Spine binary",
  extensions = { "skel", "bytes" },
  recognises = recognises,
  refused = true,
  refusal = refusal,
  claims = parts.of_spine,
}
