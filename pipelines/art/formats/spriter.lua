-- Spriter's projects, as XML or JSON. They are refused.
local lists = require "pipelines.base.lists"
local parts = require "pipelines.art.parts"
local rm = require "rigmill"

local function recognises(file)
  if file.extension == "scml" or file.extension == "scon" then
    return true
  end
  local text = parts.text_of(file)
  return text:find "<spriter_data" or text:find '"scon_version"'
end

local function refusal()
  return "this is a Spriter skeleton, which rigmill does not read; export its animations from "
    .. "Spriter as PNG frames"
end

---Its parts may also have been packed into an atlas of its own name.
local function claims(file)
  local names = parts.all_in(parts.text_of(file), '"([^"]+%.[Pp][Nn][Gg])"')
  return lists.append(parts.named(file, names), parts.beside(file, rm.escape(file.stem) .. ".*"))
end

---@type art.SkeletonFormat
return {
  title = "Spriter",
  extensions = { "scml", "scon", "json", "xml" },
  recognises = recognises,
  refused = true,
  refusal = refusal,
  claims = claims,
}
