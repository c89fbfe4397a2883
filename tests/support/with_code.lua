-- The findings of a build's summary that have one code.
return function(summary, code)
  local found = {}
  for _, finding in ipairs(summary.findings) do
    found[#found + 1] = finding.code == code and finding or nil
  end
  return found
end
