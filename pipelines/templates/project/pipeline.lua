-- Each folder in art/ is a character, and a target of its own: `rigmill build --only NAME`.
local rig = require "pipelines.rig"
local rm = require "rigmill"
local sprites = require "pipelines.sprites"

local targets = { defaults = { scale = 1 } }
for _, file in ipairs(rm.glob "art/*/**") do
  local source, name = file.path:match "^(art/([^/]+))/"
  if not targets[name] then
    local is_rig = #rm.glob(rm.escape(source) .. "/*.rig.lua") > 0
    targets[name] = (is_rig and rig or sprites) { source = source }
  end
end

return rm.project(targets)
