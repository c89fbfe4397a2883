local vocabulary = require "pipelines.base.vocabulary"

describe("the vocabulary", function()
  it("takes names apart however they are spelt", function()
    assert.same({ "left", "up", "leg" }, vocabulary.words "mixamorig:LeftUpLeg")
    assert.same({ "hero", "run", "left" }, vocabulary.words "Hero_runleft2")
    assert.same({ "skeleton", "idle", "up" }, vocabulary.words "skeletonidleup")
    assert.same({ "бег", "défense" }, vocabulary.words "Бег_Défense")
    for _, word in ipairs { "knockback", "undead", "troll", "forest", "walker", "standard" } do
      assert.same({ word }, vocabulary.words(word))
    end
  end)

  it("gives one answer for a word and its -ing", function()
    for _, name in ipairs { "jog", "Jogging", "walkright", "Rig|Running 2", "strafing" } do
      for _, trait in ipairs { "action", "looping", "gait" } do
        assert(vocabulary.says(name, trait), name .. " " .. trait)
      end
    end
    assert.is_false(vocabulary.says("king", "action"))
  end)

  it("knows a common action with one slip, but takes no other word for one", function()
    for _, name in ipairs { "idel", "attck", "deadth" } do
      assert(vocabulary.says(name, "action"), name)
    end
    for _, name in ipairs { "limb", "hut", "attach", "depth", "couch" } do
      assert(not vocabulary.says(name, "action"), name)
    end
  end)

  it("knows what is done once", function()
    assert.is_true(vocabulary.plays_once "Attacking2")
    assert.is_false(vocabulary.plays_once "jump_loop")
    assert.is_false(vocabulary.plays_once "fall")
    assert.is_true(vocabulary.plays_once("fall", true))
  end)

  it("tells names that say nothing", function()
    assert.is_true(vocabulary.is_filler "sprite-sheet")
    assert.is_false(vocabulary.is_filler "sprite2")
    assert.is_false(vocabulary.is_filler "бег")
  end)

  it("reads headings for a body and for a screen", function()
    assert.equal(-45, vocabulary.heading "run_forward_left")
    assert.equal(0, vocabulary.heading "walk_front")
    assert.equal(180, vocabulary.heading("walk_front", true))
    assert.is_nil(vocabulary.heading("wing", true))
  end)
end)
