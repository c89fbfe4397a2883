-- The preview server, spoken to over a real socket on the port that it chose.
local Project = require "tests.support.project"
local Watcher = require "tests.support.watcher"
local json = require "dkjson"
local shell = require "tests.support.shell"
local socket = require "socket"

local PIPELINE = [[local rm = require "rigmill"
return function() rm.write("a b/é.txt", rm.file "text") rm.write("report/index.html", "<p>") end]]

describe("a preview", function()
  it("comes ahead of its build, and only to listeners who ask", function()
    local project = Project {
      text = "one",
      ["pipeline.lua"] = [[local rm = require "rigmill"
      local read = rm.step("read", function(file) return rm.fold({ words = { rm.read(file) } }, "words") end)
      return function()
        local text = read(rm.file "text")
        rm.preview(text, "a text")
        rm.write("text", text:get().words[1])
        while rm.read "text" == "stall" do end
      end]],
    }
    local watcher = Watcher(project, "--serve", "0")
    finally(function()
      watcher:stop()
    end)
    watcher:next_build()
    local function listen(path)
      local client = assert(socket.connect("127.0.0.1", watcher:port()))
      client:settimeout(60)
      client:send(("GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n"):format(path))
      return function()
        local name
        repeat
          name = assert(client:receive()):match "^event: (.*)"
        until name
        return name, (json.decode(assert(client:receive()):match "^data: (.*)"))
      end
    end
    local game, page = listen "/events", listen "/events?previews=1"
    assert.equal("build", (game()))
    local run = select(2, page()).run

    local function save(text) -- by rename, so that no build can meet half of it
      project:write("new", text)
      project:rename("new", "text")
    end
    save "stall"
    local preview = { run = run, build = 2, subject = "a text", value = { words = { "stall" } } }
    assert.same({ "preview", preview }, { page() })
    assert.equal("one", project:read "out/text")
    save "two"
    local name, build = game()
    assert.same({ "build", { "text" } }, { name, build.written })
  end)
end)

describe("the server", function()
  local project, watcher

  setup(function()
    project = Project { ["pipeline.lua"] = PIPELINE, text = "one" }
    watcher = Watcher(project, "--serve", "0")
    watcher:next_build()
  end)

  teardown(function()
    assert.equal(0, watcher:stop())
  end)

  local function send(request)
    local client = assert(socket.connect("127.0.0.1", watcher:port()))
    client:settimeout(60)
    client:send(request)
    return client
  end

  local function exchange(request)
    local client = send(request)
    local response = client:receive "*a" or ""
    client:close()
    return tonumber(response:match "^HTTP/1.1 (%d+)"), response
  end

  local function get(path, headers)
    return exchange(("GET %s HTTP/1.1\r\n%s\r\n\r\n"):format(path, headers or "Host: localhost:1"))
  end

  it("serves the output folder, and leads to the report", function()
    assert.matches("text/plain.*\r\n\r\none$", select(2, get "/a%20b/%C3%A9.txt?v=2"))
    assert.matches("302.*Location: /report/index.html", select(2, get "/"))
    assert.matches("text/html.*<p>$", select(2, get "/report/"))
  end)

  it("serves nothing else", function()
    shell.must("ln -s ../text out/link; ln -s .. out/up", project.folder)
    for _, path in ipairs { "/../text", "/%2e%2e/text", "/link", "/up/text", "/.rigmill", "/a%20b" } do
      assert.equal(404, (get(path)))
    end
    assert.equal(404, (get("/" .. project:path "text")))
    assert.equal(400, (get "/report/index.html%00"))
  end)

  it("answers only to the names of loopback, and shares only with local pages", function()
    for _, host in ipairs { "Host: game.example", "Host: localhost.example", "Accept: */*" } do
      assert.equal(403, (get("/report/", host)))
    end
    local function shares_with(origin)
      return select(2, get("/report/", "Host: 127.0.0.1\r\nOrigin: " .. origin)):find "Allow%-Origin"
    end
    assert.truthy(shares_with "http://localhost:5173")
    assert.falsy(shares_with "http://game.example")
  end)

  it("refuses other methods, nonsense and huge requests", function()
    assert.equal(405, (exchange "DELETE /report/ HTTP/1.1\r\nHost: localhost\r\n\r\n"))
    assert.equal(400, (get("/", "Host: localhost\r\nno colon")))
    assert.equal("", select(2, exchange "hello\r\n\r\n")) -- it is no HTTP, so it gets none
    assert.equal(431, (get("/", "Host: localhost\r\nCookie: " .. ("x"):rep(20000))))
  end)

  it("holds 64 connections, and serves again when they go", function()
    local clients = {}
    for index = 1, 64 do
      clients[index] = send "GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n"
      assert.equal("HTTP/1.1 200 OK", clients[index]:receive())
    end
    assert.is_nil((get "/report/"))
    for _, client in ipairs(clients) do
      client:close()
    end
    shell.wait_for("a free connection", function()
      return get "/report/" == 200
    end)
  end)

  it("sends the last build at once, and then each new one", function()
    local client = send "GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    local function next_event()
      local data
      repeat
        data = assert(client:receive()):match "^data: (.*)"
      until data
      return json.decode(data)
    end
    local first = next_event()
    assert.same({ true, 1 }, { first.ok, first.build })
    project:write("text", "two")
    local second = next_event()
    assert.same({ { "a b/é.txt" }, first.run, 2 }, { second.written, second.run, second.build })
    os.remove(project:path "text")
    assert.equal("text", next_event().findings[1].file)
    client:close()
  end)

  it("holds no copy of a file for those who read it", function()
    local SIZE, clients = 64 * 2 ^ 20, {}
    shell.must({ "truncate", "-s", SIZE, "out/big" }, project.folder)
    local function resident()
      local status = shell.read(("/proc/%d/status"):format(watcher.process.pid))
      return tonumber(status:match "VmRSS:%s*(%d+)") * 1024
    end
    local before = resident()
    for index = 1, 4 do
      clients[index] = send "GET /big HTTP/1.1\r\nHost: localhost\r\n\r\n"
      assert.equal("HTTP/1.1 200 OK", clients[index]:receive())
    end
    assert.is_true(resident() - before < SIZE / 4)
    for _, client in ipairs(clients) do
      client:close()
    end
  end)

  it("says why there is no page, and names each run anew", function()
    local function run_of(started)
      local client = assert(socket.connect("127.0.0.1", started:port()))
      client:send "GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n"
      local run
      repeat
        run = assert(client:receive()):match '"run":"(%x+)"'
      until run
      client:close()
      return run
    end
    local pageless = Watcher(Project { ["pipeline.lua"] = "return function() end" }, "--serve", "0")
    finally(function()
      pageless:stop()
    end)
    assert.not_equal(run_of(watcher), run_of(pageless))
    assert.matches("`report` is false", pageless:stderr())
    local page = require("socket.http").request(("http://127.0.0.1:%d/"):format(pageless:port()))
    assert.matches("<p>There is no page", page)
  end)

  it("takes the next port when none was asked for", function()
    local first = Watcher(project, "--serve")
    local second = Watcher(project, "--serve")
    finally(function()
      first:stop()
      second:stop()
    end)
    assert.not_equal(first:port(), second:port())
  end)

  it("says so when its port is taken", function()
    local result = project:run("watch", "--serve", watcher:port())
    assert.equal(1, result.status)
    assert.matches("give %-%-serve another port", result.stderr)
  end)
end)
