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
}

/** What was decided about a file or a clip. A close call is a finding too. */
interface Decision {
  question: string;
  subject: string;
  message: string;
  clip?: string;
  margin?: number;
  is_close?: boolean;
}

/** What the server sends after each build. */
interface Summary {
  ok: boolean;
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
  findings: Finding[];
  details: {
    drawing?: { origin: Point; scale: number };
    sprites?: { reference: string; animations: Record<string, SpriteClip> };
    cut?: { picture: string; parts: CutPart[] };
    decisions?: Decision[];
    verify?: Measures[];
    locomotion?: Locomotion;
  };
}

interface Product extends Entry {
  /** How the paths of its files begin. */
  stem: string;
  rig?: Rig;
}

interface Outline {
  /** The pack without its pages, in hexadecimal. */
  tables: string;
  bytes: number;
  pixel_art: boolean;
  bones: { name: string; parent?: string; length: number }[];
  slots: { bone: string }[];
  skins: { name: string }[];
  /** Skins that are one character from several sides. */
  faces: Record<string, string>[];
  ring?: Ring;
  variants: { name: string; off: string[] }[];
  marks: { name: string; shape: "point" | "box"; width: number; height: number }[];
  images: Cutout[];
  pages: { width: number; height: number; bytes: number; hash: string }[];
  clips: ClipOutline[];
}

interface ClipOutline {
  name?: string;
  duration: number;
  loop: boolean;
  events: { name: string; time: number }[];
  /** When each frame of a flipbook begins. Other clips have none. */
  starts?: number[];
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
  files: string[];
  scale: number;
  offset_y: number;
  feet_y?: number;
  evidence: string[];
  confidence: number;
  uncorrected: { scale: number; anchor: Point };
  frames: { anchor: Point; box?: Box; feet_y?: number }[];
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
