-- What the locomotion pipeline writes, before Khronos' own validator.
local Project = require "tests.support.project"
local fbx = require "tests.support.fbx"
local gltf = require "tests.support.gltf"
local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

local VALIDATE = [[
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
require("gltf-validator").validateBytes(bytes).then((report) => console.log(JSON.stringify(report)));
]]

local function errors_in(path)
  local report = shell.must(
    { "node", "--input-type=commonjs", "-e", VALIDATE, path },
    shell.root .. "/tests/engines"
  )
  local counts = {}
  for _, issue in ipairs(json.decode(report.stdout).issues.messages) do
    counts[issue.code] = issue.severity == 0 and (counts[issue.code] or 0) + 1 or nil
  end
  return counts
end

local function baked(files)
  local project = Project(files)
  project:build("--set", "report=false")
  return project
end

describe("a written .glb", function()
  it("is valid when made from BVH, and when that is merged onto a character", function()
    local clips = shell.tree "samples/strafe/clips"
    local bare = baked(clips)
    assert.same({}, errors_in(bare:path "out/game.glb"))
    local files = gltf.dressed(bare:read "out/game.glb", png.picture(1, 1):encode())
    files["more.bvh"] = clips["run_left.bvh"]
    assert.same({}, errors_in(baked(files):path "out/game.glb"))
  end)

  it("is valid when its character is an FBX file with a skin and a texture", function()
    local scene = fbx.character("wool.png", png.picture(1, 1):encode())
    local files = shell.tree "samples/strafe/clips"
    files["hero.fbx"] = scene:binary(7500)
    assert.same({}, errors_in(baked(files):path "out/game.glb"))
  end)

  local CHARACTERS = {
    "kaykit-knight/Knight.glb",
    "quaternius-witch/Witch.gltf",
    "quaternius-ual/anim-library.glb",
    "gdquest-mannequiny/mannequiny-0.3.0.glb",
    "khronos-samples/cesium_man.gltf",
    "pab-fbx/locomotions.fbx",
    "cmu-fbx/07_01_cmu.fbx",
  }
  for _, name in ipairs(shell.corpus and CHARACTERS or {}) do
    it("has no error that " .. name .. " had not", function()
      local path = shell.corpus .. "/motion/" .. name
      local before = name:find "%.gl" and errors_in(path) or {}
      local project = baked { [name] = shell.read(path) }
      for code, count in pairs(errors_in(project:path "out/game.glb")) do
        assert.is_true(count <= (before[code] or 0), code)
      end
    end)
  end
end)
