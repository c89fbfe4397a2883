-- `rigmill test` runs these. To compare a whole image with a stored one, use check.golden.
local rm = require "rigmill"

return {
  ["keeps a pixel's alpha, and takes its colour"] = function(check)
    local image = rm.image.new(1, 1, { 200, 100, 50, 128 })
    local result = check.step "silhouette"(rm.image.encode(image), { level = 7 })
    check.equal({ result:get(0, 0) }, { 7, 7, 7, 128 })
  end,
}
