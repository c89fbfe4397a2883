-- In an export of Rigify, bones such as the breast's and the face's move the skin but hang from no
-- part of the body, since constraints held them there. This finds the part that each rides on.
local lists = require "pipelines.base.lists"

local function parts_of(roles)
  local parts = lists.append(lists.append({ roles.hips }, roles.spine), { roles.head })
  for _, side in ipairs { roles.left, roles.right } do
    lists.append(parts, { side.hand })
  end
  return parts
end

local function carrier_of(tree, roles, number)
  local nearest
  for _, part in ipairs(parts_of(roles)) do
    if not nearest or tree:distance(part, number) < tree:distance(nearest, number) then
      nearest = part
    end
  end
  local neck, is_chest = roles.neck[1], nearest == roles.spine[#roles.spine]
  local is_over_neck = neck and tree.dot(tree:way(neck, number), tree:way(roles.hips, neck)) > 0
  return is_chest and is_over_neck and roles.head or nearest
end

---@param tree humanoid.Tree
---@param said humanoid.Name[]
---@param roles humanoid.Roles with hips
---@return { bone: integer, on: integer }[]
return function(tree, said, roles)
  local riders, is_carried = {}, { [roles.hips] = true }
  for _, side in ipairs { roles.left, roles.right } do
    for _, bone in pairs(side) do
      is_carried[bone] = true
    end
  end
  for number, name in ipairs(said) do
    is_carried[number] = is_carried[number] or is_carried[tree:parent(number) or false]
    if name.deforms and not is_carried[number] then
      is_carried[number] = true
      table.insert(riders, { bone = number, on = carrier_of(tree, roles, number) })
    end
  end
  return riders
end
