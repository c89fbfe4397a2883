// What pipelines/report writes for the page, and the page's own shapes. Only the checker reads it.

/** [a, b, c, d, x, y] puts (u, v) at (a*u + b*v + x, c*u + d*v + y). */
type Matrix = number[];
type Point = number[];
/** Left, top, right, bottom. */
type Box = number[];
type Pen = CanvasRenderingContext2D;

declare const rigpack: typeof import("../runtime.mjs");
type RuntimePack = import("../../../runtime/web/pack.js").Pack;
type RuntimeMatrix = import("../../../runtime/web/quads.js").Matrix;
type Quad = import("../../../runtime/web/quads.js").Quad;
type Override = import("../../../runtime/web/description.js").Override;

/** The names that lead to an option. */
type Key = string[];

/** A value of null unsets. With `expect`, the server refuses it if another value is stored. */
interface Change {
  key: Key;
  value: any;
  expect?: any;
}

/** Changes that are saved, and undone, as one. */
interface Edit {
  label: string;
  target: string;
  changes: Change[];
  isSaved?: boolean;
}

/** One way to settle a guess. */
interface Settlement {
  key: Key;
  value?: unknown;
  command: string;
  /** The words that come before the command in the message. */
  lead?: string;
  is_kept?: boolean;
}

/** What the pointer can take hold of on a canvas. Points are CSS pixels from its corner. */
interface Grip {
  cursor: string;
  title?: string;
  press?(): void;
  move(point: Point, event: PointerEvent): void;
  drop(): void;
  /** In place of `drop`, if the pointer did not move. */
  click?(): void;
}

interface Turn {
  bone: number;
  radians: number;
}

interface Finding {
  severity: "error" | "warning" | "note";
  code: string;
  message: string;
  file?: string;
  line?: number;
  target?: string;
  clip?: string;
  frame?: number;
  bone?: string;
  variant?: string;
  skin?: string;
  value?: number;
  threshold?: number;
  settle?: Settlement[];
  /** Of a choice that is overridden. */
  key?: Key;
}

/** What was decided about a file or a clip. A close call is a finding too. */
interface Decision {
  question: string;
  subject: string;
  message: string;
  file?: string;
  chosen?: { label: string; evidence?: string[] };
  runner_up?: { label: string };
  settle?: Settlement[];
  clip?: string;
  margin?: number;
  is_close?: boolean;
}

/** What the server sends after each build. */
interface Summary {
  /** Which start of the watcher, and which of its builds. */
  run: string;
  build: number;
  ok: boolean;
  outputs: string[];
  written: string[];
  findings: Finding[];
}

/** One call of report.write. */
interface Entry {
  name: string;
  target: string;
  /** The hash of its pack's script, if it has one. */
  digest?: string;
  game: { size?: number; colour?: string; picture?: string };
  /** How `rigmill set` is called, what goes before each key, and what it had stored for this build. */
  set: { command: string; prefix: string; chosen?: object };
  findings: Finding[];
  details: {
    drawing?: { origin: Point; scale: number; turning?: Record<string, Turning> };
    sprites?: { reference: string; pixel_art: boolean; animations: Record<string, SpriteClip> };
    sheets?: Sheet[];
    cut?: {
      picture: string;
      parts: CutPart[];
    };
    decisions?: Decision[];
    verify?: Measures[];
    locomotion?: Locomotion;
  };
}

interface Product extends Entry {
  /** How the paths of its files begin. */
  stem: string;
  rig?: Rig;
  /** What the last build gave, while a preview stands in for it. */
  checked?: { rig: Rig; details: Entry["details"] };
}

/** What report.preview sends, ahead of the build with this number. */
interface Preview {
  run: string;
  build: number;
  subject: { name: string; target: string };
  value: Outline;
}

