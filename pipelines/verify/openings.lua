-- The gap pass: joints that open, and holes that a moved or disabled part uncovers.
local openings = {}

local LEAST_HOLE_PIXELS = 4

---One entry for each bone or slot: where it first passes the limit, and the worst that it gets.
local function gather(found, field, limit)
  local by_name, list = {}, {}
  for _, opening in ipairs(found) do
    if opening.share > limit and (opening.pixels or math.huge) >= LEAST_HOLE_PIXELS then
      local worst = by_name[opening[field]]
      if not worst then
        by_name[opening[field]], list[#list + 1] = opening, opening
      elseif opening.share > worst.share then
        worst.share, worst.widest = opening.share, opening.frame
      end
    end
  end
  return list
end

local function widest(opening)
  return opening.widest and (" by frame %d"):format(opening.widest) or ""
end

---@param subject verify.Subject
---@param measured { gaps: table[], holes: table[] }
function openings.check(subject, measured)
  local settings = subject.settings
  for _, gap in ipairs(gather(measured.gaps, "bone", settings.gap)) do
    local MESSAGE = "background shows through the joint, %.0f%% of it%s; "
      .. "give the parts a round overlap at the pivot"
    subject:report(gap.frame + 1, {
      code = "gap",
      message = MESSAGE:format(100 * gap.share, widest(gap)),
      bone = gap.bone,
      value = gap.share,
      threshold = settings.gap,
    })
  end
  for _, hole in ipairs(gather(measured.holes, "slot", settings.hole)) do
    local MESSAGE = 'this bone uncovers a hole in "%s", %.0f%% of its area%s; paint what lay behind'
    subject:report(hole.frame + 1, {
      code = "hole",
      message = MESSAGE:format(hole.slot, 100 * hole.share, widest(hole)),
      bone = hole.bone,
      value = hole.share,
      threshold = settings.hole,
    })
  end
end

return openings
