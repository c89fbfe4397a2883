-- Gives each run the name of its clip: the shortest that its files and folders spell, and that
-- tells it from the rest. Nothing is respelt, and a tag stays as it was typed.
local lists = require "pipelines.base.lists"
local names = require "pipelines.art.names"
local vocabulary = require "pipelines.base.vocabulary"

local titles = {}

---A name in the making.
---@class art.Title
---@field run art.Run
---@field text string
---@field folders string[] the telling folders above it that are not in `text` yet

local function count_by_key(texts)
  local counts, distinct = {}, 0
  for _, text in ipairs(texts) do
    local key = names.key(text)
    counts[key], distinct = (counts[key] or 0) + 1, distinct + (counts[key] and 0 or 1)
  end
  return counts, distinct
end

---Shortens the titles for which `shorter` gives a text, unless two would then be alike.
---@param shorter fun(text: string): string?
---@return boolean changed
local function shorten(list, shorter)
  local before, changed = lists.pluck(list, "text"), false
  local after = lists.map(before, function(text)
    return shorter(text) or text
  end)
  if select(2, count_by_key(after)) < select(2, count_by_key(before)) then
    return false
  end
  for index, title in ipairs(list) do
    changed, title.text = changed or title.text ~= after[index], after[index]
  end
  return changed
end

---@param trait? base.Trait what the rest of each must say
local function all_begin_with(texts, prefix, trait)
  for _, text in ipairs(texts) do
    local rest = names.after(text, prefix) or ""
    if rest == "" or trait and not vocabulary.says(rest, trait) then
      return false
    end
  end
  return true
end

---The words that all texts begin with, short of an action or a direction. An action within a name,
---as in "Flying eye", goes with it.
local function shared_prefix(texts)
  local first, prefix, still_needed = texts[1], "", nil
  for _, span in ipairs(vocabulary.spans(first)) do
    local longer = first:sub(1, span.to)
    if span.traits.direction or span.traits.action and #texts == 1 then
      break
    elseif span.traits.action then
      still_needed = "action"
      prefix = span.traits.being and all_begin_with(texts, longer, "action") and longer or prefix
    elseif not all_begin_with(texts, longer, still_needed) then
      break
    elseif not first:find("^%d", span.to + 1) then -- "p1_walk" and "p2_walk" keep their "p"
      prefix = longer
    end
  end
  return prefix
end

local function is_whole_name(texts, prefix)
  return #lists.filter(texts, function(text)
    return names.after(text, prefix) == ""
  end) > 0
end

