-- The host runs this command itself; here is what help says of it.

---@type rigmill.CommandSpec
return {
  summary = "Runs DIR/pipeline.lua, or the stock pipeline that fits the folder's files.",
  usage = "[DIR]",
  arguments = { 0, 1 },
  flags = {
    out = { takes = "DIR", summary = "Where outputs go; by default DIR/out." },
    pipeline = { takes = "NAME|FILE", summary = "sprites, rig, locomotion, or a Lua file." },
    only = { takes = "TARGET", summary = "Builds this target alone; may be repeated." },
    check = { summary = "Writes nothing, and fails if the outputs are out of date." },
    explain = { summary = "Says what was decided, why each step ran, and where options were set." },
    depfile = { takes = "FILE", summary = "Lists the inputs there, for Make and Ninja." },
  },
  examples = {
    "rigmill build art/hero",
    "rigmill build art/hero --set scale=0.5 --set export=godot4 --out game/hero",
    "rigmill build --only hero --strict",
  },
}
