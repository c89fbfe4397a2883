-- Debian 12 has Premake 4. This defines the Premake 5 names that premake5.lua uses, and loads it.

workspace = solution

function filter(terms)
  configuration(type(terms) == "string" and (terms:gsub("^configurations:", "")) or terms)
end

function optimize()
  flags { "Optimize" }
end

function symbols()
  flags { "Symbols" }
end

dofile "premake5.lua"
