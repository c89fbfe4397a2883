-- A small Spine export that uses what the public examples do not.
local spine = {}

spine.SKELETON = [[{
"skeleton": { "spine": "4.1.24" },
"bones": [ { "name": "root" }, { "name": "arm", "parent": "root", "x": 10, "y": 20 } ],
"slots": [
  { "name": "flag", "bone": "root", "attachment": "flag" },
  { "name": "glass", "bone": "arm", "attachment": "glass" },
  { "name": "aim", "bone": "arm", "attachment": "tip" }
],
"skins": [
  { "name": "gold", "attachments": { "glass": { "glass": { "path": "flag", "width": 2, "height": 2 } } } },
  { "name": "default", "attachments": {
    "flag": { "flag": { "x": 3, "y": -4, "width": 6, "height": 8 } },
    "glass": { "glass": { "width": 2, "height": 2 } },
    "aim": {
      "tip": { "type": "point", "x": 1, "y": 2 },
      "box": { "type": "boundingbox", "vertexCount": 3, "vertices": [ 0, 0, 4, 0, 0, 3 ] }
    }
  } }
],
"events": { "ring": { "int": 3, "string": "bell" } },
"animations": { "swing": {
  "bones": { "arm": {
    "translatex": [ {}, { "time": 1, "value": 8 } ],
    "translatey": [ { "time": 0.4, "value": 5, "curve": "stepped" }, { "time": 1 } ],
    "scalex": [ {}, { "time": 1, "value": 3 } ]
  } },
  "slots": { "glass": {
    "rgb": [ { "color": "ff0000" }, { "time": 1, "color": "0000ff" } ],
    "alpha": [ { "value": 1 }, { "time": 1 } ]
  } },
  "drawOrder": [ { "time": 0.2, "offsets": [ { "slot": "flag", "offset": 1 } ] }, { "time": 0.8 } ],
  "events": [ { "time": 2, "name": "ring" } ]
} }
}]]

spine.ATLAS = [[
one.png
  size: 8, 8
flag
  bounds: 1, 2, 2, 3
  offsets: 1, 4, 6, 8
  rotate: 90

two.png
  pma: true
glass
  bounds: 0, 0, 2, 2
]]

return spine
