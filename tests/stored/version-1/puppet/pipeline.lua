return require("rigmill").project { puppet = require "pipelines.rig" { scale = 0.5 } }
