// The two pictures of the character: enlarged, and as the game shows it.
"use strict";

/** @type {(one: Box, other: Box) => Box} */
const joinBoxes = (one, other) => [other, other.slice(2)].reduce(matrix.include, one);

/**
 * What must stay in sight. Frames are judged by how they line up, so all their clips share one.
 * @param {Scene} scene
 */
function sceneBox({ rig, clip }) {
  const clips = rig.isFlipbook || state.switches.has("tour") ? rig.clips : [rig.clips[0], clip];
  return clips.map((each) => rig.box(each)).reduce(joinBoxes);
}

/**
 * The columns, rows and scale at which `count` boxes are largest.
 * @param {number} count @param {Point} size of each @param {Point} room
 */
function bestGrid(count, [width, height], room) {
  const MARGIN = 28;
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    const across = (room[0] / columns - MARGIN / 2) / width;
    const down = (room[1] / rows - 2 * MARGIN) / height;
    return { columns, rows, scale: Math.max(Math.min(across, down), 1e-3) };
  });
  const ONE_ROW_UNTIL = 6;
  if (count <= ONE_ROW_UNTIL) return grids[count - 1];
  return grids.reduce((best, grid) => (grid.scale > best.scale ? grid : best));
}

/**
 * Where each skin stands on the stage.
 * @param {Scene} scene
 */
function stagePlaces(scene) {
  const { clientWidth: width, clientHeight: height } = dom.get("stage");
  const [{ pixel_art }, shown] = [scene.rig.outline, scene.cast];
  const [left, top, right, bottom] = sceneBox(scene);
  const grid = bestGrid(shown.length, [right - left, bottom - top], [width, height]);
  const scale = pixel_art && grid.scale > 1 ? Math.floor(grid.scale) : grid.scale;
  return shown.map((skin, index) => {
    const x = ((index % grid.columns) + 0.5) * (width / grid.columns);
    const y = (Math.floor(index / grid.columns) + 0.5) * (height / grid.rows);
    const origin = [x - (scale * (left + right)) / 2, y - (scale * (top + bottom)) / 2];
    const view = matrix.place(scale, origin.map(Math.round));
    return { skin, view, caption: [x, origin[1] + scale * bottom + 18] };
  });
}

/** @param {Scene} scene */
function drawStage(scene) {
  const { pen, width } = dom.pen(dom.get("stage"));
  const places = stagePlaces(scene);
  for (const { view } of scene.shows("ground") ? places : []) {
    const [x, y] = matrix.origin(view);
    drawPolygon(
      pen,
      matrix.corners(matrix.place(1, [0, y + 0.5]), [0, 0, width, 0]),
      dom.colour("ground"),
    );
    drawPolygon(
      pen,
      matrix.corners(matrix.place(1, [x + 0.5, y]), [0, 0, 0, 6]),
      dom.colour("ground"),
    );
  }
  for (const { skin, view, caption } of places) {
    const pose = scene.pose(skin);
    if (scene.shows("onion")) drawOnionSkin(pen, scene, skin, view);
    drawFigure(pen, scene.rig, pose, view);
    drawOverlays(pen, scene, pose, view);
    if (places.length === 1) continue;
    pen.textAlign = "center";
    const colour = dom.colour(skin === scene.skin ? "accent" : "quiet");
    dom.label(pen, scene.rig.outline.skins[skin].name, caption, colour);
    pen.textAlign = "left";
  }
}

/**
 * At the pack's own size, or the height that the project gives. If that is too large for the
 * panel, it is shrunk, and the heading says so.
 * @param {Scene} scene
 */
function drawGame(scene) {
  const [MARGIN, USUAL_COLOUR] = [8, "6b8a78"];
  const { size, colour, picture } = scene.product.game;
  const backgroundColor = state.background || `#${colour ?? USUAL_COLOUR}`;
  const backgroundImage = picture && !state.background ? `url("${picture}")` : "none";
  Object.assign(dom.get("game").style, { backgroundColor, backgroundImage });
  dom.input("background").value = backgroundColor;

  const { pen, width, height } = dom.pen(dom.get("game"));
  const [left, top, right, bottom] = sceneBox(scene);
  const tall = -scene.rig.box(scene.rig.clips[0])[1];
  const real = size ? size / tall : 1;
  const fitting = Math.min((width - MARGIN) / (right - left), (height - MARGIN) / (bottom - top));
  const scale = size || fitting >= real ? real : fitting;
  const origin = [width - scale * (left + right), height - scale * (top + bottom)];
  const view = matrix.place(scale, [Math.round(origin[0] / 2), Math.round(origin[1] / 2)]);
  drawFigure(pen, scene.rig, scene.pose(), view);

  const shrunk = scale < real ? `, shown at ${Math.round(100 * scale)}%` : "";
  dom.get("game-size").textContent = `${Math.round(tall * real)} px${shrunk}`;
}
