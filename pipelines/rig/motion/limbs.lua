-- Finds the arms, the legs and the head of a 2D rig: by the names of its bones, and failing that by
-- the shape of its art.
local Drawing = require "pipelines.rig.motion.drawing"
local lists = require "pipelines.base.lists"
local matrix = require "pipelines.pack.matrix"
local words = require "pipelines.rig.motion.words"

local limbs = {}

---Bones by their numbers. Each begins at its joint.
---@class motion.Chain
---@field upper integer
---@field lower? integer
---@field last? integer the hand or the foot; it need not hang from the others
---@field give? number as in docs/moves.md, like the next two
---@field side? string
---@field sole? number[][]
---@field is_given? boolean by an option

local TRINKET = 0.45 -- of the longest limb: a shorter branch with a limb's name is a pad or a strap
local STUB = 0.35 -- of the usual bone of a limb: a first bone that is shorter only carries it
local LOOSE = 0.3 -- of a limb, by which a foot that hangs from elsewhere may be from its end
local GROUNDED = 0.15 -- of the figure's height, within which a leg comes to the ground
local HAUNCH = 0.2 -- the same, by which a leg's art may rise above its joint
local SHOULDERS = 0.35 -- of the way from the hips to the head, above which an arm may begin

local function said_of(drawing, number)
  return words(drawing:name(number))
end

---@generic T
---@param list T[]
---@param score_of fun(item: T): number
---@return T? best of equals, the first
local function best_of(list, score_of)
  local best, most = nil, -math.huge
  for _, item in ipairs(list) do
    local score = score_of(item)
    if score > most then
      best, most = item, score
    end
  end
  return best
end

local function span_of(drawing, root)
  local joint, span = drawing:joint(root), 0
  for _, point in ipairs(drawing:art_of(drawing:family(root))) do
    span = math.max(span, matrix.distance(joint, point))
  end
  return span
end

local function gap_to(drawing, root, place)
  local gap = math.huge
  for _, point in ipairs(drawing:art_of(drawing:family(root))) do
    gap = math.min(gap, matrix.distance(place, point))
  end
  return gap
end

local function first_said(drawing, numbers, trait)
  return lists.filter(numbers, function(number)
    return said_of(drawing, number)[trait]
  end)[1]
end

---The bones that a limb is made of, from the body outwards: those with its name, or else the line to
---its furthest joint.
local function links_of(drawing, root, kind)
  local family = drawing:family(root)
  local named = lists.filter(family, function(number)
    return said_of(drawing, number)[kind]
  end)
  local furthest = best_of(named[2] and named or family, function(number)
    return #drawing:between(root, number) + drawing:distance(root, number)
  end)
  local last = first_said(drawing, named, "last")
  local line = drawing:between(drawing:parent(root), last or furthest)
  local is_hose = not last and #named > #line and #line == 2 -- its links hang side by side
  if is_hose then
    table.sort(named, function(one, other)
      return drawing:distance(root, one) < drawing:distance(root, other)
    end)
  end
  return is_hose and named or line, last
end

