// node pose.mjs MODULES JSON ATLAS CLIP INSTANCES POSES [vertices]
// Does with spine-core, through its public API, what pose.c does: prints nanoseconds a pose.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const ROUNDS = 15;
const FRAME_SECONDS = 1 / 60;

const [modules, json, atlas, clip, instances, poses, vertices] = process.argv.slice(2);
const entry = createRequire(`${modules}/`).resolve("@esotericsoftware/spine-core");
const spine = await import(pathToFileURL(entry).href);

const loader = new spine.AtlasAttachmentLoader(new spine.TextureAtlas(readFileSync(atlas, "utf8")));
const data = new spine.SkeletonJson(loader).readSkeletonData(readFileSync(json, "utf8"));
const animation = data.findAnimation(clip);
const characters = Array.from({ length: Number(instances) }, () => ({
  skeleton: new spine.Skeleton(data),
  time: Math.random() * animation.duration,
}));

const positions = new Float32Array(1 << 16);

function placeVertices(skeleton) {
  for (const slot of skeleton.drawOrder) {
    const shown = slot.getAttachment();
    if (shown instanceof spine.RegionAttachment) shown.computeWorldVertices(slot, positions, 0, 2);
    else if (shown instanceof spine.MeshAttachment)
      shown.computeWorldVertices(slot, 0, shown.worldVerticesLength, positions, 0, 2);
  }
}

function play() {
  const { MixBlend, MixDirection, Physics } = spine;
  for (const character of characters) {
    const { skeleton, time: before } = character;
    const time = (character.time = (before + FRAME_SECONDS) % animation.duration);
    animation.apply(skeleton, before, time, true, null, 1, MixBlend.setup, MixDirection.mixIn);
    skeleton.updateWorldTransform(Physics.none);
    if (vertices) placeVertices(skeleton);
  }
}

const frames = Math.floor(Number(poses) / ROUNDS / characters.length);
let best = Infinity;
for (let round = 0; round < ROUNDS; round++) {
  const start = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) play();
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, ((user + system) * 1000) / frames / characters.length);
}
console.log(best.toFixed(1));
