local function read(file)
  return require("pipelines.rig.file").load(file)
end

---@type rig.Format
return { title = "Rig file", extensions = { "lua" }, pattern = "*.rig.lua", read = read }
