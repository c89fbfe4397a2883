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

-- One of each thing that bends or is solved. Its regions are those of tests.support.spine_rig.
spine.BENDING = [[{
"skeleton": { "spine": "4.2.22" },
"bones": [
  { "name": "root" }, { "name": "upper", "parent": "root", "length": 30 },
  { "name": "lower", "parent": "upper", "x": 30, "length": 40 },
  { "name": "hand", "parent": "lower", "x": 40, "length": 5, "inherit": "noScale" },
  { "name": "goal", "parent": "root", "x": 50 }, { "name": "bead", "parent": "root", "length": 9 },
  { "name": "hat", "parent": "hand", "length": 8, "skin": true }
],
"slots": [
  { "name": "window", "bone": "root", "attachment": "window" },
  { "name": "arm", "bone": "upper", "attachment": "sleeve", "dark": "102030" },
  { "name": "fire", "bone": "hand", "attachment": "fire" },
  { "name": "wire", "bone": "root", "attachment": "wire" },
  { "name": "hit", "bone": "upper", "attachment": "hit" }
],
"ik": [ { "name": "reach", "bones": [ "upper", "lower" ], "target": "goal", "softness": 2 } ],
"transform": [
  { "name": "lift", "order": 1, "skin": true, "bones": [ "lower" ], "target": "goal", "mixX": 0.5 }
],
"path": [ { "name": "slide", "order": 2, "bones": [ "bead" ], "target": "wire", "rotateMode": "chain" } ],
"physics": [ { "name": "sway", "order": 3, "bone": "hat", "rotate": 1, "damping": 0.8 } ],
"skins": [
  { "name": "default", "attachments": {
    "window": { "window": { "type": "clipping", "end": "arm", "vertexCount": 3, "vertices": [ 0, -50, 90, 0, 0, 50 ] } },
    "arm": { "sleeve": { "type": "mesh", "path": "dot", "uvs": [ 0, 0, 1, 0, 0, 1 ], "triangles": [ 0, 1, 2 ],
      "vertices": [ 1, 1, 0, 4, 1, 2, 1, 30, 4, 0.5, 2, 0, 4, 0.5, 1, 2, 40, -4, 1 ] } },
    "fire": { "fire": { "width": 4, "height": 4, "sequence": { "count": 3, "digits": 2 } } },
    "wire": { "wire": { "type": "path", "vertexCount": 6, "lengths": [ 30, 60 ],
      "vertices": [ -10, 0, 0, 0, 10, 0, 20, 9, 30, 9, 40, 9 ] } },
    "hit": { "hit": { "type": "boundingbox", "vertexCount": 2, "vertices": [ 1, 1, 0, 5, 1, 1, 2, 40, -5, 1 ] } }
  } },
  { "name": "tall", "bones": [ "hat" ], "transform": [ "lift" ], "attachments": {
    "arm": { "sleeve": { "type": "linkedmesh", "path": "fire01", "parent": "sleeve" } }
  } }
],
"animations": { "go": {
  "bones": {
    "goal": { "translate": [ { "curve": [ 0.1, 0, 0.1, 0, 0.1, 0, 0.1, 9 ] }, { "time": 0.2, "y": 9 } ] },
    "hand": { "inherit": [ { "time": 0.1, "inherit": "onlyTranslation" } ] }
  },
  "slots": { "arm": { "rgba2": [ { "light": "ffffffff", "dark": "ff0000" } ] } },
  "ik": { "reach": [ { "mix": 0.5 }, { "time": 0.1, "bendPositive": false, "stretch": true } ] },
  "transform": { "lift": [ { "mixRotate": 0 }, { "time": 0.2 } ] },
  "path": { "slide": { "position": [ { "value": 0 }, { "time": 0.2, "value": 1 } ] } },
  "physics": { "sway": { "wind": [ { "value": 3 } ], "reset": [ { "time": 0.1 } ] } },
  "attachments": { "default": {
    "arm": { "sleeve": { "deform": [ { "offset": 1, "vertices": [ 2.5, 3 ] }, { "time": 0.2 } ] } },
    "fire": { "fire": { "sequence": [ { "mode": "loop", "delay": 0.05 } ] } }
  } }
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
