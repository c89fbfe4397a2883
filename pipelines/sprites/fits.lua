-- Whether `rigmill build` should choose this pipeline for a folder.
return require("pipelines.art").fits
