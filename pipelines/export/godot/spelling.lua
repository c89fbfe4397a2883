-- Godot 4.6 knows a track by nothing but a hash of its path, and mixes up two whose hashes match. That
-- is the exclusive or of a weak hash of each name, so they often do: "leg2:position:x" and
-- "leg3:position:y" match, as do "red/red:visible" and "blue/blue:visible". A path that would be lost
-- is spelled with a detour, as "./leg3:position:y".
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

---A detour goes by way of ".", by way of `aside`, or out of one of the path's nodes and back.
---@return integer[] changes what each does to the hash
local function detours_of(nodes, aside, hashes)
  local changes = { hashes["."], bit.bxor(hashes[aside], hashes[".."]) }
  for _, name in ipairs(nodes[1] ~= "." and nodes or {}) do
    table.insert(changes, bit.bxor(hashes[name], hashes[".."]))
  end
  return changes
end

---Tries each set of detours in turn, as the bits of a count.
---@return table<integer, true>? chosen, integer? hash
local function choose(hash, changes, taken)
  local chosen = {}
  while taken[hash] do
    local index = 1
    while chosen[index] do
      chosen[index], hash, index = nil, bit.bxor(hash, changes[index]), index + 1
    end
    if not changes[index] then
      return nil
    end
    chosen[index], hash = true, bit.bxor(hash, changes[index])
  end
  return chosen, hash
end

local function spell_out(nodes, aside, chosen)
  local openings, steps = { ".", aside .. "/.." }, {}
  for index, opening in ipairs(openings) do
    if chosen[index] then
      table.insert(steps, opening)
    end
  end
  for index, name in ipairs(nodes) do
    table.insert(steps, chosen[#openings + index] and name .. "/../" .. name or name)
  end
  return table.concat(steps, "/")
end

local function remember_hash(hashes, name)
  hashes[name] = hash_of_name(name)
  return hashes[name]
end

---@param aside string a child of the scene's root
---@return fun(path: string): string spell for the tracks of one player
return function(aside)
  local taken, hashes = {}, setmetatable({}, { __index = remember_hash })
  return function(path)
    local plain, nodes, node_path, property = 0, {}, path:match "^([^:]*)(.*)$"
    for name in path:gmatch "[^/:]+" do
      plain = bit.bxor(plain, hashes[name])
    end
    if not taken[plain] then
      taken[plain] = true
      return path
    end
    for name in node_path:gmatch "[^/]+" do
      table.insert(nodes, name)
    end
    local chosen, hash = choose(plain, detours_of(nodes, aside, hashes), taken)
    if not (chosen and hash) then
      local MESSAGE = 'Godot 4 cannot tell the track "%s" from others; rename that bone or slot'
      return rm.fail { code = "export", message = MESSAGE:format(path) }
    end
    taken[hash] = true
    return spell_out(nodes, aside, chosen) .. property
  end
end
