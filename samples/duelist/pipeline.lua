return require "pipelines.rig" {
  name = "duelist",
  -- Without a scale and an origin they would be fitted, and one edit could redraw every clip.
  bake = { size = 168, fps = 60, scale = 0.15, origin = { 74, 130 } },
}
