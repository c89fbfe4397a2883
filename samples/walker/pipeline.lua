-- Six animations, each on a canvas of its own, with a shadow under the feet and walks that are drawn
-- 3 to 5% too large. `rigmill feet art` shows what is measured; the pack has them all on one ground
-- line at one height. Try `--set ring=walk_right,walk_left,walk_front,walk_back`, and steer the
-- walker in the report.
local steps = { events = { step = { 0, 4 } } }

return require "pipelines.sprites" {
  source = "art",
  reference = "idle_right",
  scale = 0.28,
  fps = 10,
  clips = {
    idle_left = { fps = 6 },
    idle_right = { fps = 6 },
    walk_back = steps,
    walk_front = steps,
    walk_left = steps,
    walk_right = steps,
  },
}
