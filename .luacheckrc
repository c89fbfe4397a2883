std = "luajit"
max_line_length = 100
max_comment_line_length = 120

files["tests"] = { std = "+busted", max_line_length = false } -- StyLua wraps what can be wrapped

-- The sandbox exists to replace parts of the standard library.
files["host/lua/rigmill/sandbox.lua"] = { globals = { "_G", "io", "math", "os", "package" } }

-- Premake's names are globals that it defines.
files["premake[45].lua"] = { ignore = { "111", "113", "143" } }
ignore = { "212/_.*" }

for _, folder in ipairs { "runtime/love", "samples/game", "tests/engines/bindings" } do
  files[folder] = { globals = { "love" } }
end
