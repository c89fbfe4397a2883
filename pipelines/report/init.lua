-- The report: one page for the whole project. docs/report.md is its manual.
--
-- Targets are planned apart, and a target may deliver any number of products. So each product is
-- written under its number, as report/TARGET/N.js, and the page counts up to the last.
local canvas = require "pipelines.pack.canvas"
local copy = require "pipelines.base.copy"
local lists = require "pipelines.base.lists"
local pack = require "pipelines.pack"
local outline = require "pipelines.report.outline"
local pictures = require "pipelines.report.pictures"
local rm = require "rigmill"
local site = require "pipelines.report.site"
local with_pictures = require "pipelines.report.sheets"

local report = {}

local PICTURES = { png = "png", jpg = "jpg", jpeg = "jpg" }

---@type rigmill.Option
report.OPTION = {
  type = "boolean|table",
  default = true,
  summary = "Whether to write report/index.html, or how it shows the game.",
  fields = {
    background = {
      type = "string",
      holds = "path",
      check = function(background)
        local is_good = canvas.colour(background) or PICTURES[rm.file(background).extension]
        return not is_good and "a colour such as 203040, or a PNG or JPEG file"
      end,
      summary = "The game's: RRGGBB, or a PNG or JPEG file.",
    },
    game_size = {
      type = "number",
      min = 1,
      max = 4096,
      summary = "The figure's height in the game.",
    },
  },
}

local PRECISION = 1e4

---What each target of this plan has reported so far.
---@type table<rigmill.Target, { products: integer, folder: string?, findings: table<string, boolean> }>
local progress = setmetatable({}, { __mode = "k" })

local function in_hexadecimal(bytes)
  local digits = {}
  for byte = 0, 255 do
    digits[string.char(byte)] = ("%02x"):format(byte)
  end
  return (bytes:gsub(".", digits))
end

---The pack must come as text in a script. Its pages need not, and mostly stay as they were.
local with_tables = rm.step("report.pack", function(packed, listed, pngs)
  for index, png in ipairs(pngs) do
    listed.pages[index].bytes, listed.pages[index].hash = png.size, rm.hash(png)
  end
  listed.bytes, listed.tables = packed.size, in_hexadecimal(rm.pack.strip(packed):bytes())
  return listed
end, "Gives all that the report page needs to play a pack, but for its pages.")

---None for a pack that only carries a ring for a 3D character.
---@return { outline: rigmill.Future, pages: pack.Page[] }?
local function listing_of(product)
  local rig = product.rig or product.pack and rm.get(pack.read(product.pack))
  if rig and (#rig.slots > 0 or #(rig.optional.ring or {}) == 0) then
    local listed = with_tables(product.pack, outline(rig), lists.pluck(rig.pages, "png"))
    return { outline = listed, pages = rig.pages }
  end
end

---By product, what `report.preview` has already asked for.
local previewed = setmetatable({}, { __mode = "k" })

local function is_flipbook(clip)
  return clip.frames > 0
end

---In a plan: shows an open page the product's pack now, ahead of baking and checks. Frames are left
---out: the page draws those by details that only the whole report has.
---@param product { name: string, pack: rigmill.Blob|rigmill.Future, rig: pack.Rig }
---@param options table the pipeline's
function report.preview(product, options)
  local is_wanted = options.report ~= false and #lists.filter(product.rig.clips, is_flipbook) == 0
  previewed[product] = is_wanted and listing_of(product) or nil
  if previewed[product] then
    rm.preview(previewed[product].outline, { name = product.name, target = rm.target().name })
  end
end

---A copy with short numbers, in which each image has become a file and the name of that file.
local function for_page(value, attach)
  local kind = rm.type(value)
  if kind == "number" then
    return math.floor(value * PRECISION + 0.5) / PRECISION
  elseif kind == "image" then
    return attach("png", pictures.encode(value), value)
  elseif kind ~= "table" then
    return value
  end
  local short = {}
  for key, item in pairs(value) do
    short[key] = for_page(item, attach)
  end
  return short
end

---Refuses a background that is missing, which needs none of the build's work to tell.
---@param options table the pipeline's
function report.check(options)
  local background = type(options.report) == "table" and options.report.background
  if background and not canvas.colour(background) and not rm.exists(background) then
    local MESSAGE = 'report.background is "%s", and there is no such file; check the name'
    rm.fail { code = "option", message = MESSAGE:format(background) }
  end
end

local function game_of(options, attach)
  local own = type(options.report) == "table" and options.report or {}
  local checks = type(options.verify) == "table" and options.verify or {}
  local game = { size = own.game_size or checks.game_size }
  local background = own.background or checks.background
  local colour = background and canvas.colour(background)
  if colour then
    game.colour = ("%02x%02x%02x"):format(unpack(colour))
  elseif background then
    local picture = rm.blob(rm.read(background))
    game.picture = attach(PICTURES[rm.file(background).extension], picture, picture)
  end
  return game
end

---The findings or decisions that no earlier product of the target has shown.
local function untold(items, told)
  local list = {}
  for _, item in ipairs(items) do
    local hash = rm.hash(item)
    if not told[hash] then
      table.insert(list, item)
    end
    told[hash] = true
  end
  return list
end

local function write(path, content)
  rm.write("report/" .. path, content, { diagnostic = true })
end

---@return string digest
local function write_pack(stem, listing)
  local script = site.script(listing.outline:get())
  write(stem .. "-pack.js", script)
  for index, page in ipairs(listing.pages) do
    write(("%s-page-%d.png"):format(stem, index - 1), page.png)
  end
  return rm.hash(script)
end

---In a plan: adds a product to the report, with the findings so far. It waits for every step.
---@param product { name: string, pack: rigmill.Blob|rigmill.Future|nil, rig: pack.Rig?, details: table? }
---@param options table the pipeline's
function report.write(product, options)
  if options.report == false then
    return
  end
  report.check(options)
  local target = rm.target()
  local done = progress[target] or { products = 0, findings = {} }
  progress[target], done.products = done, done.products + 1
  done.folder = done.folder or site.folder(target.name, product.name)
  local stem, attached = ("%s/%d"):format(done.folder, done.products), 0

  local function attach(extension, content, source)
    attached = attached + 1
    local path = ("%s-picture-%d.%s"):format(stem, attached, extension)
    write(path, content)
    return path .. "?" .. rm.hash(source)
  end

  write("index.html", site.page())
  write(".gdignore", "")
  local listing = previewed[product] or listing_of(product)
  local entry = { name = product.name, target = target.name, game = game_of(options, attach) }
  entry.set = rm.choices()
  local details = copy(rm.get(product.details or {}))
  details.sheets = details.sheets and with_pictures(details.sheets, attach)
  entry.details = for_page(details, attach)
  entry.digest = listing and write_pack(stem, listing)
  entry.findings = untold(rm.findings(), done.findings)
  entry.details.decisions = for_page(untold(rm.decisions(), done.findings), attach)
  local number = done.products
  table.insert(target.at_end, function()
    entry.is_last = number == done.products
    write(stem .. ".js", site.script(entry))
  end)
end

return report
