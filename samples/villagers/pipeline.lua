return require("pipelines.rig") { source = "villagers.rig.lua", hitbox = true }
