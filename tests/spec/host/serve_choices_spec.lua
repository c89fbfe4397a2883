-- What the served page may do to rigmill.json, and what nobody else may.
local Watcher = require "tests.support.watcher"
local chooser = require "tests.support.chooser"
local json = require "dkjson"
local socket = require "socket"

describe("/choices", function()
  local project, watcher, host, secret

  -- A header that is given as false is left out.
  local function send(method, body, changed)
    local headers = { Host = host, Origin = "http://" .. host, ["X-Rigmill-Secret"] = secret }
    headers["Content-Length"] = body and #body
    local lines = { method .. " /choices HTTP/1.1" }
    for name, value in pairs(changed or {}) do
      headers[name] = value or nil
    end
    for name, value in pairs(headers) do
      table.insert(lines, name .. ": " .. value)
    end
    local client = assert(socket.connect("127.0.0.1", watcher:port()))
    client:settimeout(60)
    client:send(table.concat(lines, "\r\n") .. "\r\n\r\n" .. (body or ""))
    return client
  end

  local function answer_of(client)
    local response, _, partial = client:receive "*a"
    response = response or partial
    client:close()
    local head, body = response:match "^(.-)\r\n\r\n(.*)"
    return tonumber(response:match "^HTTP/1.1 (%d+)"), json.decode(body or "", 1, json.null), head
  end

  local function body_of(...)
    return json.encode { target = "game", changes = { ... } }
  end

  local function post(...)
    return answer_of(send("POST", body_of(...)))
  end

  local function stored()
    return json.decode(project:read "rigmill.json" or "{}")
  end

  setup(function()
    project = chooser()
    watcher = Watcher(project, "--serve", "0")
    host = "127.0.0.1:" .. watcher:port()
    secret = select(2, answer_of(send("GET", nil, { Origin = false }))).secret
  end)

  before_each(function()
    project:write("rigmill.json", '{ "version": 1, "report": false }')
  end)

  teardown(function()
    local waiting = send("POST", body_of { key = { "size" }, value = 8 })
    assert.equal(0, watcher:stop())
    waiting:close()
  end)

  it("tells the secret and the choices only to its own pages", function()
    local status, answer, head = answer_of(send "GET")
    assert.same({ 200, { game = { report = false } } }, { status, answer.choices })
    assert.matches("^" .. ("%x"):rep(32) .. "$", answer.secret)
    assert.is_nil(head:find "Allow%-Origin")
    assert.equal(403, (answer_of(send("GET", nil, { Origin = "http://127.0.0.1:1" }))))
    assert.equal(403, (answer_of(send("GET", nil, { ["Sec-Fetch-Site"] = "same-site" }))))
  end)

  it("stores changes, builds with them, and says how to undo them", function()
    local anchor = { key = { "clips", "walk", "anchor" }, value = { 10, 20 } }
    local status, answer = post(anchor, { key = { "report", "size" }, value = 64 })
    assert.equal(200, status)
    watcher:next_build(function()
      return (project:read "out/game.json" or ""):find "%[10,20%]"
    end)
    local clips = { walk = { anchor = { 10, 20 } } }
    assert.same({ version = 1, clips = clips, report = { size = 64 } }, stored())
    assert.equal(200, (post(unpack(answer.undo))))
    assert.same({ version = 1, report = false }, stored())
    assert.equal(409, (post(unpack(answer.undo))))
  end)

  it("keeps what an editor and other tabs have stored meanwhile", function()
    project:write("rigmill.json", '{ "label": "mine" }')
    local first = send("POST", body_of { key = { "size" }, value = 2, expect = json.null })
    local second = send("POST", body_of { key = { "clips", "idle", "fps" }, value = 3 })
    assert.same({ 200, 200 }, { answer_of(first), (answer_of(second)) })
    assert.equal(409, (post { key = { "size" }, value = 5, expect = json.null }))
    local clips = { idle = { fps = 3 } }
    assert.same({ version = 1, label = "mine", size = 2, clips = clips }, stored())
  end)

  it("takes no change without the secret, the host and the origin", function()
    local body = body_of { key = { "size" }, value = 2 }
    for _, headers in ipairs {
      { ["X-Rigmill-Secret"] = false },
      { ["X-Rigmill-Secret"] = ("0"):rep(#secret) },
      { Origin = false },
      { Origin = "null" },
      { Origin = "http://127.0.0.1:1" },
      { Host = "game.example", Origin = "http://game.example" },
    } do
      assert.equal(403, (answer_of(send("POST", body, headers))))
    end
    assert.equal(405, (answer_of(send("PUT", body))))
    assert.is_nil(stored().size)
  end)

  it("takes all of the changes or none, and only of known options", function()
    for _, wrong in ipairs {
      { key = { "sise" }, value = 1 },
      { key = { "clips", "wlak", "fps" }, value = 1 },
      { key = { "clips", "walk", "anchor" }, value = { 1, json.null } },
      { key = { "source" }, value = "../art" },
      { key = { "targets", "game", "size" }, value = 1 },
      { key = {}, value = 1 },
      { key = { "size" } },
    } do
      local status, answer = post({ key = { "size" }, value = 2 }, wrong)
      assert.same({ 400, "string" }, { status, type(answer.error) })
    end
    for _, body in ipairs { "", "[", '{ "target": "boss", "changes": [] }' } do
      assert.equal(400, (answer_of(send("POST", body))))
    end
    assert.same({ version = 1, report = false }, stored())
  end)

  it("refuses a body past the limit, also one that comes in chunks", function()
    assert.equal(413, (answer_of(send("POST", nil, { ["Content-Length"] = 2 ^ 20 + 1 }))))
    local body = body_of { key = { "size" }, value = 2 } .. (" "):rep(2 ^ 20)
    local chunks = ("%x\r\n%s\r\n0\r\n\r\n"):format(#body, body)
    local headers = { ["Content-Length"] = false, ["Transfer-Encoding"] = "chunked" }
    assert.is_nil((answer_of(send("POST", chunks, headers))))
    assert.is_nil(stored().size)
  end)

  it("still tells the secret while the file is damaged", function()
    project:write("rigmill.json", "{")
    local _, answer = answer_of(send "GET")
    assert.equal(secret, answer.secret)
    assert.matches("^rigmill.json: ", answer.error)
    assert.equal(400, (post { key = { "size" }, value = 2 }))
    assert.equal("{", project:read "rigmill.json")
  end)
end)
