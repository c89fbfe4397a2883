-- What a clip's name says about it.
local names = {}

local function set_of(text)
  local set = {}
  for word in text:gmatch "%a+" do
    set[word] = true
  end
  return set
end

local WORDS = {
  idle = set_of "idle idling stand standing breathe breathing rest",
  upright = set_of "idle idling stand standing walk walking stair stairs upstairs downstairs",
  running = set_of "run running sprint jog dash",
  looping = set_of [[idle idling stand standing breathe breathing rest walk walking stair stairs
    upstairs downstairs run running sprint jog move climb climbing swim swimming fly flying glide
    hover float crawl sneak push pull sleep spin loop cycle]],
  airborne = set_of [[jump jumping fall falling air aerial airborne midair fly flying glide hover
    float leap swim swimming climb climbing ladder wall ledge hang flip]],
  -- These undo an upright word: "crouch_walk" is not as tall as a walk.
  bent = set_of [[crouch crouching duck sit sitting kneel lie lying prone crawl sneak sleep dead
    death die dying slide roll attack hit hurt shoot throw carry push pull to]],
}

---Whether a name holds a word of a kind, however it is spelt: "Hero_runLeft2" is running.
---@param name string
---@param kind "idle"|"upright"|"running"|"looping"|"airborne"|"bent"
---@return boolean
function names.says(name, kind)
  for word in name:gsub("(%l)(%u)", "%1 %2"):lower():gmatch "%a+" do
    local undirected =
      word:gsub("left$", ""):gsub("right$", ""):gsub("front$", ""):gsub("back$", "")
    if WORDS[kind][word] or WORDS[kind][undirected] then
      return true
    end
  end
  return false
end

---Whether the character should be at its full height throughout.
---@param name string
---@return boolean
function names.is_upright(name)
  return names.says(name, "upright")
    and not (names.says(name, "bent") or names.says(name, "airborne"))
end

---Whether it goes round on the spot, unlike an action, which starts from the idle.
---@param name string
---@return boolean
function names.is_cycle(name)
  return names.says(name, "looping") and not names.says(name, "bent")
end

---@param clip { name: string, override: sprites.Override }
---@return boolean
function names.is_airborne(clip)
  if clip.override.airborne ~= nil then
    return clip.override.airborne
  end
  return names.says(clip.name, "airborne")
end

return names
