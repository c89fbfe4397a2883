return require "pipelines.rig" { name = "duelist" }
