local Project = require "tests.support.project"
local ffi = require "ffi"
local json = require "dkjson"

-- In centimetres: hips, and a knee 40 below them that turns by 90 degrees about z in one second.
local ASCII = [[
; FBX 7.4.0 project file
FBXHeaderExtension:  {
  FBXHeaderVersion: 1003
  FBXVersion: 7400
}
GlobalSettings:  {
  Version: 1000
  Properties70:  {
    P: "UnitScaleFactor", "double", "Number", "",1
    P: "TimeMode", "enum", "", "",6
  }
}
Objects:  {
  Model: 1, "Model::hips", "LimbNode" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,90,0
    }
  }
  Model: 2, "Model::knee", "LimbNode" {
    Version: 232
    Properties70:  {
      P: "Lcl Translation", "Lcl Translation", "", "A",0,-40,0
    }
  }
  AnimationStack: 3, "AnimStack::kick", "" {
  }
  AnimationLayer: 4, "AnimLayer::base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::R", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 0,90
    }
  }
}
Connections:  {
  C: "OO",1,0
  C: "OO",2,1
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,2, "Lcl Rotation"
  C: "OP",6,5, "d|Z"
}
]]

local PIPELINE = [[
local rm = require "rigmill"
return function()
  local motion = rm.fbx.read(rm.glob("*.fbx")[1]):get()
  rm.write("read.json", rm.json.encode { bones = motion.bones, clip = motion.clips[1].name })
  rm.write("tracks", motion.clips[1].tracks)
end]]

local ROTATION, HEADER_WORDS = 1, 5

-- The times and the values of the first track that turns a bone. See plugins/lib/motion/motion.c.
local function turning_track(blob)
  local words, floats = ffi.cast("const uint32_t *", blob), ffi.cast("const float *", blob)
  local at = 0
  while at * 4 < #blob do
    local width, count = words[at + 3], words[at + 4]
    local times = floats + at + HEADER_WORDS
    if words[at + 1] == ROTATION then
      return { bone = words[at], count = count, times = times, values = times + count }
    end
    at = at + HEADER_WORDS + count + count * width
  end
end

describe("an ASCII FBX file", function()
  it("gives its bones in metres and its take in seconds, with any line ends", function()
    for _, text in ipairs { ASCII, (ASCII:gsub("\n", "\r\n")), "\239\187\191" .. ASCII } do
      local project = Project { ["a.fbx"] = text, ["pipeline.lua"] = PIPELINE }
      project:build()
      local read, blob = json.decode(project:read "out/read.json"), project:read "out/tracks"
      local top, hips, knee = unpack(read.bones)
      assert.same({ "kick", "hips", "knee", 2 }, { read.clip, hips.name, knee.name, knee.parent })
      assert.near(-0.4, knee.translation[2] * top.scale[2], 1e-6)

      local track = turning_track(blob)
      local last = track.count - 1
      assert.equal(2, track.bone)
      assert.near(1, track.times[last], 1e-6)
      assert.near(math.sin(math.rad(45)), track.values[last * 4 + 2], 1e-6)
    end
  end)

  it("is refused when it is cut", function()
    local finding = Project({ ["a.fbx"] = ASCII:sub(1, 700), ["pipeline.lua"] = PIPELINE }):fail()
    assert.equal("a.fbx", finding.file)
    assert.matches("cut short", finding.message)
  end)
end)
