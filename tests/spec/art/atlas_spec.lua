local Project = require "tests.support.project"
local json = require "dkjson"
local layouts = require "tests.support.layouts"
local png = require "tests.support.png"

local PIPELINE = [[
local rm = require "rigmill"
local atlas = require "pipelines.atlas"
local piece = rm.step("piece", function(file)
  return rm.image.decode(file):trim()
end)
return rm.pipeline("test", { atlas = atlas.OPTION, pieces = { type = "boolean" } }, function(options)
  local entries = {}
  for index, file in ipairs(rm.glob "art/*.png") do
    local size = rm.image.size(file):get()
    entries[index] = { name = file.stem, group = file.stem:match "^%a*", width = size.width,
      height = size.height, picture = (options.pieces and piece or rm.image.decode)(file) }
  end
  local built = atlas.build(entries, options.atlas)
  rm.write("images.json", rm.json.encode(built.images))
  for index, page in ipairs(built.pages) do
    rm.write(index .. ".png", page.png)
  end
end) {}]]

local function project_of(pictures)
  local project = Project { ["pipeline.lua"] = PIPELINE }
  for name, picture in pairs(pictures) do
    project:write("art/" .. name .. ".png", picture:encode())
  end
  return project
end

local function build(project, ...)
  local arguments = {}
  for _, setting in ipairs { ... } do
    table.insert(arguments, "--set")
    table.insert(arguments, setting)
  end
  local summary, pages = project:build(unpack(arguments)), {}
  while project:read(("out/%d.png"):format(#pages + 1)) do
    pages[#pages + 1] = png.decode(project:read(("out/%d.png"):format(#pages + 1)))
  end
  return json.decode(project:read "out/images.json"), pages, summary
end

local function mixed(count, seed)
  local pictures = {}
  math.randomseed(seed)
  for index = 1, count do
    local width, height = math.random(1, 20), math.random(1, 20)
    local picture = png.picture(24, 24)
    picture:fill(math.random(0, 4), math.random(0, 4), width, height, index, width, height)
    pictures[("%s%d"):format(index % 3 == 0 and "run" or "walk", index)] = picture
  end
  return pictures
end

local function assert_rebuilds(pictures, images, pages)
  for _, image in ipairs(images) do
    local rebuilt = png.picture(image.full_width, image.full_height)
    for y = 0, (image.height or 0) - 1 do
      for x = 0, image.width - 1 do
        rebuilt:set(
          image.left + x,
          image.top + y,
          pages[image.page + 1]:get(image.x + x, image.y + y)
        )
      end
    end
    assert.equal(0, rebuilt:difference(pictures[image.name]), image.name)
  end
end

describe("an atlas", function()
  it("rebuilds every picture from region and offset, under any options", function()
    local pictures = mixed(40, 1)
    pictures.blank = png.picture(5, 5)
    local project = project_of(pictures)
    for _, settings in ipairs {
      {},
      { "atlas.size=64", "atlas.extrude=2", "pieces=true" },
      { "atlas.trim=false", "atlas.padding=0", "atlas.border=0", "pieces=true" },
      { "atlas.trim=false", "atlas.palette=false", "atlas.compression=12", "atlas.bleed=4" },
    } do
      local images, pages = build(project, unpack(settings))
      assert.equal(41, #images)
      assert_rebuilds(pictures, images, pages)
    end
  end)

  it("keeps frames off each other and off all four edges", function()
    local images, pages = build(project_of(mixed(90, 2)), "atlas.padding=1", "atlas.size=100")
    assert.is_true(#pages > 1)
    for index, image in ipairs(images) do
      local page = pages[image.page + 1]
      assert.is_true(page.width <= 100 and page.height <= 100 and image.x >= 1 and image.y >= 1)
      assert.is_true(image.x + image.width < page.width and image.y + image.height < page.height)
      for _, other in ipairs { unpack(images, index + 1) } do
        local beside = image.x > other.x + other.width or other.x > image.x + image.width
        local above = image.y > other.y + other.height or other.y > image.y + image.height
        assert.is_true(image.page ~= other.page or beside or above)
      end
    end
  end)

  it("extrudes the trimmed edge, corners too", function()
    local square = png.picture(12, 12):fill(4, 4, 4, 4, 200, 10, 20)
    local _, pages = build(project_of { a = square }, "atlas.extrude=2", "atlas.border=0")
    assert.equal(0, pages[1]:difference(png.picture(8, 8):fill(0, 0, 8, 8, 200, 10, 20)))
  end)

  it("leaves no dark halo: every neighbour of white is white, with alpha 0", function()
    local disc = png.picture(15, 15, function(x, y)
      if (x - 7) ^ 2 + (y - 7) ^ 2 < 30 then
        return 255, 255, 255
      end
    end)
    local images, pages = build(project_of { a = disc })
    assert_rebuilds({ a = disc }, images, pages)
    local page, bled = pages[1], 0
    for y = 1, page.height - 2 do
      for x = 1, page.width - 2 do
        for near = 0, select(4, page:get(x, y)) > 0 and 8 or -1 do
          local red, green, blue, alpha = page:get(x + near % 3 - 1, y + math.floor(near / 3) - 1)
          assert.same({ 255, 255, 255 }, { red, green, blue })
          bled = bled + (alpha == 0 and 1 or 0)
        end
      end
    end
    assert.is_true(bled > 40)
  end)

  it("gives the same bytes whatever order the files were made in", function()
    local outputs = {}
    for _, range in ipairs { { 1, 12, 1 }, { 12, 1, -1 } } do
      local project = project_of {}
      for index = range[1], range[2], range[3] do
        project:write(
          ("art/a%d.png"):format(index),
          png.picture(6, 6):fill(0, 0, 6, 6, index, 0, 0):encode()
        )
      end
      project:build()
      table.insert(outputs, project:outputs())
    end
    assert.same(outputs[1], outputs[2])
  end)

  it("stores equal images once, and a small character on one tight page", function()
    local pictures = {}
    for index = 1, 18 do
      pictures["part" .. index] = png.picture(60, 60):fill(index, 3, 10, 10, index % 9, 0, 0)
    end
    local images, pages = build(project_of(pictures), "atlas.size=64")
    assert.same({ 1, 36, 36 }, { #pages, pages[1].width, pages[1].height })
    assert_rebuilds(pictures, images, pages)
  end)

  it("redoes one page when a frame is redrawn a little larger", function()
    local pictures = mixed(200, 3)
    pictures.walk1 = png.picture(24, 24):fill(0, 0, 12, 12, 1, 2, 3)
    local project = project_of(pictures)
    local _, pages = build(project, "atlas.size=80")
    local before = project:outputs()
    project:write("art/walk1.png", pictures.walk1:fill(0, 0, 13, 13, 1, 2, 3):encode())
    build(project, "atlas.size=80")
    local changed = 0
    for path, bytes in pairs(project:outputs()) do
      changed = changed + (path:find "png$" and bytes ~= before[path] and 1 or 0)
    end
    assert.is_true(#pages > 5)
    assert.equal(1, changed)
  end)

  it("needs no more pages for roomy canvases than for the art on them", function()
    local pictures = {}
    for index = 1, 45 do
      pictures["walk" .. index] = png.picture(60, 40):fill(20, 20, 10, 10, index, 0, 0)
    end
    local images, pages = build(project_of(pictures), "atlas.size=64") -- 25 fill a page
    assert.equal(2, #pages)
    assert_rebuilds(pictures, images, pages)
  end)

  it("stays near a tight packing, and most small edits change one page", function()
    for _, kind in ipairs {
      { frames = 45, width = 330, height = 480, variety = 0.5 },
      { frames = 100, width = 600, height = 800, variety = 0.6 },
      { frames = 300, width = 200, height = 260, variety = 0.4 },
    } do
      kind.seeds, kind.edits = 4, 8
      local share_of_allowed_pages, steady_share = layouts(kind)
      assert.is_true(share_of_allowed_pages <= 1)
      assert.is_true(steady_share > 0.5)
    end
  end)

  it("gives an image past the page size a page of its own, and says so", function()
    local pictures = mixed(3, 4)
    pictures.tall = png.picture(3, 70):fill(0, 0, 3, 70, 1, 2, 3)
    local images, pages, summary =
      build(project_of(pictures), "atlas.size=40", "atlas.power_of_two=true")
    assert_rebuilds(pictures, images, pages)
    local page = pages[images[2].page + 1]
    assert.same({ "tall", 8, 128 }, { images[2].name, page.width, page.height })
    assert.equal(1, #summary.findings)
    assert.matches('"tall" needs a page', summary.findings[1].message)
  end)

  it("names an image that no page could hold with its margins", function()
    local project = project_of { tall = png.picture(1, 32768):fill(0, 0, 1, 32768, 1, 2, 3) }
    assert.matches('^image "tall" needs a page of 3x32770.*scale', project:fail().message)
    assert.equal(32768, select(2, build(project, "atlas.border=0"))[1].height)
  end)
end)
