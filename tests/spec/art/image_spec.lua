local Project = require "tests.support.project"
local png = require "tests.support.png"

local function noise(x, y)
  return (x * 37 + y * 11) % 256, (x * y * 7) % 256, (x + y * 91) % 256, (x * 53 + y * 29) % 255 + 1
end

-- Runs `body` in a step, with `image` decoded from the bytes, and gives the project.
local function with_image(bytes, body)
  local pipeline = [[
    local rm = require "rigmill"
    local work = rm.step("work", function(file)
      local image = rm.image.decode(file)
      %s
    end)
    return function()
      for name, value in pairs(work(rm.file "in.png"):get()) do
        local is_image = rm.type(value) == "image"
        rm.write(name, is_image and rm.image.encode(value) or rm.json.encode(value))
      end
    end]]
  return Project { ["in.png"] = bytes, ["pipeline.lua"] = pipeline:format(body) }
end

local function results(picture, body)
  local project, found = with_image(picture:encode(), body), {}
  project:build()
  for name, bytes in pairs(project:outputs()) do
    found[name] = bytes:sub(1, 8) == png.SIGNATURE and png.decode(bytes) or bytes
  end
  return found
end

describe("the image plugin", function()
  it("crops, flips and turns", function()
    local found = results(
      png.picture(5, 3, noise),
      [[return { same = image, x = image:flip(), y = image:flip "y", right = image:rotate(90),
        half = image:rotate(180), left = image:rotate(-90), crop = image:crop(3, -1, 4, 3),
        region = image:region(1, 0, 2, 3, { rotate = 90 }), size = rm.image.size(file) }]]
    )
    local function check(name, width, height, source)
      local expected = png.picture(width, height, function(x, y)
        local u, v = source(x, y)
        if u < 5 and v >= 0 then
          return noise(u, v)
        end
      end)
      assert.equal(0, found[name]:difference(expected), name)
    end
    -- stylua: ignore start
    check("same", 5, 3, function(x, y) return x, y end)
    check("x", 5, 3, function(x, y) return 4 - x, y end)
    check("y", 5, 3, function(x, y) return x, 2 - y end)
    check("right", 3, 5, function(x, y) return y, 2 - x end)
    check("half", 5, 3, function(x, y) return 4 - x, 2 - y end)
    check("left", 3, 5, function(x, y) return 4 - y, x end)
    check("crop", 4, 3, function(x, y) return x + 3, y - 1 end)
    check("region", 3, 2, function(x, y) return y + 1, 2 - x end)
    -- stylua: ignore end
    assert.equal('{"height":3,"width":5}', found.size)
  end)

  it("finds boxes, trims, fills and unpremultiplies", function()
    local picture = png.picture(70, 9):fill(20, 2, 30, 3, 9, 9, 9):fill(3, 7, 1, 1, 9, 9, 9, 10)
    local found = results(
      picture,
      [[local piece = image:trim()
        return { loose = image:box(), solid = image:box(128), blank = rm.image.new(4, 4):trim(),
          place = { piece.left, piece.top }, trimmed = piece.image,
          straight = rm.image.new(1, 1, { 64, 0, 200, 128 }):unpremultiply(),
          bytes = rm.image.new(1, 1, "\1\2\3\4") }]]
    )
    assert.same({ "[3,2,50,8]", "[20,2,50,5]", "[3,2]" }, { found.loose, found.solid, found.place })
    assert.equal('{"left":0,"top":0}', found.blank)
    assert.same({ 47, 6 }, { found.trimmed.width, found.trimmed.height })
    assert.same({ 128, 0, 255, 128 }, { found.straight:get(0, 0) })
    assert.same({ 1, 2, 3, 4 }, { found.bytes:get(0, 0) })
  end)

  it("scales by area with no dark fringe, or by the nearest pixel", function()
    local found = results(
      png.picture(4, 2):fill(0, 0, 3, 2, 255, 255, 255):fill(0, 0, 1, 2, 255, 0, 1),
      [[return { half = image:scale(0.5), big = image:scale(3, { filter = "nearest" }),
        wide = image:scale(nil, { width = 8, height = 1 }), moved = image:scale(1, { x = 0.25 }) }]]
    )
    assert.same({ 255, 128, 128, 255 }, { found.half:get(0, 0) })
    assert.same({ 255, 255, 255, 128 }, { found.half:get(1, 0) })
    local big = png.picture(12, 6):fill(0, 0, 9, 6, 255, 255, 255):fill(0, 0, 3, 6, 255, 0, 1)
    assert.equal(0, found.big:difference(big))
    assert.same({ 0, 0, 6, 1 }, found.wide:box())
    assert.same({ 255, 0, 1, 191 }, { found.moved:get(0, 0) })
  end)

  it("scales a piece exactly as it scales the whole canvas", function()
    local picture = png.picture(61, 47, function(x, y)
      if x > 12 and x < 50 and y > 6 and y < 40 then
        return noise(x, y)
      end
    end)
    local found = results(
      picture,
      [[local equal = 0
        for case = 1, 40 do
          local factor = 0.07 * case
          local options = { x = case % 3 / 3, y = 0.5, filter = case % 4 == 0 and "nearest" or "area" }
          local whole = image:scale(factor, options):trim()
          local piece = rm.image.scale(image:trim(), factor, options)
          equal = equal + (piece.image and rm.hash(whole) == rm.hash(piece) and 1 or 0)
        end
        return { equal = equal }]]
    )
    assert.equal("40", found.equal)
  end)

  it("refuses a bad file by name, with the cause", function()
    local good = png.picture(20, 20, noise):encode()
    local function sized(width, height, rows)
      local header = png.chunk("IHDR", png.u32(width) .. png.u32(height) .. "\8\6\0\0\0")
      return png.SIGNATURE
        .. header
        .. png.chunk("IDAT", png.deflate(rows))
        .. png.chunk("IEND", "")
    end
    for cause, bytes in pairs {
      ["ends inside its IDAT"] = good:sub(1, 200),
      ["checksum"] = good:sub(1, 99) .. "xx" .. good:sub(102),
      ["git lfs pull"] = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
      ["empty"] = "",
      ["GIF"] = "GIF89a",
      ["past the limit"] = sized(30000, 30000, "\0"),
      ["too few pixels"] = sized(8000, 8000, "\0"),
      ["too many pixels"] = sized(1, 1, ("\0"):rep(1e6)),
      ["unknown filter"] = sized(1, 1, "\5\0\0\0\0"),
      ["JPEG ends"] = "\255\216\255\224\0\6JFIF",
      ["Huffman table"] = "\255\216\255\196\0\19\0" .. ("\99"):rep(16) .. "\255\217",
    } do
      local finding = with_image(bytes, "return {}"):fail()
      assert.equal("in.png", finding.file)
      assert.matches(cause, finding.message, 1, true)
    end
  end)
end)
