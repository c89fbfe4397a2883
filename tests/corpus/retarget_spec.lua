-- Every humanoid of the motion corpus gets the clips of every other.
local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local HUMANOIDS = {
  "kaykit-knight/Knight.glb",
  "quaternius-witch/Witch.gltf",
  "quaternius-ual/anim-library.glb",
  "gdquest-mannequiny/mannequiny-0.3.0.glb",
  "khronos-samples/cesium_man.gltf",
  "cmu-bvh-motionbuilder/walk_01.bvh",
  "cmu-bvh-daz/walk.bvh",
  "cmu-bvh-3dsmax/131_01.bvh",
  "cmu-fbx/09_11_cmu.fbx",
  "pab-fbx/locomotions.fbx",
}

local function project_of(names)
  local files = {}
  for _, name in ipairs(names) do
    files[name] = shell.read(shell.corpus .. "/motion/" .. name)
  end
  return Project(files)
end

local function is_within(clip)
  return (clip.heading_deg or 0) <= 5 and clip.limb_deg <= 10 and clip.slide <= 0.02
end

describe("retargeting within the motion corpus", function()
  it("keeps 49 clips in 50 within every tolerance, over all pairs, and every heading", function()
    local project, total, missed = project_of(HUMANOIDS), 0, {}
    for _, character in ipairs(HUMANOIDS) do
      project:build("--set", "report=false", "--set", "character=" .. character)
      local files = json.decode(project:read "out/game.locomotion.json").retargeted
      assert.equal(#HUMANOIDS - 1, #files)
      for _, file in ipairs(files) do
        for _, clip in ipairs(file.clips) do
          total = total + 1
          assert((clip.heading_deg or 0) <= 5, clip.name .. " on " .. character)
          if not is_within(clip) then
            local LINE = "%s on %s: limbs %.1f, slide %.3f"
            table.insert(missed, LINE:format(clip.name, character, clip.limb_deg, clip.slide))
          end
        end
      end
    end
    print(("\n%d of %d clips\n%s"):format(total - #missed, total, table.concat(missed, "\n")))
    assert.is_true(#missed <= total / 50)
  end)

  it("refuses to put a person's clips on the fox", function()
    local project = project_of { "khronos-fox/Fox.glb", "cmu-bvh-daz/walk.bvh" }
    assert.matches("upright spine is missing", project:fail().message)
  end)
end)