---Leaves out a collarbone, or a bone that only holds the limb.
local function drop_carriers(drawing, links)
  local usual = span_of(drawing, links[1]) / #links
  while #links > 1 do
    local is_stub = drawing:distance(links[1], links[2]) < STUB * usual
    if not (is_stub or #links > 2 and said_of(drawing, links[1]).root) then
      return
    end
    table.remove(links, 1)
  end
end

---@param loose? integer a hand or a foot that hangs from elsewhere
---@return motion.Chain
local function chain_from(drawing, root, kind, loose)
  local links, last = links_of(drawing, root, kind)
  last = last ~= root and last or loose
  if last == links[#links] then
    table.remove(links)
  end
  local lower = first_said(drawing, { unpack(links, 2) }, "lower")
  if lower then
    local below = drawing:live_children(lower)
    last = last or #below == 1 and below[1] or nil
    return { upper = drawing:parent(lower), lower = lower, last = last }
  end
  drop_carriers(drawing, links)
  if not last and #links > 2 then
    last = table.remove(links, #links == 4 and 3 or #links) -- a fourth is toes, or what is held
  end
  lower = best_of({ unpack(links, 2) }, function(link)
    return -math.abs(drawing:distance(links[1], link) - drawing:distance(link, last or link))
  end)
  return { upper = links[1], lower = lower, last = last }
end

---The topmost bones with a limb's name. One that holds two such limbs, as "leg_root" may, is none.
local function named_roots(drawing, kind, above, roots)
  for _, child in ipairs(drawing:live_children(above)) do
    local said = said_of(drawing, child)
    local has_side = said.left or said.right or said.near or said.far
    local inner = (not said[kind] or not has_side) and named_roots(drawing, kind, child, {}) or {}
    local is_limb = said[kind] and not said.extra and (has_side or #inner ~= 2)
    lists.append(roots, is_limb and { child } or inner)
  end
  return roots
end

---Of the hands or feet that hang from elsewhere, the one of a limb's own side that is at its end.
---@param loose integer[]
---@return integer?
local function loose_end(drawing, root, kind, loose)
  local own, links, span =
    said_of(drawing, root), links_of(drawing, root, kind), span_of(drawing, root)
  local near = lists.filter(loose, function(last)
    local is_beyond = drawing:distance(root, last) > drawing:distance(root, links[#links])
    return is_beyond and gap_to(drawing, root, drawing:joint(last)) < LOOSE * span
  end)
  return best_of(near, function(last)
    local said = said_of(drawing, last)
    local is_alike = own.left == said.left and own.near == said.near and own.far == said.far
    return (is_alike and span or 0) - drawing:distance(links[#links], last)
  end)
end

---@param drawing motion.Drawing
---@param kind "arm"|"leg"
---@return motion.Chain[]
function limbs.named(drawing, kind)
  local roots, loose, longest = {}, {}, 0
  for _, root in ipairs(named_roots(drawing, kind, nil, {})) do
    table.insert(said_of(drawing, root).last and loose or roots, root)
  end
  for _, root in ipairs(roots) do
    longest = math.max(longest, span_of(drawing, root))
  end
  roots = lists.filter(roots, function(root)
    return span_of(drawing, root) > TRINKET * longest
  end)
  return lists.map(roots, function(root)
    return chain_from(drawing, root, kind, loose_end(drawing, root, kind, loose))
  end)
end

local function is_extra(drawing, number)
  return said_of(drawing, number).extra
end

---The two of some branches that are most alike in length.
local function likest_pair(drawing, roots)
  local pairs_of = {}
  for index, one in ipairs(roots) do
    for other = index + 1, #roots do
      table.insert(pairs_of, { one, roots[other] })
    end
  end
  return best_of(pairs_of, function(pair)
    local one, other = span_of(drawing, pair[1]), span_of(drawing, pair[2])
    return math.min(one, other) ^ 2 / math.max(one, other)
  end) or {}
end

---Branches that hang to the ground, below the deepest bone that has several.
local function hanging_from(drawing, above, whole)
  local height, found = whole.bottom - whole.top, {}
  for _, child in ipairs(drawing:live_children(above)) do
    local inner, y = hanging_from(drawing, child, whole), drawing:joint(child)[2]
    local box = Drawing.box_of(drawing:art_of(drawing:family(child)))
    local hangs = box
      and box.bottom > whole.bottom - GROUNDED * height
      and box.top > y - HAUNCH * height
      and y < box.bottom - GROUNDED * height
    if not is_extra(drawing, child) then
      lists.append(found, hangs and #inner < 2 and { child } or inner)
    end
  end
  return found
end

---@param drawing motion.Drawing
---@return motion.Chain[] legs a third branch is taken for a tail
function limbs.legs_by_shape(drawing)
  local points = {}
  for _, art in ipairs(drawing.art) do
    lists.append(points, art)
  end
  local whole = Drawing.box_of(points)
  local roots = whole and hanging_from(drawing, nil, whole) or {}
  return lists.map(#roots == 3 and likest_pair(drawing, roots) or roots, function(root)
    return chain_from(drawing, root, "leg")
  end)
end

local function outside(drawing, chains)
  local is_taken, others = {}, {}
  for _, chain in ipairs(chains) do
    for _, number in ipairs(drawing:family(chain.upper)) do
      is_taken[number] = true
    end
  end
  for _, root in ipairs(drawing:live_children(nil)) do
    lists.append(others, drawing:family(root))
  end
  return lists.filter(others, function(number)
    return not is_taken[number]
  end)
end

---@param drawing motion.Drawing
---@param chains motion.Chain[] the limbs that are known
---@return integer?
function limbs.named_head(drawing, chains)
  local others = lists.filter(outside(drawing, chains), function(number)
    return #lists.filter(chains, function(chain)
      return drawing:holds(number, chain.upper)
    end) == 0
  end)
  return first_said(drawing, others, "head") or first_said(drawing, others, "neck")
end

---The bone whose own art is the largest of those that are high, and over the hips.
---@param drawing motion.Drawing
---@param legs motion.Chain[]
---@return integer?
function limbs.head_by_shape(drawing, legs)
  local hip, other = drawing:joint(legs[1].upper), drawing:joint(legs[2].upper)
  local head = best_of(outside(drawing, legs), function(number)
    local box = not is_extra(drawing, number) and Drawing.box_of(drawing.art[number])
    if not box then
      return -math.huge
    end
    local aside = math.abs(box.left + box.right - hip[1] - other[1]) / 2
    return box.right - box.left - (box.top + box.bottom) - aside
  end)
  return not drawing:holds(head, legs[1].upper) and head or nil
end

---The likest pair of branches from the upper part of the trunk.
---@param drawing motion.Drawing
---@param legs motion.Chain[]
---@param head integer
---@return motion.Chain[]
function limbs.arms_by_shape(drawing, legs, head)
  local hip, neck, roots = drawing:joint(legs[1].upper), drawing:joint(head), {}
  local lowest = hip[2] + SHOULDERS * (neck[2] - hip[2])
  for _, number in ipairs(outside(drawing, legs)) do
    local is_branch = drawing:holds(drawing:parent(number), drawing:parent(head))
      and not drawing:holds(number, head)
    if is_branch and drawing:joint(number)[2] < lowest and not is_extra(drawing, number) then
      table.insert(roots, number)
    end
  end
  return lists.map(likest_pair(drawing, roots), function(root)
    return chain_from(drawing, root, "arm")
  end)
end

return limbs
