local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local PIXEL_ART = { captain = true, fox = true, warrior = true }
local OWN_CANVASES = { alien = true, ninja = true }

local CHARACTERS = {
  "alien",
  "captain",
  "chibi-knight",
  "flat-boy",
  "fox",
  "iso-human",
  "ninja",
  "toon-robot",
  "warrior",
}

for _, character in ipairs(CHARACTERS) do
  describe(character, function()
    local folder, project = ("%s/art/frames/%s"):format(shell.corpus, character), Project()

    it("measures as expected.json says", function()
      local expected = json.decode(shell.read(folder .. "/expected.json")).animations
      local found = project:json("feet", folder, "--set", "align=mean")
      assert.equal(PIXEL_ART[character] or false, found.pixel_art)
      for _, name in ipairs(found.order) do
        assert.is_table(expected[name], name)
      end
      for name, wanted in pairs(expected) do
        local clip = assert(found.animations[name], name)
        assert.same(wanted.files, clip.files)
        assert.near(wanted.feet_y, clip.feet_y, 0.01)
        assert.near(wanted.height, clip.height, 0.01)
        for index, frame in ipairs(clip.frames) do
          local measured = { box = frame.box, feet_y = frame.feet_y, head_y = frame.head_y }
          assert.same(wanted.frames[index], measured)
        end
      end
    end)

    it("keeps the size that it was drawn at, and one anchor if it has one canvas", function()
      local found = project:json("feet", folder)
      for name, clip in pairs(found.animations) do
        assert.equal(1, clip.scale, name)
        if not OWN_CANVASES[character] then
          assert.same(found.animations[found.reference].anchor, clip.anchor)
        end
      end
    end)
  end)
end