interface Outline {
  /** The pack without its pages, in hexadecimal. */
  tables: string;
  bytes: number;
  pixel_art: boolean;
  bones: { name: string; parent?: string; length: number }[];
  slots: { name: string; bone: string }[];
  skins: { name: string }[];
  /** Skins that are one character from several sides. */
  faces: Record<string, string>[];
  ring?: Ring;
  variants: { name: string; off: string[] }[];
  marks: { name: string; shape: "point" | "box"; width: number; height: number }[];
  images: Cutout[];
  pages: { width: number; height: number; bytes: number; hash: string }[];
  /** By page, if there is more than one bone to tell apart. */
  shapes: Shape[];
  clips: ClipOutline[];
}

/** A page at a small scale, as the lengths of clear and solid runs in turn, row after row. */
interface Shape {
  scale: number;
  width: number;
  runs: number[];
}

/** A time, degrees and an ease. */
type WrittenKey = [number, number, (string | number[])?];

/** How a clip's turns are written in the rig file. See pipelines/rig/turning.lua. */
interface Turning {
  delay: number;
  bones: Record<string, { form: string; delay?: number; keys?: WrittenKey[] }>;
}

interface ClipOutline {
  name?: string;
  duration: number;
  loop: boolean;
  events: { name: string; time: number }[];
  /** When each frame of a flipbook begins. Other clips have none. */
  starts?: number[];
  fps?: number;
  holders?: { slot: string; time: number; bone: string }[];
}

interface Cutout {
  name: string;
  page?: number;
  x: number;
  y: number;
  width: number;
  height: number;
  left: number;
  top: number;
}

/** What a pose depends on beside its clip and time. */
interface Attire {
  skin?: number;
  off?: string[];
  overrides?: Override[];
}

interface Pose {
  bones: Matrix[];
  quads: Quad[];
  marks: (Outline["marks"][number] & { matrix: Matrix })[];
  /** By bone. */
  off: boolean[];
}

interface SpriteClip {
  /** Its name in the option `clips`. */
  key: string;
  files: string[];
  anchor: Point;
  scale: number;
  factor: number;
  evidence: string[];
  confidence: number;
  uncorrected: { scale: number; anchor: Point };
  frames: { anchor: Point; box?: Box; feet_y?: number; boxes?: NamedBox[] }[];
}

interface NamedBox extends Record<"x" | "y" | "width" | "height", number> {
  name: string;
}

interface Sheet {
  file: string;
  /** Its name in the option `sheets`. */
  key: string;
  size: Point;
  picture: string;
  grid?: { width: number; height: number; lefts: number[]; tops: number[] };
  /** Those that are drawn in, each as x, y, width and height. */
  cells: number[][];
  clips: { name: string; key: string; cells: number[] }[];
}

interface CutPart {
  name: string;
  bone: string;
  tint: string;
  pixels: number;
  overlap: number;
}

type MeasureName = "change" | "coverage" | "height";

interface Measures extends Record<MeasureName, number[]> {
  clip?: string;
  variant?: string;
  skin?: string;
  times: number[];
  swings?: { bone: string; degrees: number }[];
}

interface Ring {
  cycle_s: number;
  /** `offset` is the clip's own phase at the ring's 0. */
  spokes: { clip: string; heading_deg: number; speed: number; offset?: number }[];
}

/** Of 3D clips. */
interface Locomotion {
  /** None if no clip is a gait. */
  ring?: Ring;
  retargeted: Retargeted[];
  /** Of the stick figure's joints. */
  parents: number[];
  clips: Gait[];
}

/** One file's clips on the character. */
interface Retargeted {
  file: string;
  keys: "copied" | "made";
  by: "name" | "shape";
  scale: number;
  map: { role?: string; bone: string; from: string }[];
  parents: Record<"source" | "result", number[]>;
  clips: Fidelity[];
}

interface Fidelity extends Record<"source" | "result", number[][]> {
  name: string;
  seconds: number;
  heading_deg?: number;
  limb_deg: number;
  slide: number;
}

interface Gait extends Record<"before" | "after", { left: number[]; right: number[] }> {
  name: string;
  poses: number[][];
}

interface Switch {
  name: string;
  label: string;
  key: string;
  applies?: (product: Product) => unknown;
}
