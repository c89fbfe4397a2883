-- Palette swaps and team colours: more skins from one set of art. docs/textures.md is the manual.
local canvas = require "pipelines.pack.canvas"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local maps = require "pipelines.atlas.maps"
local rm = require "rigmill"

local palettes = {}

---Colours are numbers: 0xRRGGBB.
---@class atlas.Palette
---@field name string of its skin
---@field swaps integer[][] each from one colour to another
---@field shades boolean whether lighter and darker shades change too
---@field team? integer for what the mask covers

local MOST_PALETTES = 256

---@type rigmill.Option
palettes.OPTION = {
  each = { type = "string|table", holds = "path", each = { type = "string" } },
  summary = "Skins in other colours, by name: a team's colour for the mask, a table from old "
    .. "colours to new, or an image with the old along its top and the new along its bottom.",
}

local function code_of(red, green, blue)
  return (red * 256 + green) * 256 + blue
end

local function colour_in(name, text)
  local colour = canvas.colour(type(text) == "number" and ("%06d"):format(text) or text)
  if not colour or colour[4] < 255 then
    local MESSAGE = 'option "palettes.%s" has "%s"; write a colour with no alpha, such as #3050c0'
    rm.fail { code = "option", message = MESSAGE:format(name, text) }
  end
  return code_of(unpack(colour --[[@as integer[] ]]))
end

local swaps_in = rm.step("palettes.read", function(file)
  local image, swaps, known = rm.image.decode(file), {}, {}
  for x = 0, image.width - 1 do
    local from, to = code_of(image:get(x, 0)), code_of(image:get(x, image.height - 1))
    local is_drawn = select(4, image:get(x, 0)) > 0
    if is_drawn and not known[from] then
      known[from] = to
      table.insert(swaps, { from, to })
    elseif is_drawn and known[from] ~= to then
      local MESSAGE = "it turns #%06x into both #%06x and #%06x; a palette has each old colour "
        .. "in its top row, and the new one below it in its bottom row"
      rm.fail { file = file, message = MESSAGE:format(from, known[from], to) }
    end
  end
  return swaps
end, "Reads a palette swap from an image.")

local function read(name, given)
  if type(given) == "string" and given:find "%.%w+$" then
    return { swaps = rm.get(swaps_in(rm.file(given))) }
  elseif type(given) == "string" then
    return { swaps = {}, team = colour_in(name, given) }
  end
  local palette = { swaps = {}, team = given.team and colour_in(name, given.team) }
  for from, to in pairs(given) do
    if from ~= "team" then
      table.insert(palette.swaps, { colour_in(name, from), colour_in(name, to) })
    end
  end
  return palette
end

---In a plan.
---@param option? table as palettes.OPTION describes
---@param pixel_art? boolean it has only the colours that the artist chose, so those alone change
---@return atlas.Palette[] by name
function palettes.read(option, pixel_art)
  local all = {}
  for name, given in pairs(option or {}) do
    if type(name) ~= "string" or #all == MOST_PALETTES then
      local MESSAGE = 'option "palettes" must hold at most %d, each under a name that is no number'
      rm.fail { code = "option", message = MESSAGE:format(MOST_PALETTES) }
    end
    local palette = read(name, given)
    palette.name, palette.shades = name, not pixel_art
    table.insert(all, palette)
  end
  return all
end

---In a step.
---@param piece atlas.Piece
---@param palette atlas.Palette
---@param mask? atlas.MapSource
---@param size { width: integer, height: integer } of the piece's canvas
---@return atlas.Piece
function palettes.apply(piece, palette, mask, size)
  if not piece.image then
    return piece
  end
  local colours = { swaps = palette.swaps, shades = palette.shades, team = palette.team }
  colours.mask = palette.team and mask and maps.fit("mask", mask, piece, size)
  return { image = rm.maps.recolour(piece.image, colours), left = piece.left, top = piece.top }
end

---@param image string
---@param palette atlas.Palette
---@return string
function palettes.image_name(image, palette)
  return image .. "#" .. palette.name
end

---@param name string of a skin
---@param first pack.Skin
local function twin_name(name, first, palette)
  return name == first.name and palette.name or name .. "_" .. palette.name
end

---All that a skin shows, with what it takes from the first, in a palette's images.
---@param skin pack.Skin
---@param skins pack.Skin[] all that were drawn
---@return pack.Skin
local function recoloured(skin, skins, palette)
  local new, filled = copy(skin), {}
  new.name, new.parts = twin_name(skin.name, skins[1], palette), {}
  for _, owner in ipairs { skin, skins[1] } do
    for _, part in ipairs(owner.parts) do
      local look = part.slot .. "\0" .. part.look
      if not filled[look] then
        filled[look], part = true, copy(part)
        part.image = palettes.image_name(part.image, palette)
        part.matrix = part.matrix and copy(part.matrix)
        part.borrowed = owner == skins[1] and #skins > 1 and 1 or nil
        table.insert(new.parts, part)
      end
    end
  end
  return new
end

---A pixel character's twin turns to the twins of its views. That of the first skin turns as the first
---character does.
---@param faces table<string, string>[] for each character, its skins by facing
---@return table<string, string>[]
local function twin_faces(faces, first, palette)
  local twins = lists.map(faces, function(face)
    local twin = {}
    for facing, name in pairs(face) do
      twin[facing] = twin_name(name, first, palette)
    end
    return twin
  end)
  if twins[1] and twins[1].down ~= palette.name then
    table.insert(twins, copy(twins[1]))
    twins[#twins].down = palette.name
  end
  return twins
end

---Gives each skin a twin in each palette: "blue" for the first skin, and "gold_blue" for "gold".
---@param rig pack.Rig changed in place
---@param all atlas.Palette[]
function palettes.add_skins(rig, all)
  local skins, taken = lists.append({}, rig.skins), lists.by_name(rig.skins)
  local faces = (rig.optional or {}).face or {}
  local drawn_faces = lists.append({}, faces)
  for _, palette in ipairs(all) do
    lists.append(faces, twin_faces(drawn_faces, skins[1], palette))
    for _, skin in ipairs(skins) do
      local new = recoloured(skin, skins, palette)
      if taken[new.name] then
        local MESSAGE = 'option "palettes.%s" would make a second skin named "%s"; rename it'
        rm.fail { code = "option", message = MESSAGE:format(palette.name, new.name) }
      end
      taken[new.name] = new
      table.insert(rig.skins, new)
    end
  end
end

---In a plan.
---@param palette atlas.Palette
---@param plain atlas.Entry[]
---@param changed atlas.Entry[] the same in that palette
function palettes.warn_if_unused(palette, plain, changed)
  for index, entry in ipairs(plain) do
    if rm.hash(rm.get(entry.picture)) ~= rm.hash(rm.get(changed[index].picture)) then
      return
    end
  end
  local mend = palette.team and "save a NAME_mask.png that is white where the team's colour goes"
    or "check its old colours against the art's"
  local message = ('the palette "%s" changes no pixel; %s'):format(palette.name, mend)
  rm.finding { code = "palette", message = message }
end

return palettes
