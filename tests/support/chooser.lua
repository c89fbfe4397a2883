-- A project whose pipeline, `noted`, needs no art: it writes its options to TARGET.json.
local Project = require "tests.support.project"

local ODD_CLIP = [[it's "a=b.c" $x]]

local NOTED = [=[
local rm = require "rigmill"
local ODD_CLIP = [[%s]]
local CLIPS = { walk = true, idle = true, ["walk.01"] = true, [ODD_CLIP] = true }

local function two(list) return #list ~= 2 and "two numbers" end
local CLIP = { fps = { type = "number" }, anchor = { type = "list", of = "number", check = two } }

local encode = rm.step("encode", function(options) return rm.json.encode(options) end)

local function doubt(options)
  if not options.clips[ODD_CLIP] then
    rm.finding { code = "rate", message = "a guess", settle = "clips." .. ODD_CLIP .. ".fps=9" }
  end
  for _, name in ipairs { "one & two.png", "(three).png" } do
    if not table.concat(options.exclude):find(name, 1, true) then
      rm.finding { code = "role", message = name, settle = "exclude=" .. name }
    end
  end
  rm.finding { code = "layout", message = "no option states it", settle = { { is_kept = true } } }
end

return rm.pipeline("noted", {
  source = { type = "string", holds = "path" },
  exclude = { type = "list", holds = "patterns", default = {} },
  size = { type = "number", default = 1 },
  label = { type = "string" },
  doubts = { type = "boolean" },
  report = { type = "boolean|table", fields = { size = { type = "number" } } },
  finish = { type = "list", of = "step" },
  clips = { each = { fields = CLIP }, default = {} },
}, function(options)
  if options.label == "fatal" then rm.fail "it is fatal" end
  if options.label == "idle" then rm.finding { code = "option", message = "it names nothing" } end
  for name in pairs(options.clips) do
    if not CLIPS[name] then
      rm.fail { code = "option", message = 'option "clips" names the clip "' .. name .. '"' }
    end
  end
  if options.doubts then doubt(options) end
  rm.write(rm.target().name .. ".json", encode(options))
end)
]=]

-- `pipeline` is pipeline.lua from its second line on.
local function make(_, pipeline, name)
  local text = 'local noted = require "noted"\n' .. (pipeline or "return noted {}")
  return Project({ ["noted.lua"] = NOTED:format(ODD_CLIP), ["pipeline.lua"] = text }, name)
end

return setmetatable({ ODD_CLIP = ODD_CLIP }, { __call = make })
