-- Assimp reads an FBX file's meshes, and no fuzzer of ours sees into it. So real files are cut short
-- and spoilt here: each must give a result or one clear error, within the caps on time and memory.
local Project = require "tests.support.project"
local fbx = require "tests.support.fbx"
local shell = require "tests.support.shell"

local TRIALS = 60

local PIPELINE = [[
local rm = require "rigmill"
local try = rm.step("try", function(file)
  local is_read, bones = pcall(rm.fbx.read, file)
  local has_meshes, meshes = pcall(rm.fbx.meshes, file)
  return is_read and (has_meshes and "read" or tostring(meshes)) or tostring(bones)
end)
return function()
  for _, file in ipairs(rm.glob "*.fbx") do rm.write(file.stem, try(file)) end
end]]

local function cut_short(bytes)
  return bytes:sub(1, math.random(#bytes - 1))
end

-- In a text file, a digit keeps the syntax and so reaches further.
local function spoilt(bytes)
  for _ = 1, math.random(4) do
    local at = math.random(#bytes)
    local is_digit = bytes:find("^%d", at)
    local byte = is_digit and math.random(0, 9) or string.char(math.random(0, 255))
    bytes = bytes:sub(1, at - 1) .. byte .. bytes:sub(at + 1)
  end
  return bytes
end

local character = fbx.character "skin.png"
local FILES =
  { ["a made-up binary character"] = character:binary(7400), ["its text"] = character:text(7400) }
for path in shell.must({ "find", shell.corpus, "-iname", "*.fbx" }).stdout:gmatch "[^\n]+" do
  FILES[path:match "[^/]*$"] = shell.read(path)
end

describe("an FBX file that is cut short or spoilt gives a result or names a mend:", function()
  for name, bytes in pairs(FILES) do
    it(name, function()
      math.randomseed(#bytes)
      local project, refused = Project { ["pipeline.lua"] = PIPELINE }, 0
      for trial = 1, #bytes < 1e5 and 10 * TRIALS or TRIALS do
        project:write(trial .. ".fbx", (trial % 4 == 0 and cut_short or spoilt)(bytes))
      end
      for trial, outcome in pairs(project:build() and project:outputs()) do
        if trial ~= ".rigmill" and outcome ~= "read" then
          assert.matches("; %a", outcome)
          refused = refused + 1
        end
      end
      assert.is_true(refused > 0)
    end)
  end
end)
