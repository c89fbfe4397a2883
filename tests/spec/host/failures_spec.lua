-- Whatever goes wrong gives one clear error, and the last good outputs stay.
local Project = require "tests.support.project"
local shell = require "tests.support.shell"

-- The step's body is line 3, and the plan's line 7.
local function pipeline(step, plan)
  return ([[
local rm = require "rigmill"
local work = rm.step("work", function(file)
  %s
end)
return function(options)
  for _, file in ipairs(rm.glob "art/*") do rm.write(file.name, work(file)) end
  %s
end]]):format(step or "return rm.read(file)", plan or "")
end

describe("a failure", function()
  local project, good

  setup(function()
    project = Project { ["pipeline.lua"] = pipeline(), ["art/a"] = "1", ["art/b"] = "2" }
    project:build()
    good = project:outputs()
  end)

  local function failure_of(source, ...)
    project:write("pipeline.lua", source)
    local finding = project:fail(...)
    assert.same(good, project:outputs())
    return ("%s:%s: %s"):format(finding.file, finding.line or "", finding.message)
  end

  it("in a step names the line, the step and the input, once for all inputs", function()
    local text = failure_of(pipeline "return file.missing.field")
    assert.matches("^pipeline.lua:3: attempt to index", text)
    assert.matches('(in step "work", on art/a, likewise art/b)', text, 1, true)
  end)

  it("over a file that is not source text says how to save it", function()
    assert.matches("pipeline.lua:: it is compiled Lua; give", failure_of(string.dump(pipeline)))
    assert.matches("pipeline.lua:: it is saved as UTF%-16; save", failure_of "\255\254r\0")
  end)

  it("over bad input names the file first", function()
    local text = failure_of(pipeline 'if file.name == "b" then rm.fail "it is odd" end return 1')
    assert.equal('art/b:: it is odd (in step "work", called at pipeline.lua:3)', text)
  end)

  local in_steps = {
    ["io.open('x')"] = "io.open is refused.*rm.read",
    ["os.time()"] = "os.time is refused.*%-%-set",
    ["os.execute('true')"] = "rm.exec",
    ["math.random()"] = "math.randomseed",
    ["return pritn"] = 'did you mean "print"',
    ["total = 1"] = 'global "total"',
    ["rm.glb '*'"] = 'did you mean "glob"',
    ["rm.jsonn.decode '1'"] = 'did you mean "json"',
    ["rm.pack.posse(file)"] = 'did you mean "pose"',
    ["rm.pack.pose(file, { clpi = 'a' })"] = 'did you mean "clip"',
    ["rm.pack.pose(file, { time = 'a' })"] = '"time" must be of type number',
    ["require 'nowhere'"] = 'no module "nowhere"',
    ["rm.write('x', 'y')"] = "rm.write belongs in",
    ["rm.step('late', print)"] = "legal only while a file loads",
    ["for _ in pairs { [{}] = 1, [{}] = 2 } do end"] = "no fixed order",
    ["rm.image.new(1, 1):set(0, 0, 1, 256, 1)"] = "green is 256, but a level runs from 0 to 255",
    ["rm.image.new(1, 1):set(0, 0, -1, 1, 1)"] = "red is %-1",
    ["rm.image.new(1, 1):set(0, 0, 1, 1, 1, 0 / 0)"] = "alpha is nan",
    ["rm.image.new(1, 1):paste(rm.image.new(1, 1), 0 / 0, 0)"] = "no place to paste at",
    ["rm.exec { 'true', env = { 'A=1' } }"] = "env lists names and sets values",
    ["rm.exec { 'no-such-program' }"] = "not found",
  }
  for code, pattern in pairs(in_steps) do
    it("explains " .. code, function()
      assert.matches(
        "^pipeline.lua:3: .*" .. pattern,
        failure_of(pipeline(code .. (code:find "return" and "" or " return 1")))
      )
    end)
  end

  local in_plans = {
    ["local x = = 1"] = "unexpected symbol",
    ["print(work(1).width)"] = "call :get%(%)",
    ["work(print)"] = "wrap it in rm.step",
    ["local t = {} t.t = t work(t)"] = "holds itself",
    ["rm.write('../x', '')"] = "leaves the output folder",
    ["rm.write('/x', '')"] = "leaves the output folder",
    ["rm.write('.rigmill', '')"] = "rigmill's own",
    ["rm.write('a', 'other')"] = "written twice",
    ["rm.write('a/b', '')"] = "name of its folder",
    ["rm.write('c', nil)"] = "content is nil",
    ["rm.pack.pose(rm.file 'art/a', { clpi = 'a' })"] = 'did you mean "clip"',
    ["rm.accept { code = 'pop' }"] = "needs a reason",
  }
  for code, pattern in pairs(in_plans) do
    it("explains " .. code, function()
      assert.matches("^pipeline.lua:7: .*" .. pattern, failure_of(pipeline(nil, code)))
    end)
  end

  it("tells of a result that is not data, and of a pipeline that returns no plan", function()
    assert.matches("^pipeline.lua:2: its result is not data", failure_of(pipeline "return print"))
    assert.matches("^pipeline.lua:: it returns no plan", failure_of "local x = 1")
  end)

  it("takes a zero byte in a file's name for bad input", function()
    assert.matches(
      '^art/a:: the file name "b..." holds a zero',
      failure_of(pipeline "rm.read 'b\\0c'")
    )
  end)

  it("places endless recursion in its step", function()
    local text = failure_of(pipeline "local function f() return 1 + f() end return f()")
    assert.matches("^pipeline.lua:2: stack overflow", text)
  end)

  it("quotes the last words of a program that fails #posix", function()
    local text = failure_of(pipeline "rm.exec { 'sh', '-c', 'echo oh no >&2; exit 3' } return 1")
    assert.matches("^pipeline.lua:3: .*status 3: oh no", text)
  end)

  it("stops an endless loop, in a step or in a plan", function()
    local text = failure_of(pipeline "while true do end", "--timeout", "1")
    assert.matches('^pipeline.lua:2: the step timed out after 1 s.*in step "work", on art/', text)
    text = failure_of(pipeline(nil, "while true do end"), "--timeout", "1")
    assert.matches("^pipeline.lua:: the pipeline timed out", text)
  end)

  it("does not count a plan's waiting against it #posix", function()
    local slow = Project {
      ["pipeline.lua"] = [[
        local rm = require "rigmill"
        local nap = rm.step("nap", function(n) rm.exec { "sleep", "0.4" } return n end)
        return function() for n = 1, 6 do nap(n):get() end end]],
    }
    assert.equal(6, slow:build("--timeout", "2").ran)
  end)

  it("survives a worker that crashes", function()
    local text =
      failure_of(pipeline 'local ffi = require "ffi" ffi.cdef "void abort(void);" ffi.C.abort()')
    assert.matches("^pipeline.lua:2: the worker crashed %(Abort", text)
  end)

  it("blames no plugin step that had returned before the crash", function()
    local STEP =
      'rm.image.new(1, 1) local ffi = require "ffi" ffi.cdef "void abort(void);" ffi.C.abort()'
    assert.matches("the worker crashed %(Abort.*FFI", failure_of(pipeline(STEP)))
  end)

  -- AddressSanitizer needs terabytes of address space, so workers have no cap under it.
  if not shell.rigmill:find "sanitize" then
    for _, hoard in ipairs { '("x"):rep(1e6) .. #all', "rm.image.new(512, 512)" } do
      it("stops a step that hoards " .. hoard, function()
        local step = ("local all = {} while true do all[#all + 1] = %s end"):format(hoard)
        local text = failure_of(pipeline(step), "--memory", "128")
        assert.matches('out of memory at the cap of 128 MiB.*in step "work"', text)
      end)
    end
  end

  it("cannot steer the terminal", function()
    project:write("pipeline.lua", pipeline [[rm.log "\27[2J" rm.fail "\27]0;title\7\nsecond"]])
    local text = project:run("build").text
    assert.not_matches("\27", text)
    assert.matches("\\x1b]0;title\\x07\\x0asecond", text, 1, true)
  end)
end)

