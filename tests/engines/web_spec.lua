local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

local TOOLS = shell.root .. "/tests/engines/node_modules"

describe("the npm package", function()
  local project

  local function node(code)
    project:write("test.mjs", code)
    return shell.must("node test.mjs", project.folder).stdout
  end

  setup(function()
    project = stage.project()
    project:write("package.json", '{ "type": "module" }')
    shell.must({ "npm", "pack", shell.root .. "/build/web" }, project.folder)
    shell.must("npm install --offline --no-audit ./rigpack-*.tgz", project.folder)
    shell.must { "ln", "-s", TOOLS .. "/pixi.js", project:path "node_modules" }
  end)

  it("is at most 40 KB gzipped, and has the program's version", function()
    local gzipped =
      shell.must("cd node_modules/rigpack && cat *.js rigpack.wasm | gzip", project.folder).stdout
    assert(#gzipped <= 40000, #gzipped .. " bytes")
    local version = json.decode(project:read "node_modules/rigpack/package.json").version
    assert.matches(version, project:run("--version").stdout, nil, true)
  end)

  it("poses as C does", function()
    local printed = node(shell.read(stage.here .. "/script.mjs"))
    stage.check_numbers(assert, stage.reference(project), stage.numbers(printed))
  end)

  it("has types that pass good code and catch a mistake", function()
    project:write(
      "game.ts",
      [[
      import { load, type Quad } from "rigpack";
      const pack = await load("hero.rigpack");
      export const quads: Quad[] = pack.character({ clip: "walk" }).quads();
      export const landed: boolean = pack.figure({ facing: "left" }).update(1);
      pack.character({ layers: [{ mode: "add" }] });
    ]]
    )
    local tsc = TOOLS .. "/.bin/tsc --noEmit --strict --target es2022 --module nodenext game.ts"
    assert.matches(
      [[^game.ts%(5,[^%c]*'"add"' is not assignable%C*%c$]],
      shell.run(tsc, project.folder).text
    )
  end)

  it("raises an error for a renderer that takes a mesh for a quad", function()
    local printed = node [[
      import { load } from "rigpack";
      const pack = await load("out/bent.rigpack");
      for (const who of [pack.character({ clip: "bend", time: 1 }), pack.figure({ facing: "right" })]) {
        const [arm, panel, badge] = who.quads();
        const read = (quad, field) => {
          try { return quad[field] && "quad"; } catch (error) { return error.message.match(/draw its `mesh`/)[0]; }
        };
        console.log(arm.mesh.indices.length, read(arm, "corners"), read(panel, "matrix"), read(badge, "uv"));
      }
    ]]
    local REFUSED = " draw its `mesh`"
    assert.equal(("24%s\n24%s quad\n"):format(REFUSED:rep(3), REFUSED:rep(2)), printed)
  end)

  it("carries on when a newer pack renames or removes what is in use", function()
    local printed = node [[
      import { load } from "rigpack";
      const pack = await load("out/modes.rigpack");
      const hero = pack.character({ clip: "east", skin: "hat", layers: [{ clip: "east" }] });
      const figure = pack.figure({ clip: "east" });
      for (const newer of ["renamed", "walker"]) {
        hero.update(0.25);
        figure.pack = hero.pack = await load(`out/${newer}.rigpack`);
        figure.update(0.25);
        hero.play("east", 0.5);
        hero.update(0.25);
        console.log(hero.clip, hero.time, hero.bone("screen") !== undefined, figure.quads().length);
      }
    ]]
    assert.equal("sunrise 0.5 true 4\nundefined 0 false 1\n", printed)
  end)

  it("starts in its first state at any time, and leaves the game's own state alone", function()
    local printed = node [[
      import { load } from "rigpack";
      const late = (await load("out/duelist.rigpack")).character({ time: 0.25 });
      const own = (await load("out/modes.rigpack")).character({ state: "asleep" });
      own.update(0.25);
      console.log(late.state === late.pack.names.state[0], late.clip !== undefined, late.time, own.state);
    ]]
    assert.equal("true true 0.25 asleep\n", printed)
  end)

  it("gives events, and words mistakes", function()
    local printed = node [[
      import { createWorld, load } from "rigpack";
      const world = await createWorld();
      const pack = await load("out/walker.rigpack");
      const walker = pack.character({ clip: "walk_left" });
      const figure = (await load("out/villagers.rigpack")).figure();
      for (const mistake of [
        () => pack.character({ clip: "wlak" }),
        () => walker.play("rnu", 1),
        () => figure.play("ndo"),
        () => world.move({ x: 0, y: 0, width: 1, height: 1 }, 1e9, 0),
        () => world.refresh({}),
        () => walker.travel(1, 0, 1),
      ]) {
        try { mistake(); } catch (error) { console.log(error.message); }
      }
      for (const { name, time } of walker.update(0.9)) console.log(name, "at", time.toFixed(1));
    ]]
    assert.matches('walker has no clip "wlak"; it has [^\n]*walk_left', printed)
    assert.matches('no clip "rnu".*no clip "ndo"', printed)
    assert.matches("the world ends 262144 pixels from 0\n[^\n]*make a new world", printed)
    assert.matches("has no ring at all\nstep at 0.0\nstep at 0.4\nstep at 0.0\n$", printed)
  end)

  it(
    "refuses every cut and changed byte or poses it, and stops at a chunk's stated size",
    function()
      local printed = node [[
      import { load } from "rigpack";
      import { deflateSync } from "node:zlib";
      const good = (await import("node:fs")).readFileSync("out/modes.rigpack");
      const outcome = (bytes) => load(bytes).then((pack) => pack.character().quads().length, (error) => error.message);
      const outcomes = new Set();
      for (let at = 0; at < good.length; at += at < 400 ? 1 : 211) {
        outcomes.add(await outcome(good.subarray(0, at)));
        outcomes.add(await outcome(good.map((byte, index) => (index === at ? byte ^ 0x41 : byte))));
      }
      console.log([...outcomes].filter((said) => said !== 4 && !/pack|runtime/.test(said)).length, outcomes.size > 4);

      const bomb = deflateSync(Buffer.alloc(1 << 26));
      const header = Buffer.from(good.subarray(0, 32));
      header.writeUInt32LE(1, 16);
      header.writeUInt32LE(bomb.length, 20);
      console.log(await outcome(Buffer.concat([header, bomb, good.subarray(32 + good.readUInt32LE(20))])));
    ]]
      assert.equal("0 true\nthe pack is damaged; copy or build it again\n", printed)
    end
  )

  describe("in Chromium", function()
    local printed

    setup(function()
      local pages = shell.read("docs/web.md"):gmatch "```html\n(.-)```"
      project:write("canvas.html", pages())
      project:write("pixi.html", pages())
      project:write("shots.json", json.encode { shots = stage.SHOTS, side = stage.SIDE })
      printed = shell.must({ "node", stage.here .. "/draw.mjs" }, project.folder).stdout
    end)

    for _, renderer in ipairs { "canvas", "pixi" } do
      it(renderer .. " draws what `rigmill render` does, with feet on one line", function()
        stage.check_shots(assert, project, renderer)
      end)

      it("plays the manual's page for " .. renderer, function()
        assert.matches(renderer .. " moves", printed)
        local page = png.decode(project:read(renderer .. "-page.png"))
        local reds = png.picture(page.width, page.height, function(x, y)
          local red, _, blue = page:get(x, y)
          return red > blue + 50 and red or nil, 0, 0
        end)
        local box = assert(reds:box(), "the page shows no fox")
        assert.near(150, box[4] - box[2], 15) -- his height at the game's scale
      end)
    end

    it("names an address that is not there", function()
      assert.matches("gone.rigpack: the server answered 404", printed)
    end)
  end)
end)
