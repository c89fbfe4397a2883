-- The JSON of Spine before version 4. It is refused.
local parts = require "pipelines.art.parts"

---The earliest exports do not state a version.
---@return string? version
local function version_of(file)
  local text = parts.text_of(file)
  if not text:find '"bones"%s*:%s*%[' then
    return nil
  elseif text:find '"skeleton"%s*:%s*{' then
    return text:match '"spine"%s*:%s*"([1-3]%.[%w.-]*)"'
  end
  return text:find '"slots"%s*:%s*%[' and text:find '"skins"%s*:' and "2 or earlier" or nil
end

local function refusal(file)
  local MESSAGE = "this is from Spine %s, and rigmill reads 4.x; export it from Spine 4"
  return MESSAGE:format(version_of(file))
end

---@type art.SkeletonFormat
return {
  title = "Spine 2 and 3 JSON",
  extensions = { "json" },
  recognises = version_of,
  refused = true,
  refusal = refusal,
  claims = parts.of_spine,
}
