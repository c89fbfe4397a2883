-- The pack that main.c plays. docs/c.md says how to compile it.
return require "pipelines.rig" { source = "../duelist", name = "duelist", report = false }
