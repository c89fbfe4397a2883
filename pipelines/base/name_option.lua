---An option that holds the name of a pack or a clip.
---@param summary string
---@return rigmill.Option
return function(summary)
  local function check(name)
    return not name:find "[^%s/][^/]*$" and "a name that is not blank, after any slash"
  end
  return { type = "string", check = check, summary = summary }
end
