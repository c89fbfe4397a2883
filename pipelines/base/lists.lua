-- Helpers for lists. None changes the list that it is given, except `append`.
local lists = {}

local LISTED = 3

---@generic T
---@param list T[] changed in place
---@param more T[]
---@return T[] list
function lists.append(list, more)
  return table.move(more, 1, #more, #list + 1, list)
end

---@generic T
---@param list T[]
---@param transform fun(item: T): any
---@return any[]
function lists.map(list, transform)
  local results = {}
  for index, item in ipairs(list) do
    results[index] = transform(item)
  end
  return results
end

---@generic T
---@param list T[]
---@param is_wanted fun(item: T): any
---@return T[]
function lists.filter(list, is_wanted)
  local kept = {}
  for _, item in ipairs(list) do
    if is_wanted(item) then
      table.insert(kept, item)
    end
  end
  return kept
end

---The items that have a key, gathered by it, in the order in which the keys first come.
---@generic T
---@param list T[]
---@param key_of fun(item: T): any
---@return T[][]
function lists.group(list, key_of)
  local groups, by_key = {}, {}
  for _, item in ipairs(list) do
    local key = key_of(item)
    if key and not by_key[key] then
      by_key[key] = {}
      table.insert(groups, by_key[key])
    end
    if key then
      table.insert(by_key[key], item)
    end
  end
  return groups
end

---One field of each item, with false for an item that lacks it.
---@param list table[]
---@param field string
---@return any[]
function lists.pluck(list, field)
  local values = {}
  for index, item in ipairs(list) do
    values[index] = item[field] or false
  end
  return values
end

---@param list { name: string }[]
---@return table<string, any>
function lists.by_name(list)
  local named = {}
  for _, item in ipairs(list) do
    named[item.name] = item
  end
  return named
end

---@param list any[]
---@return table<any, true>
function lists.set(list)
  local set = {}
  for _, item in ipairs(list) do
    set[item] = true
  end
  return set
end

---The mean of what a function gives for each item, leaving out nil.
---@generic T
---@param list T[]
---@param value_of fun(item: T, index: integer): number?
---@return number?
function lists.mean(list, value_of)
  local sum, count = 0, 0
  for index, item in ipairs(list) do
    local value = value_of(item, index)
    if value then
      sum, count = sum + value, count + 1
    end
  end
  return count > 0 and sum / count or nil
end

---The mean of a field that every item of a list has. The list is not empty.
---@param list table[]
---@param field string
---@return number
function lists.mean_of(list, field)
  return lists.mean(list, function(item)
    return item[field]
  end) --[[@as number]]
end

---@param numbers number[]
---@return number middle 0 if there are none
function lists.median(numbers)
  if #numbers == 0 then
    return 0
  end
  local sorted = lists.append({}, numbers)
  table.sort(sorted)
  local middle = (#sorted + 1) / 2
  return (sorted[math.floor(middle)] + sorted[math.ceil(middle)]) / 2
end

---"a, b, c and 4 more"
---@param items (string|number)[]
---@return string
function lists.some_of(items)
  local text = table.concat(items, ", ", 1, math.min(#items, LISTED))
  return #items > LISTED and ("%s and %d more"):format(text, #items - LISTED) or text
end

---The mend for a wrong name, with all of the right ones.
---@param names string[]
---@return string
function lists.to_choose_from(names)
  return #names > 0 and "choose from " .. table.concat(names, ", ") or "there are none"
end

return lists
