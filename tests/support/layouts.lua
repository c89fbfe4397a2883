-- Lays made-up characters out on atlas pages, by their sizes alone, before and after small edits.
local Project = require "tests.support.project"
local json = require "dkjson"

local PIPELINE = [[
local lay_out = require "pipelines.atlas.layout"
local rm = require "rigmill"
local SPACING = { size = 2048, padding = 2, border = 1, extrude = 0 }

local function invent(kind)
  local sprites = {}
  while #sprites < kind.frames do
    local group, scale = "clip" .. #sprites, function() return 1 + kind.variety * (2 * math.random() - 1) end
    local width, height = kind.width * scale(), kind.height * scale()
    for frame = 1, math.min(math.random(4, 14), kind.frames - #sprites) do
      local image = { width = math.floor(width * (0.85 + 0.3 * math.random())), height = math.floor(height * (0.95 + 0.1 * math.random())) }
      table.insert(sprites, { image = image, entry = { group = group, name = group .. "/" .. frame } })
    end
  end
  return sprites
end

local function pages_of(layouts)
  local pages = {}
  for _, layout in ipairs(layouts) do pages[rm.hash(layout)] = true end
  return pages
end

local trial = rm.step("trial", function(kind, seed)
  math.randomseed(seed)
  local sprites, sizes = invent(kind), {}
  for index, sprite in ipairs(sprites) do sizes[index] = sprite.image end
  local layouts = lay_out(sprites, SPACING)
  local result = { pages = #layouts, tight = #rm.atlas.arrange(sizes, SPACING), redone = {} }
  local before = pages_of(layouts)
  for edit = 1, kind.edits do
    local sprite = sprites[math.random(#sprites)]
    local image, redone = sprite.image, 0
    sprite.image = { width = image.width + math.random(-6, 6), height = image.height + math.random(-6, 6) }
    for page in pairs(pages_of(lay_out(sprites, SPACING))) do
      redone = redone + (before[page] and 0 or 1)
    end
    result.redone[edit], sprite.image = redone, image
  end
  return result
end)

return function(kind)
  local trials = {}
  for seed = 1, kind.seeds do trials[seed] = trial(kind, seed) end
  rm.write("trials.json", trials)
end]]

-- `kind` has the `frames` of a character, their usual `width` and `height`, the `variety` of those
-- from clip to clip, and how many `seeds` and `edits` to try. An edit moves a frame's edges by up
-- to 6 pixels. Gives the most pages as a share of those allowed, and the share of edits that
-- changed at most one page.
return function(kind)
  local project, arguments = Project { ["pipeline.lua"] = PIPELINE }, {}
  for name, value in pairs(kind) do
    table.move({ "--set", name .. "=" .. value }, 1, 2, #arguments + 1, arguments)
  end
  project:build(unpack(arguments))
  local fullest, steady = 0, 0
  for _, trial in ipairs(json.decode(project:read "out/trials.json")) do
    fullest = math.max(fullest, trial.pages / math.max(trial.tight + 1, trial.tight * 1.25))
    for _, redone in ipairs(trial.redone) do
      steady = steady + (redone <= 1 and 1 or 0)
    end
  end
  return fullest, steady / (kind.seeds * kind.edits)
end
