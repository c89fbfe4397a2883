-- What is being checked: a run of measured frames, and the names that findings about it carry.
local matrix = require "pipelines.pack.matrix"
local skins = require "pipelines.verify.skins"

-- Of one code and severity, in one clip. More would only bury the rest.
local MOST_FINDINGS = 8

local DECIMALS = 3

---@class verify.Frame
---@field coverage integer opaque pixels
---@field shown boolean whether any pixel is not wholly transparent
---@field edges integer[] opaque pixels on the left, top, right and bottom edge
---@field height integer of the body, without thin things that stick out
---@field islands? { pixels: integer, slot: integer }[] its separate pieces, in a first take
---@field rim? integer[] the pixels on its edge, from dark to bright; with `islands`
---@field inside? integer[] the same for its area
---@field change? number from the frame before, 0 to 1; the first frame's is from the last.
---None if the two differ in size.

---@class verify.Subject
---@field frames verify.Frame[]
---@field count integer
---@field loop? boolean
---@field settings verify.Settings
---@field names table the clip, variant and skin
---@field files? string[] of each frame
---@field kept? rigmill.Finding[] if there is such a list, findings go on it and are not told
---@field raised table<string, integer>
local Subject = {}
Subject.__index = Subject

local function rounded(number)
  return number and matrix.round(number, DECIMALS)
end

---@param where integer|{ first: integer, last: integer } a frame or a run of them, from 1
---@param finding rigmill.Finding
function Subject:report(where, finding)
  local run = type(where) == "number" and { first = where, last = where } or where --[[@as table]]
  local kind = finding.code .. " " .. (finding.severity or "warning")
  self.raised[kind] = (self.raised[kind] or 0) + 1
  if self.raised[kind] > MOST_FINDINGS and finding.severity ~= "error" then
    return
  end
  for key, name in pairs(self.names) do
    finding[key] = name
  end
  finding.frame = finding.clip and run.first - 1
  finding.file = self.files and self.files[run.first] or self.settings.file
  finding.value, finding.threshold = rounded(finding.value), rounded(finding.threshold)
  if run.last > run.first then
    finding.message = ("until frame %d, %s"):format(run.last - 1, finding.message)
  end
  if self.kept then
    table.insert(self.kept, finding)
  else
    skins.tell(finding)
  end
end

---@param fields table
---@return verify.Subject
return function(fields)
  fields.count, fields.raised = #fields.frames, {}
  return setmetatable(fields, Subject)
end
