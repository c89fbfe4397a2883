-- The host runs this command itself; here is what help says of it.

---@type rigmill.CommandSpec
return {
  summary = "Checks options against the art, and stores them in DIR/rigmill.json.",
  usage = "[DIR] KEY=VALUE... [--unset KEY]",
  arguments = { 0, math.huge },
  flags = {
    unset = { takes = "KEY", summary = "Takes a choice back; may be repeated." },
    pipeline = { takes = "NAME|FILE", summary = "As for the build that the choices are for." },
  },
  examples = {
    "rigmill set art/hero clips.walk.anchor=32,60 clips.jump.loop=false",
    "rigmill set art boss.exclude+=sketch.png",
    "rigmill set art/hero --unset clips.walk",
  },
}
