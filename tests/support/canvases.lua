-- 144 distinct painted frames for benchmarks: 24 on each of six canvases, 183 megapixels in all.
-- tests/bench/canvases.c paints them, once, under build/.
local shell = require "tests.support.shell"

local CLIPS = {
  { "idle_left", 675, 1095 },
  { "idle_right", 616, 1094 },
  { "walk_left", 1920, 1200 },
  { "walk_right", 1920, 1200 },
  { "walk_down", 664, 1202 },
  { "walk_up", 664, 1202 },
}
local FRAMES = 24

-- Copies the frames into `folder`, as CLIP_NN.png.
return function(folder)
  local store = shell.root .. "/build/canvases"
  if not shell.read(store .. "/.painted") then
    shell.make_folder(store)
    for seed, clip in ipairs(CLIPS) do
      local name, width, height = unpack(clip)
      local painter = shell.root .. "/build/release/bench_canvases"
      shell.must {
        painter,
        store .. "/" .. name,
        tostring(width),
        tostring(height),
        tostring(FRAMES),
        tostring(seed),
      }
    end
    shell.write(store .. "/.painted", "")
  end
  shell.make_folder(folder)
  shell.must(("cp %s/*.png %s"):format(shell.quote(store), shell.quote(folder)))
end
