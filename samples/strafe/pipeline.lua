-- Eight runs, as a shop might sell them: out of phase, at odd speeds, two with each other's names,
-- and two that shuffle. `rigmill clips clips` shows all that, and the build mends the phases.
-- Try `--set warp=run_forward,run_right,run_back,run_left` to do without the diagonals.
local locomotion = require "pipelines.locomotion"

return locomotion {
  source = "clips",
  reference = "run_forward",
  in_place = true,
  accept = { { code = { "heading", "shuffle" }, reason = "the sample shows this on purpose" } },
}
