-- PNG decoding beside stb_image, in processor time. rigmill's includes every checksum.
local bench = require "tests.support.bench"
local canvases = require "tests.support.canvases"
local shell = require "tests.support.shell"

local folder = shell.folder()
canvases(folder)
local program = shell.quote(shell.root .. "/build/release/bench_png")
local result = shell.run(("%s %s/*.png"):format(program, shell.quote(folder)))
assert(result.status == 0, result.text)
local ours, theirs = result.stdout:match "(%S+) (%S+)"
bench.times_faster("PNG decode, 144 frames", tonumber(ours), "stb_image", tonumber(theirs), 4)
bench.finish()
