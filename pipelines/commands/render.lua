local canvas = require "pipelines.pack.canvas"
local choice = require "pipelines.commands.shared.choice"
local limits = require "pipelines.base.limits"
local pack = require "pipelines.pack"
local rm = require "rigmill"
local timing = require "pipelines.pack.timing"

local LONGEST_STRIP = 1000
local STRIP_COLUMNS = 8
local OTHER_FORMATS = { gif = true, jpg = true, jpeg = true, webp = true, bmp = true, mp4 = true }

local function misuse(message)
  rm.fail { code = "usage", message = message }
end

local function pair(text, pattern, mend)
  if not text then
    return nil
  end
  local first, second = text:match(pattern)
  first, second = tonumber(first or ""), tonumber(second or "")
  return first and second and { first, second } or misuse(mend)
end

local function strip_times(file, flags)
  if not flags.clip or flags.time or flags.frame then
    misuse "--strip needs --clip, and replaces --time and --frame"
  elseif flags.strip % 1 ~= 0 or flags.strip < 1 or flags.strip > LONGEST_STRIP then
    misuse(("--strip takes a whole number from 1 to %d"):format(LONGEST_STRIP))
  end
  for _, clip in ipairs(pack.read(file).clips) do
    if clip.name == flags.clip then
      return timing.spread(clip, flags.strip)
    end
  end
  return { 0 } -- drawing names the clips that there are
end

local function choose_canvas(box, flags)
  if flags.scale and flags.scale <= 0 then
    misuse "--scale takes a number above 0"
  end
  local chosen = canvas.around(box, {
    size = pair(flags.size, "^([1-9]%d*)[xX]([1-9]%d*)$", "--size takes WxH, such as 168x168"),
    origin = pair(flags.origin, "^([-+.%d]+), ?([-+.%d]+)$", "--origin takes X,Y, such as 84,160"),
    scale = flags.scale,
  })
  local excess = limits.excess(chosen.width, chosen.height)
  if excess then
    local MESSAGE = "the picture would be %s; give a smaller --scale, --size or --origin"
    rm.fail { code = "option", message = MESSAGE:format(excess) }
  end
  chosen.sampling, chosen.columns = flags.sampling, flags.columns or STRIP_COLUMNS
  if flags.background then
    chosen.background = canvas.colour(flags.background)
      or misuse "--background takes a colour, such as 203040 or white"
  end
  return chosen
end

local flags = choice.flags()
flags.output = { takes = "FILE.png", short = "o", required = true, summary = "The picture." }
flags.size = { takes = "WxH", summary = "By default the picture fits the pose." }
flags.origin = { takes = "X,Y", summary = "Where the origin lands; by default on a whole pixel." }
flags.scale = { takes = "FACTOR", number = true, summary = "By default 1." }
flags.background = { takes = "RRGGBB", summary = "By default transparent." }
flags.sampling = { takes = "NAME", summary = "bilinear, nearest or rotsprite." }
flags.strip = { takes = "N", number = true, summary = "Draws N poses from across the clip." }
flags.columns = { takes = "N", number = true, summary = "Poses in each row of a strip." }

---@type rigmill.CommandSpec
return {
  summary = "Draws one pose of a pack, or a strip of a whole clip.",
  usage = "PACK -o FILE.png [--clip NAME] [--time SECONDS] [--size WxH] [--origin X,Y]",
  arguments = { 1, 1 },
  flags = flags,
  options = {},
  examples = {
    "rigmill render out/hero.rigpack --clip walk --time 0.25 -o pose.png",
    "rigmill render out/hero.rigpack --clip walk --strip 16 --background 334 -o walk.png",
  },
  direct = true,
  run = function(call)
    local file, path = rm.file(call.arguments[1]), call.flags.output
    if OTHER_FORMATS[rm.file(path).extension] then
      misuse "render writes only PNG; for an animation, build with --set bake.outputs=previews"
    end
    local poses = choice.options(file, call.flags)
    poses.times = call.flags.strip and strip_times(file, call.flags) or { poses.time or 0 }
    poses.time = nil
    local chosen = choose_canvas(rm.bake.bounds(file, poses), call.flags)
    call.save(path, rm.bake.draw(file, poses, chosen)[1], { is_picture = true })
    local width, height, origin = chosen.width, chosen.height, chosen.origin
    local each = call.flags.strip and ("%d poses of "):format(#poses.times) or ""
    local TEXT = "%s: %s%dx%d, origin at %g,%g"
    return {
      data = { file = path, width = width, height = height, origin = origin },
      text = TEXT:format(path, each, width, height, origin[1], origin[2]),
    }
  end,
}
