-- Compares what a build made with a folder's truth. Clips are paired by their frames, then their
-- names, loops and places are checked. README.md gives the fields of a truth.
local marks = require "tests.corpus.wild.marks"
local placing = require "tests.corpus.wild.placing"

local function parse_all(texts)
  local frames = {}
  for index, text in ipairs(texts or {}) do
    frames[index] = marks.parse(text)
  end
  return frames
end

-- Blank frames at a clip's end may be kept or dropped: a sheet does not say which they are.
local function length_of(frames)
  local length = #frames
  while length > 0 and frames[length].blank do
    length = length - 1
  end
  return length
end

local function same_frames(wanted, found, lossy)
  for index = 1, length_of(wanted) do
    if not (found[index] and marks.same(wanted[index], found[index], lossy)) then
      return false
    end
  end
  return length_of(wanted) == length_of(found)
end

local function count_among(frames, others, lossy)
  local count = 0
  for _, frame in ipairs(frames) do
    local seen = false
    for _, other in ipairs(others) do
      seen = seen or marks.same(frame, other, lossy)
    end
    count = count + (seen and 1 or 0)
  end
  return count
end

local function letters(text)
  return (text:lower():gsub("[%s%p]", ""))
end

-- Whether a text has each of the words, where "up|north" is either.
local function has_words(text, words)
  for _, choices in ipairs(words or {}) do
    local seen = false
    for word in choices:gmatch "[^|]+" do
      seen = seen or letters(text):find(letters(word), 1, true) ~= nil
    end
    if not seen then
      return false
    end
  end
  return true
end

local function find_match(wanted, clips, taken, by_name, lossy)
  for _, reading in ipairs { wanted.frames, unpack(wanted.also or {}) } do
    local frames = parse_all(reading)
    for _, built in ipairs(clips) do
      local free = not taken[built] and (not by_name or has_words(built.name, wanted.words))
      if free and same_frames(frames, built.frames, lossy) then
        return { wanted = wanted, built = built, frames = frames }
      end
    end
  end
end

