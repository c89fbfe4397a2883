-- Makes the sample's clips and characters again. From the repository's root:
--   luajit samples/troupe/maker/make.lua
local animator = require "samples.troupe.maker.animator"

local function write(path, content)
  local file = assert(io.open("samples/troupe/" .. path, "wb"))
  assert(file:write(content))
  assert(file:close())
end

for name in pairs(animator.CLIPS) do
  write("clips/" .. name .. ".bvh", animator.bvh(name))
end
for _, name in ipairs { "gnome", "robot" } do
  write("characters/" .. name .. ".glb", require("samples.troupe.maker." .. name)():glb())
end
