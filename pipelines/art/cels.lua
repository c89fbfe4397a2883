-- What Aseprite's layers and cels say beyond their pixels, in its own files and in its JSON.
local vocabulary = require "pipelines.base.vocabulary"

local cels = {}

local NAME_LIMIT = 255

---The text of a cel's user data.
---@class art.Note
---@field frame integer from 0
---@field text string
---@field layer? integer

---"event:Hit ground", or bare words such as "step" and "hit, shake". A sentence is a remark.
local function events_in(text)
  local events = {}
  for item in text:gmatch "[^,;\r\n]+" do
    local tidy = item:match "%S.*%S" or item:match "%S" or ""
    local name = tidy:match "^[Ee]vent:%s*([^%c]+)$" or tidy:match "^[%a_][%w_.-]*$"
    if name and #name <= NAME_LIMIT then
      table.insert(events, name)
    elseif tidy ~= "" then
      return {}
    end
  end
  return events
end

---Gives each frame the events that the notes on its cels name.
---@param pictures art.Picture[] changed in place
---@param notes art.Note[]
function cels.add_events(pictures, notes)
  local by_frame, seen = {}, {}
  for _, note in ipairs(notes) do
    for _, name in ipairs(events_in(note.text)) do
      local key = note.frame .. " " .. name
      if not seen[key] then
        seen[key], by_frame[note.frame] = true, by_frame[note.frame] or {}
        table.insert(by_frame[note.frame], name)
      end
    end
  end
  for place, picture in ipairs(pictures) do
    picture.events = by_frame[picture.moment or place - 1]
  end
end

---"Front" and "back" may name a clip, but on a layer they more often say where a part lies.
---@param name string
---@return boolean
function cels.names_a_clip(name)
  return vocabulary.says(name, "looping") or vocabulary.says(name, "once")
end

---Whether some layers are each an animation, and not the parts of one picture.
---@param names string[]
---@return boolean
function cels.are_clips(names)
  local count = 0
  for _, name in ipairs(names) do
    count = count + (cels.names_a_clip(name) and 1 or 0)
  end
  return count >= 2 and 2 * count >= #names
end

return cels
