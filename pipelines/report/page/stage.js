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

/** @type {{ stem: string, box: Box } | undefined} */
let framing;

/** Whether a box shows on a stage that is fitted to another. @param {Box} box @param {Box} fitted */
function isInSight(box, fitted) {
  const room = [dom.get("stage").clientWidth, dom.get("stage").clientHeight];
  const { scale } = bestGrid(1, [fitted[2] - fitted[0], fitted[3] - fitted[1]], room);
  return box.every((edge, side) => {
    const axis = side % 2;
    return scale * Math.abs(edge - (fitted[axis] + fitted[axis + 2]) / 2) <= room[axis] / 2;
  });
}

/**
 * The same with room to drag frames in. It holds still through builds for as long as it suits, so
 * that a clip that was moved is seen to have moved.
 * @param {Scene} scene
 */
function stageBox(scene) {
  const [ROOM, LEAST_FILLED] = [0.06, 0.6];
  const box = sceneBox(scene);
  if (!scene.sprite) return box;
  const [height, old] = [box[3] - box[1], framing?.stem === scene.product.stem && framing.box];
  if (old && isInSight(box, old) && height >= LEAST_FILLED * (old[3] - old[1])) return old;
  const roomy = box.map((edge, side) => edge + (side < 2 ? -ROOM : ROOM) * height);
  framing = { stem: scene.product.stem, box: roomy };
  return roomy;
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
  const [left, top, right, bottom] = stageBox(scene);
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
  const SEE_THROUGH = 0.7;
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
    const [pose, { sprite }, shifted] = [
      scene.pose(skin),
      scene,
      matrix.multiply(view, scene.shift),
    ];
    if (scene.shows("reference")) drawReference(pen, scene, view);
    if (scene.shows("onion")) drawOnionSkin(pen, scene, skin, shifted);
    pen.globalAlpha = state.tool === "place" && choices.trial.length > 0 ? SEE_THROUGH : 1;
    drawFigure(pen, scene.rig, pose, shifted);
    pen.globalAlpha = 1;
    drawOverlays(pen, scene, pose, shifted);
    if (sprite) drawHitboxes(pen, scene, sprite, shifted);
    if (sprite && state.tool === "place") drawPlacing(pen, scene, sprite, view);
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
  const scale = Math.min(real, fitting);
  const origin = [width - scale * (left + right), height - scale * (top + bottom)];
  const view = matrix.place(scale, [Math.round(origin[0] / 2), Math.round(origin[1] / 2)]);
  drawFigure(pen, scene.rig, scene.pose(), matrix.multiply(view, scene.shift));

  const shrunk = scale < real ? `, shown at ${Math.round((100 * scale) / real)}%` : "";
  dom.get("game-size").textContent = `${Math.round(tall * real)} px${shrunk}`;
}

/** @param {Point} point @returns {Grip | undefined} */
function stageGrip(point) {
  const scene = Scene.current();
  if (scene?.sprite)
    return (state.tool === "boxes" ? boxGrip : placingGrip)(scene, scene.sprite, point);
  return scene && hasBones(scene.product) ? turningGrip(scene, point) : undefined;
}

/** @param {Scene} scene */
function stageHint(scene) {
  const { product, clip, sprite, rig } = scene;
  if (sprite && state.tool === "boxes") return `Drag to draw the box “${state.box}” on this frame`;
  if (sprite) return "Drag the figure, its anchor or its size";
  if (state.turned) {
    const { bone } = state.turned;
    return `Trial pose: ${rig.outline.bones[bone].name} ${degreesOf(scene, bone)}° · Esc drops it`;
  }
  if (!hasBones(product)) return "";
  if (state.playing && clip.duration > 0) return "Pause to drag a part";
  return "Drag a part to copy its key · Click to copy a joint's position";
}

/** What changes from one frame to the next. @param {Scene} scene */
function drawPlayer(scene) {
  drawStage(scene);
  drawGame(scene);
  drawTimeline(scene);
  const worst = state.turned ? undefined : bySeverity(findingsNow(scene)).at(0);
  dom.get("hint").textContent = worst ? messageOf(worst) : stageHint(scene);
  dom.get("hint").className = worst?.severity ?? "quiet";
  dom.get("source").textContent = scene.sprite?.files[scene.frame] ?? "";
}
