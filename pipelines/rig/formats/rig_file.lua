local function read(file, joints)
  return require("pipelines.rig.file").load(file, joints)
end

---@type rig.Format
return { title = "Rig file", extensions = { "lua" }, pattern = "*.rig.lua", read = read }
