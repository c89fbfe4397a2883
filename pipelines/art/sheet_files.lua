-- Finds the image that a data file describes. Files get moved, renamed and converted after export,
-- and engines such as Phaser never look at the name in the data, so it is often stale.
local lists = require "pipelines.base.lists"
local references = require "pipelines.base.references"
local rm = require "rigmill"

local sheet_files = {}

local FARTHEST_CLIMB = 3 -- folders above a data file, under which its sheet is looked for

local function is_image(file)
  return require("pipelines.art.readers").is_image(file)
end

sheet_files.is_image = is_image

local function folder_of(file)
  return file.path:match "^.*/" or ""
end

---The file at a path, in any letter case.
---@param path string
---@return rigmill.File?
local function in_any_case(path)
  if not path:find "[^/]$" then
    return nil
  end
  local pattern = rm.escape(path)
  local exact, wanted = rm.glob(pattern)[1], path:match("[^/]*$"):lower()
  if exact then
    return exact
  end
  for _, candidate in ipairs(rm.glob(pattern .. "*")) do -- only a wildcard ignores letter case
    if candidate.name:lower() == wanted then
      return candidate
    end
  end
end

sheet_files.at = in_any_case

---The file that has another's name, in any letter case, and this extension in place of its own or
---after it.
---@param file rigmill.File
---@param extension string
---@return rigmill.File?
function sheet_files.namesake(file, extension)
  return in_any_case(folder_of(file) .. file.stem .. "." .. extension)
    or in_any_case(file.path .. "." .. extension)
end

---@param file rigmill.File
---@param written string a path in it
---@return rigmill.File? found none if it is missing, or the path leaves the project
function sheet_files.named_in(file, written)
  local named = references.resolve(file, written)
  return named and in_any_case(named.path)
end

local function image_called(file, stem)
  local found = in_any_case(folder_of(file) .. stem .. ".png")
  for _, other in ipairs(found and {} or rm.glob(rm.escape(folder_of(file) .. stem) .. ".*")) do
    if is_image(other) and other.stem:lower() == stem:lower() then
      return other
    end
  end
  return found
end

local function has_size(image, size)
  local actual = size and rm.image.size(image)
  return not size or actual.width == size[1] and actual.height == size[2]
end

---"hero_atlas.json" goes with "hero_sheet.png", if no other image could be meant.
local function by_first_word(file, size)
  local word, found = file.stem:match "^%w+", nil
  for _, other in ipairs(word and rm.glob(rm.escape(folder_of(file) .. word) .. "*") or {}) do
    local is_free = is_image(other) and not sheet_files.namesake(other, file.extension)
    if is_free and has_size(other, size) then
      if found then
        return nil
      end
      found = other
    end
  end
  return found
end

---Games often keep data and images in two folders, side by side. The nearest namesake is the sheet,
---if there is only one so near.
local function in_nearby_folder(file, name, size)
  for climbs = 0, FARTHEST_CLIMB do
    local place = references.resolve(file, ("../"):rep(climbs) .. name)
    local found = place and rm.glob(rm.escape(folder_of(place)) .. "**/" .. rm.escape(name)) or {}
    found = lists.filter(found, function(other)
      return is_image(other) and has_size(other, size)
    end)
    if #found > 0 then
      return #found == 1 and found[1] or nil
    end
  end
end

---A data file that was copied to make another still names the first one's sheet.
local function named_or_own(file, named, own)
  local is_another = own and own.stem:lower() ~= named.stem:lower()
  local owner = is_another and sheet_files.namesake(named, file.extension)
  if not owner then
    return named
  end
  local MESSAGE = "it names the sheet %s, which %s describes, so %s is used instead; mend the name"
  rm.finding {
    code = "sheet",
    file = file,
    message = MESSAGE:format(named.name, owner.name, own.name),
  }
  return own
end

---@param file rigmill.File
---@param page art.Page
---@param is_only boolean whether the file has no other page
---@return rigmill.File
function sheet_files.of(file, page, is_only)
  local written, own = page.image, is_only and image_called(file, file.stem) or nil
  local name = written and written:match "[^/\\]*$"
  local named = written
    and (sheet_files.named_in(file, written) or sheet_files.named_in(file, name))
  if named and (is_image(named) or not own) then
    return named_or_own(file, named, own)
  end
  local sheet = name and image_called(file, name:match "^[^.]*")
    or own
    or is_only and by_first_word(file, page.size)
    or in_nearby_folder(file, name or file.stem .. ".png", page.size)
  if sheet then
    return sheet
  end
  local leaves = written and not references.resolve(file, written)
  local cause = leaves and ", since a path that leaves the project is not followed" or ""
  local MESSAGE = 'its sheet "%s" is missing%s; put it beside this file'
  return rm.fail(MESSAGE:format(written or file.stem .. ".png", cause))
end

return sheet_files
