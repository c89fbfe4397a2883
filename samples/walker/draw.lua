-- Draws art/ as an artist might deliver it: each animation on a canvas of its own, the walks a
-- little larger than the idles, and a soft shadow redrawn under each. The sample does not need
-- this script. To run it: luajit draw.lua, with rsvg-convert and pngquant installed.

local INK, SKIN, BLUSH, HAIR = "#2b2140", "#ffd2ad", "#ff9d8a", "#7a3f2e"
local COAT, COAT_DARK, COAT_LIGHT = "#ffc43d", "#ee9b25", "#ffe08a"
local WOOL, WOOL_DARK, WOOL_LIGHT = "#2aa7a0", "#1c7f86", "#63cfbf"
local RED, RED_DARK, JEANS, JEANS_DARK = "#ef5350", "#c03a4b", "#4a5a9c", "#37427a"
local PACK, PACK_DARK, CREAM = "#a9683f", "#824a35", "#fff4e0"
local LINE = 11

-- The origin is on the ground between the feet, and the figure is 1000 high.
local HIP, THIGH, SHIN, ANKLE = -292, 117, 117, -62
local STRIDE, LIFT = 105, 62

local out = {}

local function put(format, ...)
  out[#out + 1] = format:format(...)
end

local function shape(path, fill)
  put('<path d="%s" fill="%s" stroke="%s" stroke-width="%d"/>', path, fill, INK, LINE)
end

local function paint(path, fill)
  put('<path d="%s" fill="%s"/>', path, fill)
end

local function stroke(path, colour, width)
  put('<path d="%s" fill="none" stroke="%s" stroke-width="%g"/>', path, colour, width)
end

local function tube(path, colour, width)
  stroke(path, INK, width + 2 * LINE)
  stroke(path, colour, width)
end

local function oval(x, y, across, down)
  local PATH = "M%g %g a%g %g 0 1 0 %g 0 a%g %g 0 1 0 %g 0z"
  return PATH:format(x - across, y, across, down, 2 * across, across, down, -2 * across)
end

local function moved(x, y, degrees, draw, ...)
  put('<g transform="translate(%g %g) rotate(%g)">', x, y, degrees)
  draw(...)
  put "</g>"
end

-- Heads are drawn about the neck. ---------------------------------------------------------------

local function hat()
  shape("M-158 -238 C-160 -350 -85 -389 0 -389 C85 -389 160 -350 158 -238z", WOOL)
  paint("M-148 -250 C-146 -330 -100 -366 -52 -376 C-95 -345 -108 -300 -108 -255z", WOOL_DARK)
  stroke("M52 -356 Q98 -344 116 -306", WOOL_LIGHT, 16)
  shape(
    "M-172 -252 Q0 -312 172 -252 Q186 -222 172 -190 Q0 -246 -172 -190 " .. "Q-186 -222 -172 -252z",
    CREAM
  )
  for x = -132, 132, 44 do
    local y = -266 + (x / 172) ^ 2 * 29
    stroke(("M%g %g v32"):format(x, y), "#e6d0b3", 9)
  end
end

local function face(x)
  for _, eye in ipairs { x - 58, x + 58 } do
    paint(oval(eye, -122, 17, 25), INK)
    paint(oval(eye + 5, -131, 6, 8), "white")
    paint(oval(eye + (eye > x and 4 or -22), -78, 21, 13), BLUSH)
  end
  stroke(("M%g -72 q22 24 44 0"):format(x - 20), INK, 9)
end

local function side_head()
  shape("M-160 -210 Q-196 -120 -172 -62 Q-150 -70 -140 -52 Q-112 -58 -90 -36 L0 -200z", HAIR)
  shape(oval(10, -138, 156, 138), SKIN)
  shape(
    "M-160 -205 Q-150 -110 -98 -84 Q-72 -130 -66 -178 Q-28 -160 4 -196 "
      .. "Q44 -160 84 -198 Q124 -160 166 -176 L160 -240 L0 -260z",
    HAIR
  )
  shape(oval(-106, -104, 26, 30), SKIN)
  face(54)
  hat()
end

local function ears()
  shape(oval(-156, -108, 26, 30), SKIN)
  shape(oval(156, -108, 26, 30), SKIN)
end

local function front_head()
  shape(oval(0, -140, 176, 112), HAIR)
  ears()
  shape(oval(0, -138, 154, 138), SKIN)
  shape(
    "M-160 -205 L-154 -134 Q-116 -150 -100 -190 Q-56 -160 -20 -198 Q30 -158 72 -198 "
      .. "Q110 -150 154 -134 L160 -205 L0 -260z",
    HAIR
  )
  face(0)
  hat()
end

local function back_head()
  ears()
  shape(
    "M-162 -210 Q-176 -100 -134 -40 Q-104 -46 -84 -16 Q-44 -30 0 -6 Q44 -30 84 -16 "
      .. "Q104 -46 134 -40 Q176 -100 162 -210 L0 -260z",
    HAIR
  )
  hat()
end

-- The side view ---------------------------------------------------------------------------------

local function side_boot(colour)
  shape("M-44 -52 H40 V-6 Q96 -4 96 40 V56 H-44z", colour)
  shape("M-48 38 H100 V56.5 H-48z", CREAM)
end

local function side_leg(hip_x, hip_y, foot, trousers, boot)
  local x, y = foot.x - hip_x, ANKLE - foot.lift - hip_y
  local reach = math.min(math.sqrt(x * x + y * y), THIGH + SHIN)
  local angle = math.atan2(y, x) - math.acos(reach / (THIGH + SHIN))
  local knee_x, knee_y = hip_x + THIGH * math.cos(angle), hip_y + THIGH * math.sin(angle)
  local PATH = "M%g %g Q%g %g %g %g"
  tube(PATH:format(hip_x, hip_y, knee_x, knee_y, foot.x, ANKLE - foot.lift - 30), trousers, 68)
  moved(foot.x, ANKLE - foot.lift, foot.lift / 4, side_boot, boot)
end

local function arm(colour)
  shape(oval(14, 196, 36, 36), SKIN)
  shape("M-36 0 Q-34 -38 0 -38 Q36 -38 38 0 L56 172 Q14 190 -30 178 Q-46 90 -36 0z", colour)
end

local function side_body(swing, flutter)
  moved(62, -545, swing, arm, COAT_DARK)
  shape("M-96 -572 Q-214 -584 -222 -500 L-226 -392 Q-222 -350 -170 -350 H-96z", PACK)
  shape("M-96 -572 Q-214 -584 -222 -500 L-223 -478 Q-160 -456 -96 -478z", PACK_DARK)
  shape(oval(-186, -466, 13, 16), CREAM)
  shape("M-78 -610 H78 Q124 -520 142 -276 Q0 -236 -146 -276 Q-126 -520 -78 -610z", COAT)
  paint("M-80 -594 Q-122 -500 -139 -281 Q-104 -272 -72 -268 Q-84 -440 -56 -594z", COAT_DARK)
  stroke("M66 -570 Q92 -420 94 -266", INK, 8)
  for y = -490, -340, 72 do
    paint(oval(62 + (y + 490) / 12, y, 10, 11), INK)
  end
  moved(-34, -540, -swing, arm, COAT)
  moved(
    -84,
    -606,
    flutter,
    shape,
    "M0 -24 Q-80 -34 -150 -4 L-134 22 L-140 54 Q-70 22 0 28z",
    RED_DARK
  )
  tube("M-78 -606 Q6 -566 88 -604", RED, 54)
end

local function stepping(phase)
  local turn = 2 * math.pi * phase
  return { x = STRIDE * math.cos(turn), lift = math.max(0, -LIFT * math.sin(turn)) }
end

local function side(phase, is_walking)
  local turn = 2 * math.pi * phase
  local bob = is_walking and 10 * math.cos(2 * turn) or 5 * math.cos(turn)
  local near = is_walking and stepping(phase) or { x = -76, lift = 0 }
  local far = is_walking and stepping(phase + 0.5) or { x = 52, lift = 0 }
  local apart = is_walking and 14 or 52
  side_leg(apart, HIP + bob, far, JEANS_DARK, RED_DARK)
  side_leg(-apart, HIP + bob, near, JEANS, RED)
  local swing = is_walking and -28 * math.cos(turn) or -4 + 2 * math.cos(turn)
  local flutter = is_walking and 8 * math.sin(2 * turn) or -38 + 3 * math.sin(turn)
  moved(0, bob, 0, side_body, swing, flutter)
  moved(6, -605 + bob, is_walking and 2 * math.sin(2 * turn) or 0, side_head)
end

-- The front and back views ----------------------------------------------------------------------

local function front_leg(x, lift, colour)
  tube(("M%g %g V%g"):format(x, HIP, ANKLE - lift - 30), lift > 1 and JEANS_DARK or JEANS, 68)
  moved(x, ANKLE - lift, 0, function()
    shape("M-43 -52 H43 V0 Q56 16 56 40 V56 H-56 V40 Q-56 16 -43 0z", colour)
    shape("M-58 38 H58 V56.5 H-58z", CREAM)
  end)
end

local function front_body(swing, is_back)
  for _, way in ipairs { -1, 1 } do
    put('<g transform="translate(%g -545) scale(%d %g)">', way * 100, way, 1 - way * swing / 9)
    moved(0, 0, -13, arm, COAT_DARK)
    put "</g>"
  end
  shape("M-84 -610 H84 Q128 -520 146 -276 Q0 -236 -146 -276 Q-128 -520 -84 -610z", COAT)
  if is_back then
    shape(
      "M-108 -520 Q-108 -572 0 -572 Q108 -572 108 -520 V-384 Q108 -346 60 -346 H-60 "
        .. "Q-108 -346 -108 -384z",
      PACK
    )
    shape("M-108 -520 Q-108 -572 0 -572 Q108 -572 108 -520 V-478 Q0 -440 -108 -478z", PACK_DARK)
    shape(oval(0, -456, 15, 17), CREAM)
  else
    stroke("M0 -580 V-258", INK, 8)
    for y = -490, -340, 72 do
      paint(oval(24, y, 10, 11), INK)
    end
    stroke("M-108 -350 l44 -22 M108 -350 l-44 -22", COAT_DARK, 12)
    stroke("M76 -500 q12 30 16 70", COAT_LIGHT, 14)
    moved(-52, -590, 4 * swing, shape, "M-28 0 H28 L22 140 L-8 126 L-38 138z", RED_DARK)
  end
  tube("M-84 -606 Q0 -566 84 -606", RED, 54)
end

local function facing(is_back)
  return function(phase)
    local turn = 2 * math.pi * phase
    local step, bob = math.sin(turn), 10 * math.cos(2 * turn)
    front_leg(-62, math.max(0, LIFT * step), is_back and RED_DARK or RED)
    front_leg(62, math.max(0, -LIFT * step), is_back and RED_DARK or RED)
    moved(0, bob, 0, front_body, step, is_back)
    moved(0, -605 + bob, 1.5 * step, is_back and back_head or front_head)
  end
end

local function walking(phase)
  side(phase, true)
end

-- feet: the origin on the canvas. shadow: its half width, half height, and how far down it sits.
local CLIPS = {
  {
    "idle_right",
    side,
    6,
    canvas = { 675, 1095 },
    feet = { 352, 1022 },
    size = 1,
    shadow = { 250, 58, 14 },
  },
  {
    "idle_left",
    side,
    6,
    canvas = { 616, 1094 },
    feet = { 286, 1030 },
    size = 1,
    shadow = { 230, 52, 10 },
    way = -1,
  },
  {
    "walk_right",
    walking,
    8,
    canvas = { 1920, 1200 },
    feet = { 905, 1052 },
    size = 1.03,
    shadow = { 330, 70, 44 },
  },
  {
    "walk_left",
    walking,
    8,
    canvas = { 1920, 1200 },
    feet = { 1040, 1060 },
    size = 1.03,
    shadow = { 310, 64, 36 },
    way = -1,
  },
  {
    "walk_front",
    facing(false),
    8,
    canvas = { 664, 1202 },
    feet = { 326, 1128 },
    size = 1.05,
    shadow = { 240, 56, 14 },
  },
  {
    "walk_back",
    facing(true),
    8,
    canvas = { 664, 1202 },
    feet = { 340, 1106 },
    size = 1.04,
    shadow = { 250, 66, 26 },
  },
}

local function svg_of(clip, phase)
  out = {}
  put('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">', unpack(clip.canvas))
  put('<radialGradient id="soft"><stop offset=".35" stop-color="%s" stop-opacity=".36"/>', INK)
  put('<stop offset="1" stop-color="%s" stop-opacity="0"/></radialGradient>', INK)
  put(
    '<g transform="translate(%g %g)" stroke-linejoin="round" stroke-linecap="round">',
    unpack(clip.feet)
  )
  paint(oval(0, clip.shadow[3], clip.shadow[1], clip.shadow[2]), "url(#soft)")
  put('<g transform="scale(%g %g)">', clip.size * (clip.way or 1), clip.size)
  clip[2](phase)
  put "</g></g></svg>"
  return table.concat(out)
end

for _, clip in ipairs(CLIPS) do
  local name, count = clip[1], clip[3]
  os.execute("mkdir -p art/" .. name)
  for frame = 0, count - 1 do
    local COMMAND = "rsvg-convert | pngquant --nofs --strip --speed 1 - > art/%s/%d.png"
    local pipe = assert(io.popen(COMMAND:format(name, frame), "w"))
    pipe:write(svg_of(clip, frame / count))
    pipe:close()
  end
end
