-- `rigmill init editor`, against the real Lua language server.
local Project = require "tests.support.project"
local json = require "dkjson"
local shell = require "tests.support.shell"

local HEAD = 'local rm, sprites = require "rigmill", require "pipelines.sprites"\n'

local function server_line(words)
  local folder = shell.quote(shell.folder())
  return ("exec lua-language-server --logpath %s --metapath %s %s"):format(folder, folder, words)
end

-- Every place of which the server complains, as FILE:LINE.
local function complaints(project)
  local text = shell.run(server_line "--check . --checklevel Warning", project.folder).text
  local places = {}
  assert.matches("Diagnosis complete", text)
  for place in text:gsub("\27%[[%d;]*m", ""):gmatch "([%w_/%-]+%.lua:%d+):%d+ " do
    places[place] = true
  end
  return places
end

-- A function that gives the labels offered at the "|" in a line of a pipeline.
local function start_completing(project)
  local folder, id = shell.folder(), 0
  shell.must("mkfifo requests", folder)
  local quoted = shell.quote(folder)
  local server = shell.start(server_line(("<%s/requests >%s/replies"):format(quoted, quoted)))
  local requests = assert(io.open(folder .. "/requests", "wb"))

  local function tell(method, params, request_id)
    local body = json.encode { jsonrpc = "2.0", id = request_id, method = method, params = params }
    requests:write(("Content-Length: %d\r\n\r\n%s"):format(#body, body))
    requests:flush()
  end
  local function ask(method, params)
    id = id + 1
    tell(method, params, id)
    return shell.wait_for(method, function()
      local replies = shell.read(folder .. "/replies") or ""
      for start in replies:gmatch "\r\n\r\n()" do
        local reply = json.decode(replies, start)
        if reply and reply.id == id and not reply.method then
          return reply.result or {}
        end
      end
    end)
  end
  ask("initialize", { rootUri = "file://" .. project.folder, capabilities = { workspace = {} } })
  tell("initialized", {})

  return function(line)
    local document = { uri = ("file://%s/%d.lua"):format(project.folder, id), languageId = "lua" }
    document.version, document.text = 1, HEAD .. line:gsub("|", "")
    tell("textDocument/didOpen", { textDocument = document })
    local position, labels = { line = 1, character = line:find "|" - 1 }, {}
    local result = ask("textDocument/completion", { textDocument = document, position = position })
    for _, item in ipairs(result.items or result) do
      labels[item.label:match "[%w_]+" or ""] = true
    end
    return labels
  end,
    server
end

describe("an editor", function()
  local project

  before_each(function()
    project = Project()
    project:json("init", "editor")
  end)

  it("finds nothing wrong in the samples and the templates", function()
    local count = 0
    for _, folder in ipairs { "samples", "pipelines/commands/templates" } do
      for path in shell.must({ "find", folder, "-name", "pipeline.lua" }).stdout:gmatch "[^\n]+" do
        project:write(path, shell.read(path))
        count = count + 1
      end
    end
    assert.is_true(count >= 5)
    local transition = '{ to = "run", when = { grounded = true, speed = { above = 5 }, foes = 2 } }'
    local machine = "return require 'pipelines.rig' { machine = { transitions = { %s } } }"
    project:write("states/pipeline.lua", machine:format(transition))
    assert.same({}, complaints(project))
  end)

  it("finds mistakes in calls of the module, of plugins and of pipelines", function()
    local mistakes = {
      "rm.glob(3)",
      'print(rm.glob("*")[1].stemm)',
      "rm.image.decode()",
      'rm.image.scale(rm.image.new(1, 1), "half")',
      'sprites { scale = "big" }',
      'sprites { align = "middle" }',
      'sprites { clips = { walk = { fps = "fast" } } }',
    }
    local expected = {}
    for index = 1, #mistakes do
      expected["pipeline.lua:" .. index + 1] = true
    end
    project:write("pipeline.lua", HEAD .. table.concat(mistakes, "\n"))
    assert.same(expected, complaints(project))
  end)

  it("completes the module, steps, images and options, a new plugin's too", function()
    project:json("init", "plugin", "plugins/glow")
    shell.must("make CFLAGS=-O0", project:path "plugins/glow")
    project:json("init", "editor")
    local complete, server = start_completing(project)
    finally(function()
      server:stop "KILL"
    end)
    shell.wait_for("the workspace to load", function()
      return complete("rm.|").glob
    end)
    for line, label in pairs {
      ["rm.image.|"] = "decode",
      ["rm.glow.|"] = "tint",
      ['rm.image.decode("a"):|'] = "paste",
      ['rm.file("a").|'] = "stem",
      ["sprites { | }"] = "reference",
      ["sprites { atlas = { | } }"] = "padding",
      ["sprites { clips = { walk = { | } } }"] = "holds",
    } do
      assert.is_true(complete(line)[label], line)
    end
  end)
end)
