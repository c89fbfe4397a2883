// Time: playing, scrubbing, and the strip that plots a measure.
"use strict";

const RATES = [0, 30, 24, 15, 12, 8, 6];

/** @type {MeasureName[]} */
const MEASURES = ["change", "coverage", "height"];

/** @param {number} frame */
function goToFrame(frame) {
  const times = Scene.current()?.clip.times ?? [0];
  change({ time: times[(frame + times.length) % times.length], playing: false, rate: 0 });
}

/** @param {number} steps through the list of clips, leaving out the rest pose */
function stepClip(steps) {
  const scene = Scene.current();
  const clips = scene?.rig.clips.slice(1) ?? [];
  const index = clips.findIndex((clip) => clip === scene?.clip);
  change({ clip: clips.at((index + steps) % clips.length)?.name, time: 0 });
}

/**
 * Lets time pass. A clip that does not loop rests on its last pose, and then starts again.
 * @param {number} seconds
 */
function advance(seconds) {
  const REST_SECONDS = 0.5;
  const clip = Scene.current()?.clip;
  if (!clip?.duration) return;
  const period = clip.duration + (clip.outline.loop ? 0 : REST_SECONDS);
  const time = state.time + seconds;
  if (time >= period && state.switches.has("tour")) return stepClip(1);
  state.time = time % period;
  draw();
}

/** @param {PointerEvent} event */
function scrub(event) {
  const [strip, clip] = [dom.get("strip"), Scene.current()?.clip];
  if (event.buttons !== 1 || !clip) return;
  strip.setPointerCapture(event.pointerId);
  const time = (event.offsetX / strip.clientWidth) * clip.duration;
  change({ time: clip.times[clip.frameAt(time)], playing: false });
}

/** @typedef {{ pen: Pen, width: number, height: number, xOf: (time: number) => number }} Strip */

const RULER_HEIGHT = 20;

/** @param {Strip} strip @param {Clip} clip */
function drawRuler({ pen, width, height, xOf }, { times, outline }) {
  const LEAST_TICK_GAP = 5;
  pen.roundRect(0, 0, width, height, 6);
  Object.assign(pen, { fillStyle: dom.colour("raised") }).fill();
  pen.fillStyle = dom.colour("ground");
  const stride = Math.ceil((LEAST_TICK_GAP * times.length) / width);
  for (let frame = stride; frame < times.length; frame += stride) {
    pen.fillRect(Math.round(xOf(times[frame])), 0, 1, 4);
  }
  for (const { name, time } of outline.events) {
    dom.disc(pen, [xOf(time), 12], 2.5, dom.colour("note"));
    dom.label(pen, name, [xOf(time) + 6, 16], dom.colour("note"));
  }
}

/** @param {Strip} strip @param {Measures} measures @param {number} now */
function drawMeasure({ pen, width, height, xOf }, measures, now) {
  const values = measures[state.measure];
  const most = values.reduce((one, other) => Math.max(one, other), Number.MIN_VALUE);
  const yOf = (/** @type {number} */ value) =>
    height - 3 - (value / most) * (height - RULER_HEIGHT - 6);
  const points = values.map((value, frame) => [xOf(measures.times[frame]), yOf(value)]);
  dom.line(pen, [...points, [width, points.at(-1)?.[1] ?? height]], dom.colour("accent"), 1.5);
  pen.lineTo(width, height);
  pen.lineTo(0, height);
  Object.assign(pen, { fillStyle: `${dom.colour("accent")}22` }).fill();

  const value = values[measures.times.findLastIndex((time) => time <= now + 1e-3)] ?? 0;
  dom.get("measured").textContent =
    state.measure === "change" ? `${(100 * value).toFixed(1)}%` : `${value} px`;
}

/**
 * A band for each box, on the frames that have it.
 * @param {Strip} strip @param {Clip} clip @param {SpriteClip} sprite
 */
function drawBoxBands({ pen, height, xOf }, { times, duration }, sprite) {
  const BAND = 6;
  [...boxesOf(sprite).values()].forEach((places, index) => {
    pen.fillStyle = paletteColour(index);
    for (const frame of [...places.keys()].map(Number)) {
      const [left, right] = [times[frame], times[frame + 1] ?? duration].map(xOf);
      pen.fillRect(left + 1, height - BAND * (index + 1), right - left - 2, BAND - 2);
    }
  });
}

/** @param {Scene} scene */
function drawTimeline(scene) {
  const { clip, frame, measures, product } = scene;
  const canvas = dom.pen(dom.get("strip"));
  const xOf = (/** @type {number} */ time) => (canvas.width * time) / (clip.duration || 1);
  const [strip, now] = [{ ...canvas, xOf }, clip.times[frame]];
  drawRuler(strip, clip);
  if (measures) drawMeasure(strip, measures, now);
  if (scene.sprite) drawBoxBands(strip, clip, scene.sprite);
  for (const finding of findingsOf(product, clip.name)) {
    if (finding.frame === undefined) continue;
    canvas.pen.fillStyle = dom.colour(finding.severity);
    canvas.pen.fillRect(xOf(timeOf(finding, product)), RULER_HEIGHT, 3, canvas.height);
  }
  canvas.pen.fillStyle = dom.colour("text");
  canvas.pen.fillRect(Math.min(xOf(now), canvas.width - 2), 0, 2, canvas.height);

  const last = clip.times.length - 1;
  Object.assign(dom.input("scrub"), { max: last, value: frame });
  dom.get("clock").replaceChildren(`${now.toFixed(2)} s`, dom.text(` · frame ${frame}`, "quiet"));
}

/** For a view that has no timeline. */
function playButton() {
  const onclick = () => change({ playing: !state.playing });
  const look = { className: "primary push", title: "Play or pause (Space)" };
  return dom.make("button", { ...look, onclick }, state.playing ? "Pause" : "Play");
}

/** @param {Scene} scene */
function renderTransport({ measures }) {
  const rates = RATES.map((rate) => (rate ? `${rate} fps` : "Every frame"));
  dom.get("measured").hidden = !measures;
  dom.get("play").textContent = state.playing ? "Pause" : "Play";
  dom.choices("rate", rates, RATES.indexOf(state.rate), (index) => change({ rate: RATES[index] }));
  dom.choices("measure", measures ? MEASURES : [], MEASURES.indexOf(state.measure), (index) =>
    change({ measure: MEASURES[index] }),
  );
}
