-- The README's first screen, the tutorials and the recipes, followed word for word.
local Reader = require "tests.support.reader"
local manual = require "tests.support.manual"
local play = require "tests.engines.bindings.keys"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

local PROGRAMS = shell.root .. "/build/release"

-- The box around the pixels that `is_wanted` picks, from the row `top` down.
local function box_of(bytes, is_wanted, top)
  local picture, box = png.decode(bytes), { left = math.huge, right = 0, bottom = 0, count = 0 }
  for y = top or 0, picture.height - 1 do
    for x = 0, picture.width - 1 do
      if is_wanted(picture:get(x, y)) then
        box.left, box.right, box.bottom = math.min(box.left, x), math.max(box.right, x), y
        box.count = box.count + 1
      end
    end
  end
  return box
end

local function is_ink(red, green, blue)
  return red + green + blue < 200
end

local function check_walking(game)
  local GROUND, STEP = 330, 216 / 3
  local result = play(game, { "none", "right", "none", "left", "none" })
  local boxes = {}
  for index, shot in ipairs(result.shots) do
    boxes[index] = box_of(shot, is_ink)
    assert.near(GROUND, boxes[index].bottom, 2)
  end
  assert.near(boxes[1].left + STEP, boxes[3].left, 2)
  assert.near(400 - boxes[1].left, boxes[5].right - 400, 3) -- back at the start, and turned
  local function stance(shot)
    local feet = box_of(result.shots[shot], is_ink, GROUND - 10)
    return feet.right - feet.left
  end
  assert.is_true(math.min(stance(2), stance(4)) > stance(1) + 10, "the feet do not part")
  return result
end

-- A checkout with samples of its own to build in, which shares everything else with this one.
local function checkout()
  local folder = shell.folder()
  local LINE = "mkdir build && ln -s %s/build/release build && ln -s %s/.ci . && "
    .. "for part in %s/*; do [ -e ${part##*/} ] || ln -s $part .; done"
  local root = shell.quote(shell.root)
  shell.must("git ls-files samples | xargs cp --parents -t " .. shell.quote(folder))
  shell.must(LINE:format(root, root, root), folder)
  return folder
end

describe("the README's first screen", function()
  it("builds the samples with one command, and gives CI's own command for the tests", function()
    local screen = shell.read("README.md"):match "^(.-)\n## "
    local run, test = screen:match "```sh\n([^#\n]-) +#[^\n]*\n([^#\n]-) +#[^\n]*\n```"
    assert.equal(2, select(2, screen:gsub("```", "")))
    assert.matches("\n" .. test .. "\n", shell.read ".ci/run", 1, true)

    local folder = checkout()
    local reader = Reader(folder)
    reader:type("export RIGMILL_CACHE=" .. shell.quote(stage.cache))
    reader:type(run)
    assert.truthy(shell.read(folder .. "/" .. screen:match "`(samples/[^`]+%.html)`"))

    local shared = shell.folder()
    shell.must({ "packaging/share", shared }, folder)
    local committed = shell.must("git ls-files samples | grep -v /.gitignore | sort").stdout
    assert.equal(committed, shell.must("find samples -type f | sort", shared).stdout)
  end)
end)

describe("a newcomer", function()
  it("gets from a clone to a walking character by the tutorial", function()
    local reader, seen = Reader(shell.root), {}
    function reader.on_serving(address)
      seen.page = require("socket.http").request(address .. "report/index.html")
    end
    function reader.on_playing(game)
      seen.game = game
      return check_walking(game)
    end
    reader:follow(shell.read "docs/tutorial.md")
    assert.matches("Uncorrected", seen.page)
    assert.truthy(seen.game)
    local made = shell.tree(reader.home .. "/tutorial")
    assert.truthy(made["my-godot-game/characters/godot4/hero.tscn"])
    assert.truthy(made["my-web-game/assets/phaser/hero.json"])
    assert.truthy(made["scout/out/report/index.html"])

    assert.equal(reader.home .. "/.local/share/rigmill\n", reader:run("echo $KIT").text)
    assert.same({}, manual.dead_links(reader.home .. "/.local/share/doc/rigmill"))
    reader:follow(shell.read "docs/findings.md")
  end)

  it("writes and tests a step by the second tutorial", function()
    local reader = Reader(shell.root, PROGRAMS)
    reader:follow(shell.read "docs/writing-steps.md")
    local picture = shell.read(reader.home .. "/statue/hop.png")
    local coloured = box_of(picture, function(red, green, _, alpha)
      return alpha > 0 and red ~= green
    end)
    assert.equal(0, coloured.count)
  end)

  it("follows the recipes", function()
    local reader = Reader(shell.root, PROGRAMS)
    reader:follow(shell.read "docs/recipes.md")
    local made = shell.tree(reader.home .. "/slime")
    local orange = box_of(made["fire.png"], function(red, green, _, alpha)
      return alpha == 255 and red > green + 80
    end)
    assert.is_true(orange.count > 8 * 4000)
    local white = box_of(made["outlined.png"], function(red, green, blue)
      return red + green + blue == 3 * 255
    end)
    assert.equal(png.decode(made["outlined.png"]).height - 1, white.bottom)
  end)

  it("is told when a page is wrong", function()
    for block, complaint in pairs {
      ["```console\n$ echo 2 of 3\n1 of 3\n```"] = "but the page shows",
      ["```console\n$ echo ok: 5 ran, 1 cached\nok: 0 ran, 6 cached\n```"] = "but the page shows",
      ["```sh\nfalse\n```"] = "status 1",
      ["```c\nint x;\n```"] = "no test runs this",
    } do
      assert.error_matches(function()
        Reader(shell.root):follow(block)
      end, complaint)
    end
  end)
end)
