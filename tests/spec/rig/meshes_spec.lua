-- Meshes in the rig model, and on their way through a pack.
local bending = require "tests.support.bending"
local json = require "dkjson"

local function drawn(project, ...)
  local by_slot = {}
  for _, entry in ipairs(project:json("pose", "out/bending.rigpack", ...).draw) do
    by_slot[entry.slot] = entry
  end
  return by_slot
end

describe("a rig with meshes", function()
  it("is version 2, and poses each vertex in the source's order", function()
    local project = bending()
    project:build "--set=verify=false"
    assert.equal(2, project:json("inspect", "out/bending.rigpack").version)
    assert.same({ 0, -44, 0, -36, 10, -44 }, { unpack(drawn(project).arm.vertices, 1, 6) })

    local bent = drawn(project, "--clip", "bend", "--time", "1")
    assert.equal(-48, bent.arm.vertices[6])
    assert.near(20 + 20 / 2 - 4 * math.sin(math.pi / 3), bent.arm.vertices[19], 1e-4)
    assert.same({ { 0, 0, 1 }, true }, { bent.badge.dark, bent.panel.clipped })
    assert.same({}, { bent.window, bent.badge.clipped })
  end)

  it("is read back as it was written", function()
    local project = bending [[
      local pack = require "pipelines.pack"
      rm.write("written.json", complete(rig).meshes)
      rm.write("read.json", pack.read(pack.write(rig)):get().meshes)]]
    project:build "--set=verify=false"
    assert.same(
      json.decode(project:read "out/written.json"),
      json.decode(project:read "out/read.json")
    )
  end)

  for change, words in pairs {
    ["triangles[2] = 11"] = "a triangle names vertex 10, of 10",
    ["vertices[3].weights[1].weight = 0"] = "vertex 2 has weights that add up to nothing",
    ["vertices[3].weights[1].x = 0 / 0"] = "vertex 2 has a weight or a place that is not a number",
    ["morphs[1].offsets[1].weight = 99"] = 'morph "bicep" moves a vertex that the mesh lacks',
  } do
    it("is refused by the mesh's name: " .. words, function()
      local finding = bending("rig.meshes[1]." .. change):fail "--set=verify=false"
      assert.matches('mesh "arm": ' .. words, finding.message, 1, true)
    end)
  end

  it("is refused if a mesh would show its image's neighbour", function()
    local finding = bending("rig.meshes[1].vertices[1].u = -5"):fail "--set=verify=false"
    assert.matches('5 px past the edge of image "arm"', finding.message, 1, true)
  end)
end)
