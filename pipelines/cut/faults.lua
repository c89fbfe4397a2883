-- What is wrong with a cut, as findings that name the joint or the part.
local rm = require "rigmill"

local faults = {}

local function raise(site, finding, format, ...)
  finding.file, finding.line, finding.message = site.file, site.line, format:format(...)
  rm.finding(finding)
end

---@return boolean is_error
local function check_joint(joint, site, distance, tolerance)
  local is_error = distance > tolerance
  if is_error and site.is_option then
    local MESSAGE = 'option "joints.%s" is %.1f px outside the figure; move it onto the art'
    rm.fail { code = "option", message = MESSAGE:format(joint.name, distance) }
  elseif distance > 0 then
    local finding = { code = "off_art", bone = joint.name, value = distance, threshold = tolerance }
    finding.severity = is_error and "error" or "warning"
    local MESSAGE = 'joint "%s" at %g, %g is %.1f px outside the figure; move it onto the art'
    raise(site, finding, MESSAGE, joint.name, joint.at[1], joint.at[2], distance)
  end
  return is_error
end

local function check_part(part, site, piece)
  if not piece.image then
    local MESSAGE = 'part "%s" owns no pixel; move its shape or bone onto art that no part in '
      .. "front has taken, or remove it"
    raise(site, { code = "empty_part", bone = part.bone }, MESSAGE, part.name)
  elseif piece.strays then
    local MESSAGE = 'no part claims %d px between %d, %d and %d, %d, so they went to "%s", the '
      .. "nearest; widen a shape to take them"
    local left, top, right, bottom = unpack(piece.stray_box)
    local finding = { code = "unowned", bone = part.bone, value = piece.strays }
    raise(site, finding, MESSAGE, piece.strays, left, top, right, bottom, part.name)
  end
end

local function report_scrap(scrap, parts, sites)
  local MESSAGE = 'its polygon leaves out %d px at %d, %d, which stay with "%s" when "%s" moves; '
    .. "widen the polygon to take them"
  local own, from = parts[scrap.part], parts[scrap.from]
  local finding = { code = "debris", bone = from.bone, value = scrap.pixels }
  raise(sites[scrap.from], finding, MESSAGE, scrap.pixels, scrap.x, scrap.y, own.name, from.name)
end

---@param request cut.Request
---@param outcome cut.Outcome
---@return boolean has_error
function faults.raise(request, outcome)
  local plan, sites, has_error = request.plan, request.sites, false
  if outcome.is_opaque then
    local MESSAGE = "the drawing has no transparent background, so its paper is cut too; give it a "
      .. "silhouette (--mask), white for the figure and black for the paper"
    raise(sites.drawing, { code = "paper" }, MESSAGE)
  end
  for index, joint in ipairs(plan.joints) do
    local distance = outcome.distances[index]
    has_error = check_joint(joint, sites.joints[index], distance, outcome.tolerance) or has_error
  end
  for index, part in ipairs(plan.parts) do
    check_part(part, sites.parts[index], outcome.parts[index])
  end
  for _, scrap in ipairs(outcome.scraps) do
    report_scrap(scrap, plan.parts, sites.parts)
  end
  return has_error
end

return faults
