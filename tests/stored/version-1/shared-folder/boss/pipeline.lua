local rm = require "rigmill"
return function()
  for _, file in ipairs(rm.glob "*.txt") do
    rm.write("boss/" .. file.name, file)
  end
end
