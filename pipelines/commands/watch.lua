-- The host runs this command itself; here is what help says of it.

---@type rigmill.CommandSpec
return {
  summary = "Builds, and builds again on every change. It takes the options of build too.",
  usage = "[DIR] [--serve [PORT]]",
  arguments = { 0, 1 },
  flags = {
    serve = { takes = "[PORT]", summary = "Serves the live report on this machine; port 7447." },
    poll = { summary = "Looks for changes by the clock, for network drives and containers." },
  },
  examples = { "rigmill watch art/hero --serve", "rigmill watch --poll --json" },
}