describe("wrong usage", function()
  local cases = {
    { "did you mean %-%-strict", "build", "--strcit" },
    { 'did you mean "build"', "biuld" },
    { "KEY=VALUE", "build", "--set", "scale" },
    { "takes a number", "build", "-j", "0" },
    { "needs a value", "build", "--out" },
    { "%-%-out needs a value", "build", "--out", "--strict" },
    { "%-j needs a value", "build", "-j" },
    { "one folder", "build", "a", "b" },
    { "belong to", "build", "--serve" },
    { "folder of its own", "build", "--out", "." },
    { 'did you mean "sprites"', "build", "--pipeline", "sprite" },
    { "%-%-set scale=VALUE", "build", "--scale", "0.5" },
    { "%-%-set cell=VALUE", "extract", "a.png", "--cell", "8x8" },
    { "put %-%-set before", "build", "--set", "fps=8", "scale=0.5" },
    { 'did you mean "scale"', "build", "--set", "scael=2" },
    { "of type number", "build", "--set", "scale=half" },
    { 'did you mean "padding"', "build", "--set", "atlas.pading=2" },
    { "choose from aseprite", "build", "--set", "export=unity" },
    { "of type number", "feet", ".", "--set", "scale=half" },
    { "a size such as", "build", "--set", "cell=0x8" },
    { "two numbers", "build", "--set", "clips.walk.anchor=1,2,3" },
    { "two numbers", "build", "--set", "bake.origin=1" },
    { "one number, or two", "build", "--set", "bake.size=1,2,3" },
    { "a colour", "build", "--set", "verify.background=teal" },
    { "PNG or JPEG", "build", "--set", "report.background=sky.bmp" },
    { "two bones", "clips", "a.bvh", "--set", "feet=a" },
    { "in order", "clips", "a.bvh", "--set", "window=2,1" },
    { "there is no step", "steps", "nothing" },
    { "there is no step", "run", "nothing", "a.png" },
    { "writes only PNG", "render", "a.rigpack", "-o", "walk.gif" },
    { "usage: rigmill pose", "pose" },
    { "did you mean %-%-clip", "pose", "a.rigpack", "--clpi", "x" },
    { "takes a number", "pose", "a.rigpack", "--time", "soon" },
    { 'did you mean "plugin"', "init", "plugins" },
  }
  for _, case in ipairs(cases) do
    it("exits 2 for " .. table.concat(case, " ", 2), function()
      local result = Project():run(unpack(case, 2))
      assert.equal(2, result.status)
      assert.matches(case[1], result.stderr)
      assert.equal("", result.stdout)
    end)
  end

  it("has help with examples for every command", function()
    local project, count = Project(), 0
    for name in project:run("--help").stdout:gmatch "\n  (%l+) " do
      assert.matches("Examples:\n  rigmill " .. name, project:run(name, "--help").stdout)
      count = count + 1
    end
    assert.is_true(count >= 8)
    assert.matches("^rigmill %d+%.%d+%.%d+\n$", project:run("--version").stdout)
  end)
end)
