-- Lua forgets where a table was written. This rewrites source so that each constructor passes its
-- table to a function, and notes the line of every field. No line moves, so Lua's own errors hold.

---@class rigmill.Constructor
---@field file? string for the caller to fill in
---@field line integer
---@field lines table<string|integer, integer> by key
---@field count integer of the fields that have no key
---@field repeats { key: string|number, line: integer, earlier: integer }[] keys written twice

local OPENERS = { ["("] = true, ["["] = true, ["function"] = true, ["do"] = true, ["if"] = true }
local CLOSERS = { [")"] = true, ["]"] = true, ["end"] = true }
local HYPHEN = ("-"):byte()

---The commonest tokens that are always one character.
local PUNCTUATION = {}
for character in ("{}(),.-+*/"):gmatch "." do
  PUNCTUATION[character] = true
end

---The last position of a long string or comment that opens at `start`, if one does.
local function end_of_brackets(source, start)
  local level = source:match("^%[(=*)%[", start)
  return level and select(2, source:find("]" .. level .. "]", start, true))
end

local function end_of_quotes(source, start)
  local quote = source:match("^[\"']", start)
  local position = quote and source:find("[\\" .. quote .. "]", start + 1)
  while position and source:sub(position, position) ~= quote do
    position = source:find("[\\" .. quote .. "]", position + 2)
  end
  return position
end

---The position of the next token, past spaces and comments.
local function skip(source, position)
  position = source:find("%S", position)
  while position and source:byte(position) == HYPHEN and source:byte(position + 1) == HYPHEN do
    local last = end_of_brackets(source, position + 2) or source:find("\n", position, true)
    position = last and source:find("%S", last + 1)
  end
  return position
end

---The last position of the token that begins at `first`.
local function end_of_token(source, first)
  local character = source:sub(first, first)
  if PUNCTUATION[character] then
    return first
  end
  local _, last = source:find(character == "=" and "^==" or "^[%w_]+", first)
  return last or end_of_quotes(source, first) or end_of_brackets(source, first) or first
end

---Three lists, since a table for each token would be most of the work.
---@return { texts: string[], lasts: integer[], lines: integer[] }
local function tokens_of(source)
  local texts, lasts, lines, count = {}, {}, {}, 0
  local first, line, newline = skip(source, 1), 1, source:find "\n"
  while first do
    while newline and newline < first do
      line, newline = line + 1, source:find("\n", newline + 1, true)
    end
    local last = end_of_token(source, first)
    count = count + 1
    texts[count], lasts[count], lines[count] = source:sub(first, last), last, line
    first = skip(source, last + 1)
  end
  return { texts = texts, lasts = lasts, lines = lines }
end

---Notes the field that begins at a token.
local function note_field(constructor, tokens, index)
  local first, second, third = unpack(tokens.texts, index, index + 2)
  local key
  if second == "=" then
    key = first
  elseif first == "[" then
    key = third == "]" and (second:match "^[\"'](.*).$" or tonumber(second)) or nil
  elseif first ~= "}" then
    constructor.count = constructor.count + 1
    key = constructor.count
  end
  if key then
    local line, earlier = tokens.lines[index], constructor.lines[key]
    if earlier then
      table.insert(constructor.repeats, { key = key, line = line, earlier = earlier })
    end
    constructor.lines[key] = line
  end
end

---@param source string valid Lua
---@param marker string each constructor `{...}` becomes `(marker(INDEX, {...}))`
---@return string source, rigmill.Constructor[] constructors by INDEX
return function(source, marker)
  source = source:gsub("\r\n?", "\n") -- as Lua reads them
  local tokens, constructors, open, pieces, copied = tokens_of(source), {}, {}, {}, 0
  local function insert(position, text)
    pieces[#pieces + 1], copied = source:sub(copied + 1, position) .. text, position
  end
  for index, text in ipairs(tokens.texts) do
    if text == "{" then
      table.insert(
        constructors,
        { line = tokens.lines[index], lines = {}, count = 0, repeats = {} }
      )
      table.insert(open, constructors[#constructors])
      -- On the line of the token before, since a call's parenthesis may not begin a line.
      insert(tokens.lasts[index - 1], ("(%s(%d,"):format(marker, #constructors))
    elseif text == "}" then
      table.remove(open)
      insert(tokens.lasts[index], "))")
    elseif OPENERS[text] then
      table.insert(open, false)
    elseif CLOSERS[text] then
      table.remove(open)
    end
    if open[#open] and (text == "{" or text == "," or text == ";") then
      note_field(open[#open], tokens, index + 1)
    end
  end
  insert(#source, "")
  return table.concat(pieces), constructors
end
