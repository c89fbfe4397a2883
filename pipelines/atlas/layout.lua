-- Which pictures share a page. A game wants few pages, and an edit wants all but one to stay as they
-- are; yet the layout may follow only from the art, and not from an earlier build. So this tries
-- ways from the steadiest to the tightest, and takes the first that needs few enough pages.
local rm = require "rigmill"

---@class atlas.Layout
---@field width integer
---@field height integer
---@field places { index: integer, x: integer, y: integer }[]

---For `atlas.deal`. With slack, a page ends early, at a place that seldom changes. With reach, its
---gaps are filled from further on, which large pictures need.
local RULES = {
  { slack = 0.25 },
  { slack = 0.12 },
  { slack = 0 },
  { reach = 8 },
  { reach = 32 },
  { reach = 256 },
}

local MOST_EXTRA_SHARE = 0.25 -- of the pages of a tight packing; one more is always allowed
local BEST_PACKER_SHARE = 0.9 -- of the pages of `atlas.arrange`, what a slower search might need
local RANK_DIGITS = 8

---A page had best start with a group, such as a clip. Otherwise any place will do, so long as it
---is the same place in the next build.
local function rank_of(entry, previous)
  local chance = tonumber(rm.hash(entry.name):sub(1, RANK_DIGITS), 16) / 16 ^ RANK_DIGITS
  local starts_group = previous and previous.group ~= entry.group
  return starts_group and 1 + chance or chance
end

local function most_pages(sizes, tight_count, side)
  local by_area = 0
  for _, size in ipairs(sizes) do
    by_area = by_area + math.min(size.width * size.height / side ^ 2, 1)
  end
  local fewest = math.max(math.ceil(by_area), math.floor(tight_count * BEST_PACKER_SHARE))
  return math.max(tight_count, fewest + math.max(1, math.floor(fewest * MOST_EXTRA_SHARE)))
end

---@param sprites atlas.Sprite[] in order of group and name
---@param settings table as atlas.OPTION describes, with no field missing
---@return atlas.Layout[]
return function(sprites, settings)
  local spacing = {
    size = settings.size,
    padding = settings.padding,
    border = settings.border,
    extrude = settings.extrude,
  }
  local sizes = {}
  for index, sprite in ipairs(sprites) do
    sizes[index] = { width = sprite.image.width, height = sprite.image.height }
  end
  local tight = rm.get(rm.atlas.arrange(sizes, spacing))
  if #tight <= 1 then
    return tight
  end
  for index, sprite in ipairs(sprites) do
    sizes[index].rank = rank_of(sprite.entry, index > 1 and sprites[index - 1].entry)
  end
  local most = most_pages(sizes, #tight, settings.size)
  for _, rule in ipairs(RULES) do
    local dealt = rm.get(rm.atlas.deal(sizes, spacing, rule))
    if #dealt <= most then
      return dealt
    end
  end
  return tight
end
