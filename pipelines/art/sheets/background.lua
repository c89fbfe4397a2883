-- Decides whether an opaque image is a figure on a background, and of what colour: a key colour,
-- a flat one, or a checkerboard that was painted to look like transparency.
local decisions = require "pipelines.art.decisions"
local rm = require "rigmill"

local background = {}

---What rm.sheet.clear takes.
---@class sheets.Background
---@field colour integer[]
---@field other? integer[] the second colour of a checkerboard
---@field tolerance integer
---@field everywhere boolean
---@field soft boolean

---Colours that people choose because no figure has them: magenta, green, cyan and blue.
local KEYS = { { 255, 0, 255 }, { 0, 255, 0 }, { 0, 255, 255 }, { 0, 0, 255 } }
local NEAR_KEY = 72 -- levels: a generator's green screen is only roughly green
local GREY_SPREAD = 20 -- levels between the channels of a white, a grey or a black
local EXTREME = 40 -- levels from white or black
local RULE_SHARE = 0.15 -- of an image, at most, has the colour of the lines ruled on it
local CHECKER_SHARE = 0.2 -- of the border, for each of its two greys
local CHECKER_CROSSINGS = 5 -- from one of those to the other, along its top and its left

---An edge is soft if this share of it is mixed with the background, through this many colours. A figure may
---well have a few near white or black, but none near a key; and a checkerboard is seldom behind hard edges.
local FAINT_SHARE, FAINT_COLOURS, FAINT_COLOURS_BY_KEY = 0.05, 10, 3

---A JPEG rings beside every edge, so nearly all of its edges start very near the background.
local RINGING_SHARE, RINGING_TOLERANCE = 0.7, 12
local SOFT_TOLERANCE, NOISE_FACTOR, MOST_TOLERANCE = 4, 2, 40

---A figure is at least this share of its image, in height or in width, or this many pixels in both.
local FIGURE_SHARE, FIGURE_SIDE = 0.3, 16

---In levels of the channel that differs most.
local function apart(colour, other)
  local most = 0
  for channel, level in ipairs(colour) do
    most = math.max(most, math.abs(other[channel] - level))
  end
  return most
end

local function is_key(colour)
  for _, key in ipairs(KEYS) do
    if apart(key, colour) <= NEAR_KEY then
      return true
    end
  end
  return false
end

local function is_grey(colour)
  return math.max(unpack(colour)) - math.min(unpack(colour)) <= GREY_SPREAD
end

---An artist who draws black on 1, 1, 1 has kept that colour for the background.
local function is_set_apart(found)
  local is_pure = math.max(unpack(found.colour)) == 0 or math.min(unpack(found.colour)) == 255
  return found.has_twin and not is_pure
end

---Eyes and outlines are white and black, so those may be the figure's too.
local function may_be_in_figure(colour, is_soft)
  if is_soft then
    return not is_key(colour)
  end
  return math.min(unpack(colour)) >= 255 - EXTREME or math.max(unpack(colour)) <= EXTREME
end

---@return sheets.Background
local function settings_of(found, other)
  local fewest = (other or is_key(found.colour)) and FAINT_COLOURS_BY_KEY or FAINT_COLOURS
  local noise = math.max(found.noise, other and other.noise or 0)
  local soft = found.faint >= FAINT_SHARE and found.faint_colours >= fewest
  local tolerance = NOISE_FACTOR * noise
  if soft then
    tolerance = tolerance + (found.ringing >= RINGING_SHARE and RINGING_TOLERANCE or SOFT_TOLERANCE)
  end
  return {
    colour = found.colour,
    other = other and other.colour,
    tolerance = math.min(tolerance, MOST_TOLERANCE),
    everywhere = not other and (is_set_apart(found) or not may_be_in_figure(found.colour, soft)),
    soft = soft,
  }
end

---@param settings sheets.Background
---@return string
function background.describe(settings)
  return settings.other and "a painted checkerboard"
    or ("a background of #%02x%02x%02x"):format(unpack(settings.colour))
end

---What a user is told of a background that was cleared.
---@param settings sheets.Background
---@return string
function background.note(settings)
  return ("cleared %s; background=none keeps it"):format(background.describe(settings))
end

