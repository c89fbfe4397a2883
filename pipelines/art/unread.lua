-- Tells of art in formats that rigmill does not read, so that none is left out in silence.
local lists = require "pipelines.base.lists"
local rm = require "rigmill"

local PICTURES = " avif clip heic piskel procreate pxo pyxel svg tif tiff xcf "
local SHEET_DATA = " tpsheet "

local function is_among(extensions, file)
  return extensions:find(" " .. file.extension .. " ", 1, true) ~= nil
end

---A picture that has been exported under its own name needs no word.
---@param source art.Source
---@param readable rigmill.File[] those of its files that have a reader
return function(source, readable)
  local by_stem, pictures, first = {}, {}, nil
  for _, file in ipairs(readable) do
    by_stem[file.stem] = file
  end
  for _, file in ipairs(source.files) do
    if is_among(PICTURES, file) and not by_stem[file.stem] then
      pictures[#pictures + 1], first = source:relative(file), first or file
    elseif is_among(SHEET_DATA, file) and by_stem[file.stem] then
      local message = "rigmill does not read this form of sheet data; unless the sheet is a grid, "
        .. "export the data as JSON or Starling XML"
      rm.finding { severity = "note", code = "ignored", file = file, message = message }
    end
  end
  if first then
    local MESSAGE = "left out, as in no format that rigmill reads: %s; export frames as PNG"
    local message = MESSAGE:format(lists.some_of(pictures))
    rm.finding { severity = "note", code = "ignored", file = first, message = message }
  end
end
