-- The words for the format's small numbers, in the order of runtime/format.h.

---A list that also maps each word to its code, which counts from 0.
---@param words string[]
---@return table
local function codes(words)
  local both = {}
  for index, word in ipairs(words) do
    both[index - 1], both[word] = word, index - 1
  end
  return both
end

return {
  REQUIRED_TABLES = {
    "rig",
    "bone",
    "slot",
    "look",
    "part",
    "image",
    "page",
    "skin",
    "variant",
    "off",
    "mark",
    "clip",
    "track",
    "key",
    "curve",
    "order",
    "event",
  },
  -- By optional table and column, what a name stands for. A look is one of the row's slot.
  REFERENCES = {
    pace = { first_foot = "bone", second_foot = "bone", idle = "clip", walk = "clip" },
    face = { down = "skin", right = "skin", up = "skin", left = "skin" },
    tool = { slot = "slot", look = "look", other_hand = "bone" },
  },
  PIXEL_ART_FLAG = 1,
  blends = codes { "normal", "additive", "multiply", "screen" },
  roles = codes { "draw", "shadow" },
  shapes = codes { "point", "box" },
  curves = codes { "linear", "step", "bezier" },
  channels = codes {
    "x",
    "y",
    "rotation",
    "scale_x",
    "scale_y",
    "shear_x",
    "shear_y",
    "red",
    "green",
    "blue",
    "alpha",
    "look",
    "holder",
    "order",
  },
}
