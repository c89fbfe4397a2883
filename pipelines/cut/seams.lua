-- Seams: where a cut by bones alone runs through the art, away from the disc that closes a joint.
-- It follows no line of the drawing, so it shows as a tear when its two sides part.
local seams = {}

local SOLID = 128
local GRID = 96 -- lines that are searched for seams, along the figure's longer side

-- A seam may open by this share of the figure's longer side, or by so many pixels.
local TEAR_SHARE, LEAST_TEAR = 0.02, 2

---@class cut.Seam
---@field at number[] on the drawing
---@field front integer the part on one side
---@field rear integer the one on the other, which is drawn first

---@param part cut.Part
---@return boolean
function seams.is_cut_by_bones(part)
  return #part.polygons == 0 and not part.colour and not part.image
end

---@param image rigmill.Image
---@param x number
---@param y number
---@return boolean
function seams.is_solid(image, x, y)
  local is_inside = x >= 0 and y >= 0 and x < image.width and y < image.height
  return is_inside and select(4, image:get(math.floor(x), math.floor(y))) >= SOLID
end

local function owner_at(pieces, x, y)
  for index = #pieces, 1, -1 do
    local piece = pieces[index]
    if piece.image and seams.is_solid(piece.image, x - piece.x, y - piece.y) then
      return index
    end
  end
end

local function is_in_disc(parts, pieces, child, parent, at)
  local pivot = parts[child].pivot
  local distance = math.sqrt((at[1] - pivot[1]) ^ 2 + (at[2] - pivot[2]) ^ 2)
  return parts[child].parent == parent and distance <= pieces[child].overlap + 1
end

local function is_bare(parts, pieces, one, other, at)
  return seams.is_cut_by_bones(parts[one])
    and seams.is_cut_by_bones(parts[other])
    and not is_in_disc(parts, pieces, one, other, at)
    and not is_in_disc(parts, pieces, other, one, at)
end

---Adds the seams that one row or column crosses.
local function search_line(found, parts, pieces, start, step, length)
  local before
  for place = 0, length - 1 do
    local x, y = start[1] + place * step[1], start[2] + place * step[2]
    local owner = owner_at(pieces, x, y)
    if before and owner and owner ~= before and is_bare(parts, pieces, owner, before, { x, y }) then
      local front, rear = math.max(owner, before), math.min(owner, before)
      table.insert(found, { at = { x, y }, front = front, rear = rear })
    end
    before = owner
  end
end

---In a step: points along every seam.
---@param parts cut.Part[]
---@param pieces cut.Piece[]
---@param box integer[] around the figure
---@return cut.Seam[] seams
---@return number tolerance pixels by which one may open
function seams.find(parts, pieces, box)
  local left, top, right, bottom = unpack(box)
  local side, found, by_bones = math.max(right - left, bottom - top), {}, 0
  for _, part in ipairs(parts) do
    by_bones = by_bones + (seams.is_cut_by_bones(part) and 1 or 0)
  end
  if by_bones > 1 then
    local spacing = math.ceil(side / GRID)
    for y = top, bottom - 1, spacing do
      search_line(found, parts, pieces, { left, y }, { 1, 0 }, right - left)
    end
    for x = left, right - 1, spacing do
      search_line(found, parts, pieces, { x, top }, { 0, 1 }, bottom - top)
    end
  end
  return found, math.max(TEAR_SHARE * side, LEAST_TEAR)
end

return seams
