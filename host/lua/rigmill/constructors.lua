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
  while position and source:find("^%-%-", position) do
    local last = end_of_brackets(source, position + 2) or source:find("\n", position, true)
    position = last and source:find("%S", last + 1)
  end
  return position
end

---@return { text: string, last: integer, line: integer }[]
local function tokens_of(source)
  local tokens, line, newline = {}, 1, source:find "\n"
  local first = skip(source, 1)
  while first do
    while newline and newline < first do
      line, newline = line + 1, source:find("\n", newline + 1, true)
    end
    local last = select(2, source:find("^[%w_]+", first))
      or select(2, source:find("^==", first))
      or end_of_quotes(source, first)
      or end_of_brackets(source, first)
      or first
    tokens[#tokens + 1] = { text = source:sub(first, last), last = last, line = line }
    first = skip(source, last + 1)
  end
  return tokens
end

---Notes the field that begins at a token.
local function note_field(constructor, tokens, index)
  local function text(ahead)
    return tokens[index + ahead] and tokens[index + ahead].text or ""
  end
  local key
  if text(1) == "=" then
    key = text(0)
  elseif text(0) == "[" then
    key = text(2) == "]" and (text(1):match "^[\"'](.*).$" or tonumber(text(1))) or nil
  elseif text(0) ~= "}" then
    constructor.count = constructor.count + 1
    key = constructor.count
  end
  if key then
    local line, earlier = tokens[index].line, constructor.lines[key]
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
  for index, token in ipairs(tokens) do
    local text = token.text
    if text == "{" then
      table.insert(constructors, { line = token.line, lines = {}, count = 0, repeats = {} })
      table.insert(open, constructors[#constructors])
      -- On the line of the token before, since a call's parenthesis may not begin a line.
      insert(tokens[index - 1].last, ("(%s(%d,"):format(marker, #constructors))
    elseif text == "}" then
      table.remove(open)
      insert(token.last, "))")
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
