-- The runtime on ARM64, under the emulator that $QEMU starts.
local shell = require "tests.support.shell"
local stage = require "tests.engines.bindings.stage"

describe("a C program on ARM64", function()
  local project, expected

  local function printed_with(flags)
    local root = shell.quote(shell.root)
    local LINE =
      "aarch64-linux-gnu-gcc -O2 %s -I%s/runtime -I%s/include %s/script.c %s/runtime/*.c %s -lm"
    local libraries = root .. "/build/cross/arm64/root/usr"
    local zlib = libraries .. "/lib/aarch64-linux-gnu/libz.a"
    shell.must(
      LINE:format(flags, root, libraries, shell.quote(stage.here), root, zlib),
      project.folder
    )
    return stage.numbers(shell.must(os.getenv "QEMU" .. " ./a.out", project.folder).stdout)
  end

  setup(function()
    project = stage.project()
    expected = stage.reference(project)
  end)

  it("prints the numbers of x86-64, with NEON", function()
    assert.same(expected, printed_with "-ffp-contract=off")
  end)

  it("prints them with no vectors too", function()
    assert.same(expected, printed_with "-ffp-contract=off -DRIG_NO_SIMD")
  end)
end)