local function candidate_of(found, other)
  local border = found.border + (other and other.border or 0)
  local share = found.share + (other and other.share or 0)
  local signs = decisions
    .signs()
    :add(is_key(found.colour) and decisions.ramp(share, 0.05, 0.2), 1.2, "it is a key colour")
    :add(decisions.ramp(border, 0.4, 0.85), 0.9, "it runs round the border")
    :add(found.is_inside_rules, 0.6, "it fills the image inside a thin line")
    :add(is_grey(found.colour), 0.2, "it has no hue")
    :add(decisions.ramp(share, 0.25, 0.1), -1, "there is little of it")
  local settings = settings_of(found, other)
  local option = ("background=%02x%02x%02x"):format(unpack(found.colour))
  return signs:candidate("drawn on " .. background.describe(settings), settings, option)
end

local function is_checker_square(found)
  return found ~= nil and is_grey(found.colour) and found.border >= CHECKER_SHARE
end

---How often a walk along one edge passes from one of two colours to the other.
local function crossings(image, colours, across, down)
  local near, count, last = apart(colours[1], colours[2]) / 3, 0, nil
  for place = 0, across * image.width + down * image.height - 1 do
    local pixel = { image:get(across * place, down * place) }
    for index, colour in ipairs(colours) do
      if apart(colour, pixel) < near then
        count, last = count + (last and last ~= index and 1 or 0), index
      end
    end
  end
  return count
end

---Shaded paper has two greys round its edge too, but passes from one to the other only once or twice.
local function is_checkerboard(image, first, second)
  if not (is_checker_square(first) and is_checker_square(second)) then
    return false
  end
  local colours = { first.colour, second.colour }
  local along_edges = crossings(image, colours, 1, 0) + crossings(image, colours, 0, 1)
  return along_edges >= CHECKER_CROSSINGS
end

---A tile or a block has one colour all round it too, but only specks inside.
local function holds_a_figure(cleared)
  local box = cleared:box()
  if not box then
    return false
  end
  local width, height = box[3] - box[1], box[4] - box[2]
  local is_large = height >= FIGURE_SHARE * math.min(cleared.width, cleared.height) / 2
    and math.max(width / cleared.width, height / cleared.height) >= FIGURE_SHARE
  return is_large or math.min(width, height) >= FIGURE_SIDE
end

---@param text string "ff00ff", with or without "#"
---@return integer[]? colour
function background.parse(text)
  local red, green, blue = text:match "^#?(%x%x)(%x%x)(%x%x)$"
  return red and { tonumber(red, 16), tonumber(green, 16), tonumber(blue, 16) }
end

local function from_option(colour, measured)
  for _, found in ipairs(measured) do
    if apart(colour, found.colour) <= NOISE_FACTOR * found.noise then
      return settings_of(found)
    end
  end
  return { colour = colour, tolerance = 0, everywhere = true, soft = false }
end

---In a step: an image without its background.
---@param image rigmill.Image
---@param file rigmill.File
---@param option? string "none", "auto" or a colour
---@return rigmill.Image
---@return sheets.Background? cleared
---@return art.Decision?
function background.clear(image, file, option)
  local measured = option ~= "none" and rm.sheet.colours(image) or {}
  local given = background.parse(option or "")
  if given then
    local settings = from_option(given, measured)
    return rm.sheet.clear(image, settings), settings
  elseif #measured == 0 then
    return image
  end

  local opaque = decisions.signs():add(true, 0.5, "no one colour surrounds it")
  local candidates = { opaque:candidate("opaque all over", nil, "background=none") }
  for _, found in ipairs(measured) do
    found.is_inside_rules = found.share > 0.5
      and measured[1].share < RULE_SHARE
      and measured[1].border > 0.9
  end
  local is_checkered = is_checkerboard(image, measured[1], measured[2])
  if is_checkered then
    table.insert(candidates, candidate_of(measured[1], measured[2]))
  end
  for index = is_checkered and 3 or 1, #measured do
    table.insert(candidates, candidate_of(measured[index]))
  end
  local question = { question = "background", subject = file.name, file = file }
  local decision = decisions.choose(question, candidates)
  local settings = decision.chosen.value
  local cleared = settings and rm.sheet.clear(image, settings)
  if cleared and holds_a_figure(cleared) then
    return cleared, settings, decision
  end
  return image
end

---The same, and tells what it decided and did.
---@param image rigmill.Image
---@param file rigmill.File
---@param option? string
---@return rigmill.Image
---@return sheets.Background? cleared
function background.clear_and_tell(image, file, option)
  local cleared, settings, decision = background.clear(image, file, option)
  if decision then
    decisions.record(decision)
  end
  if settings then
    local message = background.note(settings)
    rm.finding { severity = "note", code = "sheet", file = file, message = message }
  end
  return cleared, settings
end

return background