-- Two clips may have the same frames, so those whose names fit are paired first.
local function pair_clips(character, clips, lossy)
  local paired, taken, matches = {}, {}, {}
  for _, by_name in ipairs { true, false } do
    for _, wanted in ipairs(character.clips) do
      paired[wanted] = paired[wanted] or find_match(wanted, clips, taken, by_name, lossy)
      if paired[wanted] then
        taken[paired[wanted].built] = true
      end
    end
  end
  for _, wanted in ipairs(character.clips) do
    matches[#matches + 1] = paired[wanted]
  end
  return matches, paired, taken
end

-- With no drawing in common, a clip of the same name shows whether they were cut or sized wrongly.
local function describe_namesake(wanted, clips)
  for _, built in ipairs(clips) do
    local first = built.frames[1]
    if first and (#clips == 1 or wanted.words and has_words(built.name, wanted.words)) then
      local TEXT = "; %s has %d, drawn %dx%d"
      return TEXT:format(built.name, #built.frames, first.width, first.height)
    end
  end
  return ""
end

local function explain_missing(wanted, clips, lossy, fault)
  local frames, nearest, most = parse_all(wanted.frames), nil, 0
  for _, built in ipairs(clips) do
    local shared = count_among(frames, built.frames, lossy)
    if shared > most then
      nearest, most = built, shared
    end
  end
  if not nearest then
    local TEXT = "no clip has any of the %d frames of %s, whose first is drawn %dx%d%s"
    local first, namesake = frames[1], describe_namesake(wanted, clips)
    return fault("frames", TEXT, #frames, wanted.name, first.width, first.height, namesake)
  end
  local kind = most == #frames and most == #nearest.frames and "order" or "frames"
  local TEXT = "%s has %d frames; %s has %d, with %d of them"
  fault(kind, TEXT, wanted.name, #frames, nearest.name, #nearest.frames, most)
end

local function check_match(match, fault)
  local wanted, built = match.wanted, match.built
  if not has_words(built.name, wanted.words) then
    fault("name", "%s is called %s", wanted.name, built.name)
  end
  if wanted.loop ~= nil and #built.frames > 1 and wanted.loop ~= built.loop then
    fault("loop", "%s should %s", built.name, wanted.loop and "loop" or "not loop")
  end
end

local function check_extras(clips, taken, truth, fault)
  local spare = parse_all(truth.spare)
  spare[#spare + 1] = marks.parse "blank"
  for _, built in ipairs(clips) do
    local count = #built.frames
    local unused = length_of(built.frames) > 0
      and count_among(built.frames, spare, truth.lossy) == count
    if not taken[built] and not unused then
      fault("extra", "%s, of %d frames, is no clip of the game's", built.name, count)
    end
  end
end

local function check_character(character, pack, truth, fault)
  local matches, paired, taken = pair_clips(character, pack.clips, truth.lossy)
  if not has_words(pack.name, character.words) then
    fault("name", "the pack of %s is called %s", character.name, pack.name)
  end
  for _, wanted in ipairs(character.clips) do
    if paired[wanted] then
      check_match(paired[wanted], fault)
    elseif not wanted.optional then
      explain_missing(wanted, pack.clips, truth.lossy, fault)
    end
  end
  check_extras(pack.clips, taken, truth, fault)
  placing.check(matches, fault)
end

-- The free pack with most of the character's clips; a fitting name settles a tie.
local function best_pack(character, packs, taken, lossy)
  local best, most = nil, -1
  for _, pack in ipairs(packs) do
    local count = #pair_clips(character, pack.clips, lossy)
    count = count + (has_words(pack.name, character.words) and 0.5 or 0)
    if not taken[pack] and count > most then
      best, most = pack, count
    end
  end
  return best
end

local function check_characters(truth, packs, fault)
  local taken = {}
  for _, character in ipairs(truth.characters) do
    local pack = best_pack(character, packs, taken, truth.lossy)
    if pack then
      taken[pack] = true
      check_character(character, pack, truth, fault)
    else
      fault("characters", "%s has no pack of its own", character.name)
    end
  end
  for _, pack in ipairs(packs) do
    if not taken[pack] and not truth.more_characters then
      check_extras(pack.clips, {}, truth, fault)
    end
  end
end

local function check_rig(truth, packs, fault)
  local built = {}
  for _, clip in ipairs(packs[1] and packs[1].clips or {}) do
    built[clip.name] = #clip.frames == 0
  end
  for _, name in ipairs(truth.rig) do
    if not built[name] then
      fault("frames", "the rig lacks the clip %s", name)
    end
  end
  if #packs > 1 then
    fault("characters", "one rig gave %d packs", #packs)
  end
end

-- File names in a message do not count: a folder's name may well hold that of its tool.
local function check_refusal(truth, build, fault)
  local named = false
  for _, finding in ipairs(build.findings) do
    local words = finding.message:gsub("%S*/%S*", "")
    named = named or finding.severity ~= "note" and has_words(words, { truth.refused })
  end
  if not named then
    fault("skeleton", "no error or warning says that this is %s", truth.refused)
  end
  for _, pack in ipairs(build.packs) do
    fault("skeleton", "its parts were built as %s, with %d clips", pack.name, #pack.clips)
  end
end

-- `build` is { ok, findings, packs }, and a pack { name, clips }. Gives a list of { kind, text }.
return function(truth, build)
  local faults = {}
  local function fault(kind, text, ...)
    faults[#faults + 1] = { kind = kind, text = text:format(...) }
  end
  if truth.refused then
    check_refusal(truth, build, fault)
  elseif not build.ok then
    fault("failed", "the build failed")
  elseif truth.rig then
    check_rig(truth, build.packs, fault)
  else
    check_characters(truth, build.packs, fault)
  end
  return faults
end
