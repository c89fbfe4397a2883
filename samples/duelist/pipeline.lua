return require "pipelines.rig" { name = "duelist", bake = { size = 168, fps = 60 } }
