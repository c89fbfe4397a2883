-- How many atlas pages a character takes, and how many of them an edit encodes again.
local Project = require "tests.support.project"
local bench = require "tests.support.bench"
local layouts = require "tests.support.layouts"

-- Draws 45 frames on canvases of 1920x1200. `grow` names one whose arm is a little longer.
local ARTIST = [[
local rm = require "rigmill"
local function block(width, height, ...)
  return rm.image.new(width, height, string.char(...):rep(width * height))
end
local frame = rm.step("frame", function(index, reach)
  local image = rm.image.new(1920, 1200)
  image:paste(block(200, 440 + index % 7 * 5, index * 5, 90, 60, 255), 860, 660 - index % 7 * 5)
  return image:paste(block(100 + index % 9 * 6 + reach, 40, 200, index, 90, 255), 1060, 800)
end)
return function(options)
  for index = 0, 44 do
    local clip = ({ "idle", "walk", "run", "jump", "hurt" })[math.floor(index / 9) + 1]
    rm.write(("%s/%d.png"):format(clip, index % 9), frame(index, options.grow == index and 4 or 0))
  end
end]]

local function roomy_canvases()
  local artist, hero = Project { ["pipeline.lua"] = ARTIST }, Project()
  local function pages_with(grown)
    artist:build("--set", "grow=" .. grown)
    for path, bytes in pairs(artist:outputs()) do
      if path:find "%.png$" then
        hero:write(path, bytes)
      end
    end
    local encoded = 0
    local explained = hero:run("build", "--explain", "--set", "report=false")
    for _ in explained.text:gmatch "atlas%.page" do
      encoded = encoded + 1
    end
    return encoded
  end
  local pages = pages_with(-1)
  assert(pages == #hero:json("inspect", "out/game.rigpack").pages)
  bench.at_most("45 frames on 1920x1200, which would fill 2: pages", pages, 3)
  local encoded = bench.median(5, function(run)
    return pages_with(run * 8)
  end)
  bench.at_most("One of them 4 pixels wider: pages encoded", encoded, 1)
end

roomy_canvases()
for _, kind in ipairs {
  { frames = 110, width = 390, height = 460, variety = 0.1 },
  { frames = 144, width = 600, height = 800, variety = 0.6 },
  { frames = 600, width = 200, height = 260, variety = 0.4 },
} do
  kind.seeds, kind.edits = 8, 12
  local name = ("%d frames of about %dx%d"):format(kind.frames, kind.width, kind.height)
  local share_of_allowed_pages, steady_share = layouts(kind)
  bench.at_most(name .. ": share of the pages allowed", share_of_allowed_pages, 1)
  bench.at_least(name .. ": edits that redo one page", steady_share, 0.5)
end
bench.finish()
