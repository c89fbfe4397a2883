-- rigmill as a new user gets it: from a package or a clone, away from this checkout.
local edits = require "tests.support.edits"
local manual = require "tests.support.manual"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

local GAME = [[
#include <rigpack.h>
#include <rigground.h>
#include <stdio.h>
int main(int count, char **arguments) {
    static char bytes[1 << 20];
    rig_bytes file = { bytes, fread(bytes, 1, sizeof bytes, fopen(arguments[count - 1], "rb")) };
    rig_pack *pack;
    if (rig_load(&pack, file, NULL) != RIG_OK) return 1;
    return printf("%s %d", rig_name(pack, RIG_CLIPS, 0), rig_to_pixel(3 * RIG_UNIT)) < 0;
}]]

local LOVE_GAME = stage.LOVE_PRELUDE
  .. [[
print(require("rigpack").load("out/hero.rigpack").names.clip[1])
os.exit(0)]]

local function add_frames(folder)
  math.randomseed(3)
  for index = 0, 2 do
    shell.write(("%s/walk_%d.png"):format(folder, index), edits.frame())
  end
end

local function try_as_a_new_user(prefix)
  local home = shell.folder()
  local function run(line)
    local SETTINGS = "export HOME=%s PATH=%s/bin:$PATH PKG_CONFIG_PATH=%s/lib/pkgconfig; "
    local settings = SETTINGS:format(shell.quote(home), shell.quote(prefix), shell.quote(prefix))
    return shell.must(settings .. "unset RIGMILL_CACHE XDG_CACHE_HOME; " .. line, home).stdout
  end
  add_frames(home .. "/hero/art")
  run "rigmill init sprites hero && rigmill build hero"
  assert.truthy(next(shell.tree(home .. "/.cache/rigmill")))
  run "rigmill init rig puppet && rigmill build puppet --strict"
  run "cd hero && rigmill init plugin plugins/glow && make -C plugins/glow"
  assert.equal("an image of 24x32\n", run "cd hero && rigmill run glow.tint art/walk_0.png")

  shell.write(home .. "/game.c", GAME)
  run "cc game.c -o shared $(pkg-config --cflags --libs rigpack)"
  run "cc -static game.c -o static $(pkg-config --static --cflags --libs rigpack)"
  local libraries = "LD_LIBRARY_PATH=" .. shell.quote(prefix .. "/lib")
  assert.equal("walk 3", run(libraries .. " ./shared hero/out/hero.rigpack"))
  assert.equal("walk 3", run "./static hero/out/hero.rigpack")

  shell.write(home .. "/hero/main.lua", LOVE_GAME)
  run(shell.line { "cp", "-r", prefix .. "/share/rigmill/runtime/love/rigpack", "hero" })
  assert.equal("walk\n", run(shell.line(stage.love "hero")))

  assert.same({}, manual.dead_links(prefix .. "/share/doc/rigmill"))
  run 'test -f "$(rigmill help --folder)/samples/walker/art/idle_left/0.png" && rigmill help pop'
  assert.matches("^%.TH RIGMILL.*%.SS \\&watch", shell.read(prefix .. "/share/man/man1/rigmill.1"))
end

describe("an installed rigmill", function()
  local deb, tarball, love_zip, npm_package

  setup(function()
    local printed = shell.must("make -s package CONFIG=release").stdout
    tarball, deb = printed:match "(%S+%.tar%.gz)\n(%S+%.deb)"
    love_zip, npm_package = printed:match "(%S+%.zip)\n(%S+%.tgz)"
  end)

  it("comes with the LÖVE module for three systems", function()
    local game = stage.project()
    shell.must { "unzip", "-q", love_zip, "-d", game.folder }
    game:write("main.lua", (LOVE_GAME:gsub("hero", "modes")))
    assert.equal("north\n", shell.must(stage.love ".", game.folder).stdout)
    local function machine_of(name)
      return game:read("rigpack/" .. name):match "^\127ELF..............(.)"
    end
    assert.same({ "\62", "\183" }, { machine_of "librigpack.so", machine_of "librigpack-arm64.so" })
    assert.matches("^MZ.*rig_player_update", game:read "rigpack/rigpack.dll")
  end)

  it("comes with the npm package", function()
    local game = shell.folder()
    shell.write(game .. "/package.json", "{}")
    shell.must({ "npm", "install", "--offline", shell.root .. "/" .. npm_package }, game)
    local SCRIPT = 'import("rigpack").then((module) => console.log(typeof module.load))'
    assert.equal("function\n", shell.must({ "node", "-e", SCRIPT }, game).stdout)
  end)

  it("works from the .deb, which names the libraries that it needs", function()
    local root = shell.folder()
    shell.must { "dpkg-deb", "--extract", deb, root }
    assert.matches("libuv1", shell.must({ "dpkg-deb", "--field", deb, "Depends" }).stdout)
    try_as_a_new_user(root .. "/usr")
  end)

  it("works from the tarball", function()
    local prefix = shell.folder()
    shell.must { "tar", "-xzf", tarball, "-C", prefix, "--strip-components=1" }
    try_as_a_new_user(prefix)
  end)

  it("works from a clone, after the clone has gone and the tree has moved", function()
    local base = shell.folder()
    shell.must { "git", "clone", "-q", "--depth=1", "file://" .. shell.root, base .. "/clone" }
    shell.must("HOME=/opt make -C clone install DESTDIR=$PWD/stage 'PREFIX=~/rigmill'", base)
    shell.must("mv stage/opt/rigmill moved && rm -rf clone stage", base)
    try_as_a_new_user(base .. "/moved")
  end)
end)

describe("Ninja, with the manual's example", function()
  it("runs rigmill when a frame is changed or added, and not otherwise", function()
    local game = shell.folder()
    shell.write(game .. "/build.ninja", shell.read("docs/installing.md"):match "```ninja\n(.-)```")
    add_frames(game .. "/art/hero")
    local function ninja_has_work()
      local LINE = "PATH=%s:$PATH RIGMILL_CACHE=$PWD/cache ninja"
      local text = shell.must(LINE:format(shell.quote(shell.rigmill:match "^(.*)/")), game).stdout
      shell.sleep(0.02) -- so that the next edit has a later time
      return not text:find "no work to do"
    end
    assert.same({ true, false }, { ninja_has_work(), ninja_has_work() })
    for _, name in ipairs { "walk_1.png", "walk_3.png" } do
      local before = shell.read(game .. "/assets/hero.rigpack")
      shell.write(game .. "/art/hero/" .. name, edits.frame())
      assert.same({ true, false }, { ninja_has_work(), ninja_has_work() })
      assert.not_equal(before, shell.read(game .. "/assets/hero.rigpack"))
    end
  end)
end)
