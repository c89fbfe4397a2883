-- Frame numbers and clips' names, from the names of files alone.
local numbering = require "pipelines.art.numbering"
local owners = require "pipelines.art.owners"
local titles = require "pipelines.art.titles"

local function split(text)
  local items = {}
  for item in text:gmatch "[^|]+" do
    table.insert(items, item)
  end
  return items
end

describe("the frame number", function()
  for habit, case in pairs {
    ["before a direction"] = { "walk_0_left|walk_1_left", "walk_left:0|walk_left:1" },
    ["before a size"] = { "run_1_64|run_2_64", "run_64:1|run_64:2" },
    ["before a splitter's delay"] = {
      "frame_00_delay-0.1s|frame_01_delay-0.25s",
      "frame:0|frame:1",
    },
    ["after a name's own digit"] = {
      "attack10000|attack10001|attack20000|attack20001",
      "attack1:0|attack1:1|attack2:0|attack2:1",
    },
    ["after it, with no second clip"] = { "attack10000|attack10001", "attack1:0|attack1:1" },
    ["in a count that passes ten"] = { "a08|a09|a10|a11", "a:8|a:9|a:10|a:11" },
    ["in a count of every second frame"] = { "a01|a03|a11|a13", "a:1|a:3|a:11|a:13" },
    ["within a word, if it is padded"] = { "Ro0008 - Ink|Ro0009 - Ink", "Ro_Ink:8|Ro_Ink:9" },
    ["within a word, before a mark"] = {
      "orb1_m|orb2_m|orb3_m|orb4_m",
      "orb_m:1|orb_m:2|orb_m:3|orb_m:4",
    },
    ["after an exporter's count"] = { "a_0000_Layer-2|a_0001_Layer-1", "a_Layer:2|a_Layer:1" },
    ["as a letter"] = { "walk_a|walk_b|run|run_b|run_c", "walk:1|walk:2|run:1|run:2|run:3" },
    ["not in directions"] = { "go_d|go_l|go_r|go_u|go_b", "go_d|go_l|go_r|go_u|go_b" },
    ["not in players"] = { "p1_stand|p2_stand", "p1_stand|p2_stand" },
    ["in a misspelt name"] = {
      "IdleE_1|Idle_3|Idle_5|wlak0|walk1|walk2",
      "Idle:1|Idle:3|Idle:5|walk:0|walk:1|walk:2",
    },
    ["before a remark on one frame"] = {
      "dig_0 0.15Sec|dig_1|dig_2|dig_3 dust|dig_2 final",
      "dig:0|dig:1|dig:2|dig_3 dust|dig_2 final",
    },
    ["not in a name that is meant"] = {
      "run_l_1|run_r_2|run_r_3|hit2_1|hit1_2|hit1_3|runs2|run2|run3",
      "run_l:1|run_r:2|run_r:3|hit2:1|hit1:2|hit1:3|runs:2|run:2|run:3",
    },
  } do
    it("is found " .. habit, function()
      local found = {}
      for index, reading in ipairs(numbering.read(split(case[1]))) do
        found[index] = reading.label .. (reading.number and ":" .. reading.number or "")
      end
      assert.equal(case[2], table.concat(found, "|"))
    end)
  end

  it("brings a splitter's delay with it", function()
    assert.equal(0.25, numbering.read({ "frame_01_delay-0.25s" })[1].duration)
  end)
end)

local function runs_of(paths)
  local runs = split(paths)
  for index, path in ipairs(runs) do
    runs[index] = { folder = path:match "^(.*)/" or "", label = path:match "[^/]*$", frames = {} }
  end
  return runs
end

describe("a clip's owner", function()
  for habit, case in pairs {
    ["may be called as an action is"] = {
      "bee_dead|fly_dead|fly_move|frog_dead",
      "bee:1|fly:2|frog:1",
    },
    ["is not, beside an idle of nobody's"] = { "idle|fly|bee_dead|frog_dead", ":2|bee:1|frog:1" },
    ["may come last"] = { "Walk-Ana|Dead-Ana|Walk-Bo|Dead-Bo", "Ana:2|Bo:2" },
    ["may end in an action"] = { "king_of_death/|bat/", "king_of_death:1|bat:1" },
    ["is no weapon"] = { "knife/idle|knife/move|shotgun/idle|shotgun/move", ":4" },
    ["has the numbered folders below it"] = { "dog/0/|dog/1/|worm/0/", "dog:2|worm:1" },
    ["has what it does facing up"] = { "cop_up|cop_down|playerdie", "cop:2|player:1" },
  } do
    it(habit, function()
      local found = {}
      for index, owner in ipairs(owners.of(runs_of(case[1]))) do
        found[index] = owner.name .. ":" .. #owner.runs
      end
      assert.equal(case[2], table.concat(found, "|"))
    end)
  end

  it("has the same clips as another, however they are inflected", function()
    local bat, imp = unpack(owners.of(runs_of "bat/walking/pink_dead|imp/walk/death"))
    assert.same({ ["die walk"] = true }, bat.deeds)
    assert.same(bat.deeds, imp.deeds)
  end)
end)

describe("a clip's name", function()
  for habit, case in pairs {
    ["loses its place in a list"] = { "1_IDLE|2_WALK", "IDLE|WALK" },
    ["keeps it, if nothing else differs"] = { "1_atk|2_atk", "1_atk|2_atk" },
    ["loses the character's name"] = { "Skeleton Attack|SkeletonIdle|dust", "Attack|Idle|dust" },
    ["loses one that holds an action"] = { "Flying eye_Attack|Flying eye_Flight", "Attack|Flight" },
    ["keeps a shared action"] = { "walk_gun_left|walk_gun_right", "walk_gun_left|walk_gun_right" },
    ["keeps what tells players apart"] = { "p1_walk|p2_walk", "p1_walk|p2_walk" },
    ["loses an exporter's ending"] = { "elf_idle_anim_f|elf_run_anim_f", "idle|run" },
    ["loses a count of frames"] = { "run_anim_strip_6|hit_2_sheet|die 8 frames", "run|hit_2|die" },
    ["loses a name that is an action too"] = { "flyDead|flyFly", "Dead|Fly" },
    ["loses a name that ends in an action"] = { "King of Death_Idle|King of Death_Hit", "Idle|Hit" },
    ["is never half a name"] = { "fishBlue|fishBlue_dead", "fishBlue|fishBlue_dead" },
    ["is its folder's, if that is cleaner"] = { "Idle/Anim_IDLE|Run/ELLEN_RUN_NoGun", "Idle|Run" },
    ["is its files', if they say the same"] = { "idle/hero_Idle|run/hero_Run", "Idle|Run" },
    ["takes the action from above a direction"] = { "walk/left/|idle/down/", "walk_left|idle_down" },
  } do
    it(habit, function()
      assert.equal(case[2], table.concat(titles.of(runs_of(case[1]), "game"), "|"))
    end)
  end
end)
