-- Two characters may lie in one folder with nothing but actions for names. Their canvases and their
-- colours then tell them apart.
local decisions = require "pipelines.art.decisions"
local lists = require "pipelines.base.lists"
local looks = require "pipelines.art.looks"
local names = require "pipelines.art.names"
local owners = require "pipelines.art.owners"
local vocabulary = require "pipelines.base.vocabulary"

local strangers = {}

---The shares of colour in common at which two sets of clips may be one figure's, and surely are not.
local SOME_COLOURS, NO_COLOURS = 0.3, 0.15

local function deed_of(run)
  local path = names.path(run)
  return vocabulary.says_a_deed(path) and owners.deed_of(path) or nil
end

local function canvas_of(run)
  local canvas = run.size or looks.canvas(run.frames[1])
  return canvas.width .. "x" .. canvas.height
end

local function look_of(runs)
  return looks.of(lists.map(runs, function(run)
    return run.frames[1]
  end))
end

---@return art.Signs? signs that they are two characters; none if their colours are alike
local function signs_of(group, main)
  local unlike =
    decisions.ramp(looks.overlap(look_of(group), look_of(main)), SOME_COLOURS, NO_COLOURS)
  if unlike == 0 then
    return nil
  end
  local deeds = lists.set(lists.map(lists.filter(main, deed_of), deed_of))
  local shared = lists.filter(group, function(run)
    return deeds[deed_of(run) or ""]
  end)
  return decisions
    .signs()
    :add(true, -1.1, "no name tells them apart")
    :add(unlike, 1, "their canvases and colours differ")
    :add(#shared > 0, 0.6, "they have the same clips")
end

---In a plan: the clips that are someone else's, among those of one owner.
---@param all art.Run[]
---@param name string of that owner
---@return art.Run[][] for each further character
function strangers.among(all, name)
  local moving = lists.filter(all, function(run)
    return #run.frames > 1 and not run.tagged
  end)
  local groups = lists.filter(lists.group(moving, canvas_of), function(group)
    return #lists.filter(group, deed_of) > 1
  end)
  local main, found = groups[1], {}
  for _, group in ipairs(groups) do
    main = #group > #main and group or main
  end
  for _, group in ipairs(groups) do
    local signs = group ~= main and signs_of(group, main)
    local question =
      { question = "characters", subject = group[1].label, file = group[1].frames[1].file }
    local apart = { label = "another character's, as are the clips of its size" }
    local together = { label = "a clip of " .. name, option = "characters=false" }
    if signs and decisions.make(question, decisions.either(signs, apart, together)).value then
      table.insert(found, group)
    end
  end
  return found
end

return strangers
