local choice = require "pipelines.layers.choice"
local rm = require "rigmill"

---A frame whose unscanned layers show anything is read a second time, without them.
---@return art.Reel
local function read(file, options)
  local drawn, scanned = choice.choose(rm.aseprite.layers(file), options)
  local reel = rm.aseprite.read(file, drawn)
  for index, bare in ipairs(scanned and rm.aseprite.read(file, scanned).frames or {}) do
    if bare.image and rm.hash(bare) ~= rm.hash(reel.frames[index]) then
      reel.frames[index].scan = bare
    end
  end
  return reel
end

---@type art.Format
return {
  title = "Aseprite",
  extensions = { "ase", "aseprite" },
  kind = "source",
  read = read,
  options = { "hide_layers", "show_layers", "unscanned_layers" },
}
