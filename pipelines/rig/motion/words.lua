-- What the name of a 2D rig's bone says of its place in a body.
local vocabulary = require "pipelines.base.vocabulary"

---@class motion.Said
---@field arm? true
---@field leg? true
---@field root? true it may only carry its limb, as a collarbone does
---@field lower? true
---@field last? true a hand or a foot
---@field head? true
---@field neck? true
---@field extra? true no part of the body, though it may look like a limb
---@field left? true
---@field right? true
---@field near? true
---@field far? true

local WORDS = {
  ["arm upperarm uparm bicep"] = "arm",
  ["shoulder clavicle"] = "arm root",
  ["forearm lowerarm elbow bracer"] = "arm lower",
  ["hand fist wrist palm glove"] = "arm last",
  ["leg thigh upperleg upleg"] = "leg",
  ["shin calf knee lowerleg foreleg"] = "leg lower",
  ["foot ankle boot shoe"] = "leg last",
  ["lower low down bottom bot"] = "lower",
  ["holder base pivot"] = "root",
  ["hip"] = "hip",
  ["head"] = "head",
  ["neck"] = "neck",
  ["tail cape cloak hair wing ear scarf skirt sword weapon spear staff shield held"] = "extra",
  ["left l"] = "left",
  ["right r"] = "right",
  ["near front"] = "near",
  ["far back rear"] = "far",
}

local traits_of = {}
for words, traits in pairs(WORDS) do
  for word in words:gmatch "%a+" do
    traits_of[word] = traits
  end
end

---A side may be joined on: "lleg", "armr", "backarm".
local function traits_in(word)
  for _, side in ipairs { "left", "right", "front", "back", "l", "r" } do
    local rest = word:match("^" .. side .. "(.+)") or word:match("(.+)" .. side .. "$")
    if not traits_of[word] and traits_of[rest] then
      return traits_of[rest] .. " " .. traits_of[side]
    end
  end
  return traits_of[word] or ""
end

---@param name string
---@return motion.Said
return function(name)
  local said = {}
  for _, word in ipairs(vocabulary.words(vocabulary.bare(name))) do
    for trait in traits_in(word):gmatch "%a+" do
      said[trait] = true
    end
  end
  if said.hip and (said.left or said.right or said.near or said.far) then
    said.leg, said.root = true, true
  end
  return said
end
