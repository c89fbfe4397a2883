-- Godot 4.6 knows a track by nothing but a hash of its path, and mixes up two whose hashes match. That
-- is the exclusive or of a weak hash of each name, so they often do: "leg2:position:x" and
-- "leg3:position:y" match, as do "red/red:visible" and "blue/blue:visible". A path that would be lost
-- is spelled with a detour, as "leg3/../leg3:position:y".
local bit = require "bit"
local rm = require "rigmill"

local SEED, FACTOR = 5381, 33
local CONTINUATION = 64 -- each further byte of UTF-8 holds six bits
local LEADS = { 0, 0xC0, 0xE0, 0xF0 } -- by the length of a character

---Bernstein's, over code points.
local function hash_of_name(name)
  local hash = SEED
  for character in name:gmatch "[^\128-\191][\128-\191]*" do
    local code = character:byte() - (LEADS[#character] or 0)
    for index = 2, #character do
      code = code * CONTINUATION + character:byte(index) % CONTINUATION
    end
    hash = bit.tobit(hash * FACTOR + code)
  end
  return hash
end

local function hash_of(path)
  local hash = 0
  for name in path:gmatch "[^/:]+" do
    hash = bit.bxor(hash, hash_of_name(name))
  end
  return hash
end

---Each bit of `choice` adds one detour: out of a node and back, from the last to the first, then by
---way of ".", and then of `aside`.
---@return string? path none if there are not so many ways
local function detour(path, choice, aside)
  local node, property = path:match "^([^:]*)(.*)$"
  local names = {}
  for name in node:gmatch "[^/]+" do
    table.insert(names, name)
  end
  local function is_chosen()
    local is_odd = choice % 2 == 1
    choice = math.floor(choice / 2)
    return is_odd
  end
  for index = #names, 1, -1 do
    if names[index] ~= "." and is_chosen() then
      names[index] = names[index] .. "/../" .. names[index]
    end
  end
  for _, opening in ipairs { ".", aside .. "/.." } do
    if is_chosen() then
      table.insert(names, 1, opening)
    end
  end
  return choice == 0 and table.concat(names, "/") .. property or nil
end

---@param aside string a child of the scene's root
---@return fun(path: string): string spell for the tracks of one player
return function(aside)
  local taken = {}
  return function(path)
    local spelling, choice = path, 0
    while taken[hash_of(spelling)] do
      choice = choice + 1
      local MESSAGE = 'Godot 4 cannot tell the track "%s" from others; rename that bone or slot'
      spelling = detour(path, choice, aside)
        or rm.fail { code = "export", message = MESSAGE:format(path) }
    end
    taken[hash_of(spelling)] = true
    return spelling
  end
end