---"fishBlue" beside "fishBlue_dead" is a name, which is not to be cut in two.
local function has_bare_name(texts)
  for _, text in ipairs(#texts > 1 and texts or {}) do
    local others = lists.filter(texts, function(other)
      return other ~= text
    end)
    if not vocabulary.names_a_clip(text) and all_begin_with(others, text, "action") then
      return #others > 0
    end
  end
  return false
end

---The character's name: what all titles begin with, or else all of those that name an action. A
---lone title shares everything with itself, so it loses only what comes before its action.
local function prefix_of(list)
  local texts = lists.pluck(list, "text")
  local acting = lists.filter(texts, function(text)
    return vocabulary.says(text, "action")
  end)
  local prefix = (#texts > 1 or #acting == 1) and shared_prefix(texts) or ""
  if prefix == "" and #acting > 1 then
    prefix = shared_prefix(acting)
  end
  return (is_whole_name(texts, prefix) or has_bare_name(texts)) and "" or prefix
end

---"run_anim_strip_6" and "run (8 frames)" are "run", but "attack_2_sheet" keeps its number.
local function without_exporters_words(text)
  local spans = vocabulary.spans(text)
  local last = #spans
  while last > 1 do
    local span, before, after = spans[last], spans[last - 1], spans[last + 1]
    local counts_frames = before.word == "strip" or after and after.word == "frames"
    if not (span.traits.filler or span.word:find "^%d" and counts_frames) then
      break
    end
    last = last - 1
  end
  local rest = last < #spans and text:sub(1, spans[last].to)
  return rest and vocabulary.says(rest, "action") and rest or nil
end

---"idle_anim_f" and "run_anim_f", or "idle_knight" and "run_knight", lose a word at a time.
local function drop_shared_filler(list)
  local spans = vocabulary.spans(list[1].text)
  local last = spans[#spans]
  local is_filler = last and (last.traits.filler or last.traits.being or last.word == "f")
  for _, title in ipairs(is_filler and list or {}) do
    local own = vocabulary.spans(title.text)
    is_filler = is_filler and #own > 1 and own[#own].word == last.word
    is_filler = is_filler and vocabulary.names_a_clip(title.text)
  end
  return is_filler
    and shorten(list, function(text)
      local own = vocabulary.spans(text)
      return names.trim(text:sub(1, own[#own].from - 1))
    end)
end

local function without_ordinal(text)
  local rest = text:match "^%d+[%s_.-]+(%D.*)$"
  return rest and vocabulary.names_a_clip(rest) and rest or nil
end

---Some files may bear the character's name where others go by their folders.
local function drop_name(list, name)
  if not is_whole_name(lists.pluck(list, "text"), name) then
    shorten(list, function(text)
      local rest = names.after(text, name)
      return rest and vocabulary.names_a_clip(rest) and rest or nil
    end)
  end
end

---@param name? string the character's
local function tidy(all, name)
  local list = lists.filter(all, function(title)
    return not title.run.tagged
  end)
  if #list == 0 then
    return
  end
  shorten(list, without_ordinal)
  local prefix = prefix_of(list)
  shorten(list, function(text)
    return names.after(text, prefix)
  end)
  if name and not vocabulary.says_a_deed(name) then
    drop_name(list, name)
  end
  shorten(list, without_ordinal)
  shorten(list, without_exporters_words)
  repeat
  until not drop_shared_filler(list)
end

---The folder names the clip where the files do not: "run/0.png", "run/frame_0.png", and
---"run/hero_0.png" beside "idle/hero_0.png".
---@param title art.Title
local function first_text(title, fallback)
  local run, folder = title.run, title.folders[#title.folders]
  local folder_says_more = folder
    and vocabulary.names_a_clip(folder)
    and not vocabulary.says(run.label, "action")
    and (vocabulary.says(folder, "action") or not vocabulary.names_a_clip(run.label))
  if not run.tagged and (vocabulary.is_filler(run.label) or folder_says_more and run.alone) then
    local is_better = run.label == ""
      or vocabulary.says(fallback, "action") and vocabulary.is_filler(run.label)
    return table.remove(title.folders) or is_better and fallback or run.label
  end
  return run.label
end

local function has_all_meaning(folder, label)
  local words = lists.set(vocabulary.words(folder))
  for _, span in ipairs(vocabulary.spans(label)) do
    if (span.traits.action or span.traits.direction) and not words[span.word] then
      return false
    end
  end
  return true
end

local function is_only_a_view(text)
  for _, span in ipairs(vocabulary.spans(text)) do
    if not (span.traits.direction or span.traits.initial or span.word:find "^%d") then
      return false
    end
  end
  return true
end

---"Idle/Anim_IDLE_01.png" is "Idle", and "walk/left/0.png" is "walk_left".
---@param title art.Title
local function consult_folder(title)
  local run, folder = title.run, title.folders[#title.folders]
  if run.tagged or not (folder and vocabulary.says(folder, "action")) then
    return
  end
  local is_clean = names.letters(title.text) == names.letters(folder)
    or names.after(run.label, folder)
  if is_only_a_view(title.text) then
    title.text = names.join(table.remove(title.folders), title.text)
  elseif run.alone and not is_clean and has_all_meaning(folder, title.text) then
    local is_own_folder = folder == run.folder:match "[^/]*$"
      and vocabulary.says(title.text, "action")
    title.text = is_own_folder and table.remove(title.folders) or title.text
  end
end

local function adds_a_word(folder, text)
  return not names.letters(text):find(names.letters(folder), 1, true)
end

---Puts folders before titles that collide, until they differ or no folder is left.
local function qualify(list)
  repeat
    local counts, changed = count_by_key(lists.pluck(list, "text")), false
    for _, title in ipairs(list) do
      if counts[names.key(title.text)] > 1 and #title.folders > 0 then
        local folder = table.remove(title.folders)
        local is_needed = adds_a_word(folder, title.text) or not vocabulary.says(folder, "action")
        title.text, changed = is_needed and folder .. "_" .. title.text or title.text, true
      end
    end
  until not changed
end

local function numbered_apart(list)
  local texts, taken = {}, {}
  for index, title in ipairs(list) do
    local text, count = title.text, 1
    while taken[text] do
      count = count + 1
      text = ("%s_%d"):format(title.text, count)
    end
    texts[index], taken[text] = text, true
  end
  return texts
end

---@param all art.Run[]
---@param fallback string the name for frames that nothing else names
---@param name? string of the character, if it is one of several
---@return string[] in the same order, all different
function titles.of(all, fallback, name)
  local in_folder, list = {}, {}
  for _, run in ipairs(all) do
    in_folder[run.folder] = (in_folder[run.folder] or 0) + 1
  end
  for index, run in ipairs(all) do
    run.alone = in_folder[run.folder] == 1
    list[index] = { run = run, folders = names.telling_folders(run.folder) }
    list[index].text = first_text(list[index], fallback)
  end
  tidy(list)
  for _, title in ipairs(list) do
    consult_folder(title)
  end
  qualify(list)
  tidy(list, name)
  return numbered_apart(list)
end

---Adds a path's key, and what is left of it as words go from its front. The last part of the path
---keeps its action.
local function add_endings(aliases, parts)
  local key, last = names.key(table.concat(parts, "_")), names.key(parts[#parts] or "")
  while key and key ~= "" do
    aliases[names.trim(key)] = true
    local word, rest = key:match "^([^_]*)_(.*)$"
    if word and #key <= #last and vocabulary.says(word, "action") then
      return
    end
    key = rest
  end
end

---The longer names that a run's files and folders spell, by names.key. A pipeline or a lock file
---may know the clip by any of them.
---@param run art.Run
---@return table<string, true>
function titles.aliases(run)
  local aliases, parts = {}, names.telling_folders(run.folder)
  add_endings(aliases, parts)
  for _, label in ipairs { run.label, run.whole } do
    add_endings(aliases, lists.append(lists.append({}, parts), { label }))
  end
  return aliases
end

---@param run art.Run
---@param keys table<string, true> names, by names.key
---@return boolean
function titles.is_called(run, keys)
  for alias in pairs(titles.aliases(run)) do
    if keys[alias] then
      return true
    end
  end
  return false
end

return titles
