-- The shadow that pixel art stamps under every frame, which marks both side and ground.
local shadow = {}

---The shadow that most frames of a clip have in one place: its middle, its bottom and its width.
---@param list sprites.Pose[]
---@param width? number consider only shadows this wide
---@return { x: number, y: number, width: number }?
function shadow.of(list, width)
  local counts, best, most = {}, nil, 0
  for _, pose in ipairs(list) do
    local box = pose.figure.shadow
    if box and (not width or box.right - box.left == width) then
      local x, y = (box.left + box.right) / 2 + pose.dx, box.bottom + pose.dy
      local key = ("%g %g %g"):format(x, y, box.right - box.left)
      counts[key] = (counts[key] or 0) + 1
      if counts[key] > most then
        best, most = { x = x, y = y, width = box.right - box.left }, counts[key]
      end
    end
  end
  return most * 3 >= #list and best or nil
end

return shadow
