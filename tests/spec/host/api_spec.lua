-- The Lua API, as a step or a plan sees it.
local Project = require "tests.support.project"
local json = require "dkjson"
local png = require "tests.support.png"
local shell = require "tests.support.shell"

-- Runs the body of a step, and gives its result by way of JSON.
local function result_of(body, files)
  local project = Project(files)
  project:write(
    "pipeline.lua",
    ([[
    local rm = require "rigmill"
    local work = rm.step("work", function() %s end)
    return function() rm.write("result.json", { work() }) end]]):format(body)
  )
  project:build()
  return json.decode(project:read "out/result.json")[1], project
end

describe("a folded field", function()
  it("reads as before: by name, by pairs, in steps, in plugins and as JSON", function()
    local project = Project {
      ["pipeline.lua"] = [[
      local rm = require "rigmill"
      local function made() return { name = "a", keys = { { time = 0, value = 1 }, { time = 1, value = 2 } } } end
      local make = rm.step("make", function() return rm.fold(made(), "keys", "name", "absent") end)
      local last = rm.step("last", function(track) return track.keys[2].value end)
      return function()
        local function folded() return rm.get { make() }[1] end
        local untouched, changed, cleared, names = folded(), folded(), folded(), {}
        changed.keys[2].value, cleared.keys = 5, nil
        for name in pairs(folded()) do names[#names + 1] = name end
        rm.write("out.json", {
          count = rm.count(untouched, "keys"), stays = rawget(rm.get(untouched), "keys") == nil,
          whole = folded(), names = names, first = next(folded()), cleared = cleared,
          values = { last(untouched), last(changed) }, same = rm.hash(folded()) == rm.hash(made()),
          fitted = #rm.now(rm.solve.fit, { rm.fold({ time = 0, value = 1, more = {} }, "more") }, 1),
        })
      end]],
    }
    project:build()
    assert.same({
      count = 2,
      stays = true,
      whole = { name = "a", keys = { { time = 0, value = 1 }, { time = 1, value = 2 } } },
      names = { "keys", "name" },
      first = "keys",
      cleared = { name = "a" },
      values = { 2, 5 },
      same = true,
      fitted = 1,
    }, json.decode(project:read "out/out.json"))
  end)

  it("is not made of what holds a file, which the cache must see", function()
    local project = Project {
      text = "one",
      ["pipeline.lua"] = [[
      local rm = require "rigmill"
      local path = rm.step("path", function(given) return given.files[1].stem end)
      return function() rm.write("stem", path(rm.fold({ files = { rm.file "text" } }, "files"))) end]],
    }
    project:build()
    project:write("text", "two")
    assert.matches("1 ran", project:run("build").text)
  end)
end)

describe("Lua", function()
  it("writes numbers in JSON with the fewest digits that read back", function()
    local text = "[0,-3,1200,0.5,-0.0001,1e-05,10.0625,0.12345,2147483647,2147483648.5]"
    assert.equal(text, (result_of(("return rm.json.encode { %s }"):format(text:sub(2, -2)))))
  end)

  it("walks tables in a fixed order, with pairs and with next", function()
    local result = result_of [[
      local t, by_pairs, by_next = { 10, 20, b = 1, a = 1, [2.5] = 1, [true] = 1, B = 1 }, {}, {}
      for key in pairs(t) do by_pairs[#by_pairs + 1] = tostring(key) end
      for key in next, t do by_next[#by_next + 1] = tostring(key); t[key] = nil end
      return { table.concat(by_pairs, " "), table.concat(by_next, " ") }]]
    assert.same({ "1 2 2.5 B a b true", "1 2 2.5 B a b true" }, result)
  end)

  it("allows seeded random numbers", function()
    local body = "math.randomseed(7) return { math.random(1000), math.random() }"
    assert.same((result_of(body)), (result_of(body)))
  end)

  it("knows the parts of a file's path", function()
    local result = result_of [[local f = rm.file "art/é x/Walk.01.PNG"
      return { f.name, f.stem, f.extension, f.folder, rm.type(f), "at " .. f }]]
    local expected =
      { "Walk.01.PNG", "Walk.01", "png", "art/é x", "file", "at art/é x/Walk.01.PNG" }
    assert.same(expected, result)
  end)

  it("reads and writes JSON, and Lua, with a byte order mark and CRLF", function()
    local files = { ["a.json"] = '\239\187\191{"z": [1, null],\r\n"a": {"é": 0.1}}\r\n' }
    files["a.lua"] = "\239\187\191return { n = ... }\r\n"
    local result = result_of(
      [[local data = rm.json.decode(rm.file "a.json", { ordered = true })
      return { data[1], rm.json.encode(rm.json.decode(rm.file "a.json")), rm.json.encode(rm.json.object {}), rm.load("a.lua", 5).n }]],
      files
    )
    assert.same({ "z", '{"a":{"é":0.1},"z":[1,false]}', "{}", 5 }, result)
  end)

  it("runs a program, whose inputs and own bytes are tracked #posix", function()
    local body =
      [[local run = rm.exec { "sh", "tool.sh", rm.file "in", "{out}/copy", inputs = { "tool.sh" }, outputs = { "copy" }, stdin = "s" }
      return run.stdout .. run.files.copy:bytes()]]
    local result, project = result_of(body, { ["tool.sh"] = 'cat; cp "$1" "$2"', ["in"] = "1" })
    assert.equal("s1", result)
    assert.equal(0, project:build().ran)
    project:write("in", "2")
    project:write("tool.sh", 'printf t; cp "$1" "$2"')
    project:build()
    assert.matches('"t2"', project:read "out/result.json")
  end)

  it("tracks a script that is named by a plain string #posix", function()
    local result, project =
      result_of('return rm.exec({ "sh", "tool.sh" }).stdout', { ["tool.sh"] = "printf 1" })
    assert.equal("1", result)
    project:write("tool.sh", "printf 2")
    project:build()
    assert.matches('"2"', project:read "out/result.json")
  end)

  it("tracks all that is in a folder which a program is given #posix", function()
    for _, command in ipairs {
      '"sh", "-c", "grep -r . $0 | sort; ls $0", "data"',
      '"sh", "-c", "grep -r . ${0#*=} | sort; ls data", "--from=data/"',
      '"sh", "-c", "grep -r . data | sort; ls data", inputs = { "data" }',
      '"sh", "-c", "grep -r . data | sort; ls data", "."',
    } do
      local body = ("return rm.exec({ %s }).stdout"):format(command)
      local _, project = result_of(body, { ["data/a"] = "one" })
      assert.equal(0, project:build().ran, command)
      for path, text in pairs { a = "edited", [".hidden"] = "unseen", ["deep/b.tmp"] = "below" } do
        project:write("data/" .. path, text)
        project:build()
        assert.matches(text, project:read "out/result.json")
      end
      shell.make_folder(project:path "data/empty")
      project:build()
      assert.matches("empty", project:read "out/result.json")
    end
  end)

  it("notices a folder that arrives, and takes a slash for a separator #posix", function()
    local body = 'return rm.exec({ "sh", "-c", "ls $0; echo $1", "data", "/" }).stdout'
    local result, project = result_of(body)
    assert.equal("/\n", result)
    project:write("data/new", "")
    project:build()
    assert.matches("new", project:read "out/result.json")
  end)

  it("gives a program only the variables that it tracks #posix", function()
    local project = Project {
      ["pipeline.lua"] = [[local rm = require "rigmill"
      local work = rm.step("work", function()
        os.getenv "READ"
        local script = "echo $NAMED/$READ/$SET/$OTHER/$HOME/$TZ"
        return rm.exec({ "sh", "-c", script, env = { "NAMED", SET = 5 } }).stdout
      end)
      return function() rm.write("seen", work()) end]],
    }
    local function build_with(...)
      local command = { "env", "HOME=h", "TZ=Asia/Tokyo", ... }
      table.move(project:command("build", "--json"), 2, 5, #command + 1, command)
      local summary = json.decode(shell.must(command, project.folder).stdout)
      return project:read "out/seen", summary.ran
    end
    assert.same({ "a/b/5//h/UTC\n", 1 }, { build_with("NAMED=a", "READ=b", "OTHER=c") })
    assert.same({ "a/b/5//h/UTC\n", 0 }, { build_with("NAMED=a", "READ=b", "OTHER=d") })
    assert.equal("x/b/5//h/UTC\n", (build_with("NAMED=x", "READ=b")))
    assert.equal("x//5//h/UTC\n", (build_with "NAMED=x"))
    assert.equal("x//5//i/UTC\n", (build_with("NAMED=x", "HOME=i")))
  end)

  it("does not cache what a program made of a file that changed under it #posix", function()
    local SCRIPT = "if [ -e save ]; then mv save in; fi; cat in"
    local body = ('return rm.exec({ "sh", "-c", %q, inputs = { "in" } }).stdout'):format(SCRIPT)
    local result, project = result_of(body, { ["in"] = "old", save = "new" })
    assert.equal("new", result)
    project:write("in", "old")
    project:build()
    assert.matches('"old"', project:read "out/result.json")
  end)

  it("gives a step the library function or module that its plan chose", function()
    local project = Project {
      ["pipeline.lua"] = [[local rm = require "rigmill"
      local round, library = math.floor, string
      local work = rm.step("work", function() return round(1.5) .. type(library.concat) end)
      return function(options)
        if options.up then round, library = math.ceil, table end
        rm.write("result", work())
      end]],
    }
    project:build()
    assert.equal("1nil", project:read "out/result")
    project:build("--set", "up=true")
    assert.equal("2function", project:read "out/result")
  end)

  it("gives a step what its captured table's metatable captures", function()
    local project = Project {
      ["pipeline.lua"] = [[local rm = require "rigmill"
      local fallback = 1
      local sizes = setmetatable({}, { __index = function() return fallback end })
      local work = rm.step("work", function() return sizes.any end)
      return function(options) fallback = options.size rm.write("result", work()) end]],
    }
    project:build("--set", "size=5")
    assert.equal("5", project:read "out/result")
  end)

  it("refuses to take a future for its result", function()
    local PLAN =
      'local rm = require "rigmill"\nreturn function() local it = rm.image.new(1, 1) %s end'
    for _, use in ipairs { "print(#it)", "ipairs(it)", "pairs(it)", "it.x = 1", "it:get(0, 0)" } do
      local finding = Project({ ["pipeline.lua"] = PLAN:format(use) }):fail()
      assert.matches("future.*:get%(%)", finding.message)
      assert.equal(2, finding.line)
    end
  end)

  it("refuses a blob or a finding of the wrong shape", function()
    for use, mend in pairs {
      ["rm.blob(12)"] = "takes a string",
      ['rm.finding { message = "m", line = "3" }'] = "line must be a number",
    } do
      local plan = ('local rm = require "rigmill" return function() %s end'):format(use)
      assert.matches(mend, Project({ ["pipeline.lua"] = plan }):fail().message)
    end
  end)

  it("prints images and blobs by their size, never their address", function()
    assert.same(
      { "an image of 2x3", "2 bytes" },
      (result_of 'return { tostring(rm.image.new(2, 3)), tostring(rm.blob "ab") }')
    )
  end)

  it("passes futures inside tables, nil arguments, and steps as arguments", function()
    local project = Project {
      ["steps/double.lua"] = 'return require("rigmill").step("double", function(n) return 2 * n end)',
      ["pipeline.lua"] = [[
        local rm, double = require "rigmill", require "steps.double"
        local apply = rm.step("apply", function(none, job) return { none == nil, job.step(job.list[1].n) } end)
        return function()
          local chain = 1
          for _ = 1, 10 do chain = double(chain) end
          rm.write("r", apply(nil, { step = double, list = { { n = chain } } }):get()[2])
        end]],
    }
    project:build()
    assert.equal("2048", project:read "out/r")
  end)

  it("warns of a --set that looks like an option which a plain plan asked for", function()
    local project =
      Project { ["pipeline.lua"] = "return function(options) local _ = options.threshold end" }
    assert.matches(
      'did you mean "threshold"',
      project:build("--set", "treshold=3").findings[1].message
    )
    assert.same({}, project:build("--set", "threshold=3", "--set", "report=false").findings)
  end)
end)

describe("an image", function()
  it("is read and written by pixel, and a copy is its own", function()
    local result = result_of [[
      local image = rm.image.new(3, 2)
      image:set(2, 1, 10, 20.4, 255.2)
      local copy = image:copy()
      copy:set(2, 1, 1, 2, 3, 4)
      return { { image:get(2, 1) }, { copy:get(2, 1) }, { image:get(3, 0) }, image.width, #image:bytes() }]]
    assert.same({ { 10, 20, 255, 255 }, { 1, 2, 3, 4 }, { 0, 0, 0, 0 }, 3, 24 }, result)
  end)

  it("is cropped, flipped, scaled and pasted, onto itself too", function()
    local result = result_of [[
      local image = rm.image.new(4, 2)
      image:set(0, 0, 200, 0, 0)
      local glass = rm.image.new(1, 1)
      glass:set(0, 0, 0, 0, 200, 51)
      local moved = image:copy()
      moved:paste(moved, 1, 0, "replace")
      return { { image:flip():crop(3, 0, 1, 1):get(0, 0) }, { image:scale(0.5):get(0, 0) },
        { image:paste(glass):get(0, 0) }, { moved:get(1, 0) }, { moved:get(2, 0) } }]]
    local red = { 200, 0, 0, 255 }
    assert.same({ red, { 200, 0, 0, 64 }, { 160, 0, 40, 255 }, red, { 0, 0, 0, 0 } }, result)
  end)

  it("gives its bytes in place, and what was taken before a write stays as it was", function()
    local result = result_of [[
      local image = rm.image.new(2, 1)
      local pixels = image:pixels()
      local before, hash = image:copy(), rm.hash(image)
      pixels[7] = 9
      return { select(4, image:get(1, 0)), select(4, before:get(1, 0)), hash ~= rm.hash(image) }]]
    assert.same({ 9, 0, true }, result)
  end)
end)

describe("`rigmill run`", function()
  local function step_project()
    local project = Project { ["art/a.png"] = png.picture(4, 2):fill(0, 0, 1, 1, 9, 9, 9):encode() }
    assert.equal(0, project:run("init", "step").status)
    return project
  end

  it(
    "runs a Lua step with its options, from outside the project too, and caches nothing",
    function()
      local project = step_project()
      project.cache = shell.folder()
      shell.must(
        project:command("run", "silhouette", "game/art/a.png", "--set", "level=7", "-o", "b.png"),
        project:path ".."
      )
      assert.same({ 7, 7, 7, 255 }, { png.decode(project:read "../b.png"):get(0, 0) })
      assert.same({}, shell.tree(project.cache))
    end
  )

  it("dumps an image to look at", function()
    local result = step_project():run("run", "image.scale", "art/a.png", "2")
    assert.equal("an image of 8x4\n", result.stdout)
    assert.equal(8, png.decode(shell.read(result.stderr:match "dumped (.-)\n")).width)
  end)

  it("names the step that was meant", function()
    assert.matches(
      'did you mean "silhouette"',
      step_project():run("run", "silhuette", "art/a.png").stderr
    )
  end)
end)
