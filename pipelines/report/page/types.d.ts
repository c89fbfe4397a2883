// What pipelines/report writes for the page, and the page's own shapes. Only the checker reads it.

/** [a, b, c, d, x, y] puts (u, v) at (a*u + b*v + x, c*u + d*v + y). */
type Matrix = number[];
type Point = number[];
/** Left, top, right, bottom. */
type Box = number[];
type Pen = CanvasRenderingContext2D;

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
  /** The hash of its recording, if it has one. */
  poses?: string;
  game: { size?: number; colour?: string; picture?: string };
  findings: Finding[];
  details: {
    drawing?: { origin: Point; scale: number };
    sprites?: { reference: string; animations: Record<string, SpriteClip> };
    cut?: { picture: string; parts: CutPart[] };
    verify?: Measures[];
    locomotion?: Locomotion;
  };
}

interface Product extends Entry {
  /** How the paths of its files begin. */
  stem: string;
  rig?: Rig;
}

interface Recording {
  bytes: number;
  pixel_art: boolean;
  bones: { name: string; parent?: string; length: number }[];
  skins: { name: string }[];
  /** Skins that are one character from several sides. */
  faces: Record<string, string>[];
  ring?: Ring;
  variants: { name: string; off: string[] }[];
  marks: { name: string; shape: "point" | "box"; width: number; height: number }[];
  images: Cutout[];
  pages: { width: number; height: number; bytes: number; hash: string }[];
  /** The first is the rest pose, and has no name. */
  clips: RecordedClip[];
}

interface RecordedClip {
  name?: string;
  duration: number;
  loop: boolean;
  events: { name: string; time: number }[];
  count: number;
  /** When each frame of a flipbook begins. Other clips are sampled evenly. */
  starts?: number[];
  thinned?: boolean;
  bones: string;
  skins: string[];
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

/** An entry of a draw list, in the space of its bone. */
interface Item {
  kind: "shadow" | "picture" | "mark";
  index: number;
  bone: number;
  blend: number;
  colour: number[];
  matrix: Matrix;
}

interface Pose {
  bones: Matrix[];
  items: Item[];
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
  ring: Ring;
  /** Of the stick figure's joints. */
  parents: number[];
  clips: Gait[];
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
