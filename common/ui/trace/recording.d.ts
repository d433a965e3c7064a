// The data of a trace page. The simulator's checkers/trace writes the scenes.

// A string if it is too large for a number.
type Exact = number | string;

// Two masks, of the lanes that it speaks of and of those among them that have no value, and then
// the values of the rest. With a stride, only the first is listed.
type PackedLanes = [lanes: number, undefined: number, values: Exact[], stride?: Exact];
type PackedChange = [depth: number, field: number, values: PackedLanes];
// The kinds are read, write, update, the start of an asynchronous copy, and its end.
type PackedTouch = [
  kind: number,
  warp: number,
  place: number,
  region: number,
  size: number,
  offsets: PackedLanes,
  values: PackedLanes,
];
type PackedStep = [
  warp: number,
  place: number,
  lanes: number,
  more?: {
    changes?: PackedChange[];
    touches?: PackedTouch[];
    released?: number[];
    matrices?: Matrix[];
  },
];

// Row by row. A holder is 32 times the element's number in its lane, plus the lane.
interface Matrix {
  name: string;
  columns: number;
  values: string[];
  holders: number[];
}

type Encoding = "signed" | "unsigned" | "real" | "truth" | "pointer" | "bits";

interface Scalar {
  path: string;
  offset: number;
  bytes: number;
  encoding: Encoding;
  pointee: number;
}

interface Field extends Scalar {
  name: string;
  line: number;
}

// An instruction, reached through the call at the place `caller`, which is -1 in the kernel itself.
interface Place {
  scope: number;
  line: number;
  caller: number;
  ptx: string;
  role: "" | "barrier" | "exit" | "loop";
  moves: Encoding;
}

interface Region {
  name: string;
  description: string;
  isShared: boolean;
  begin: string;
  size: number;
  extents: number[];
  columns: number;
  elementBytes: number;
  scalars: Scalar[];
}

// A stretch of one block's run.
interface SceneData {
  kernel: string;
  launch: number;
  gridDim: number[];
  blockDim: number[];
  blockIdx: number[];
  places: Record<number, Place>;
  scopes: { function: string; file: string; fields: number[] }[];
  fields: Field[];
  regions: Region[];
  // How many steps came before these, and what they left. A lane that has not started is at -1.
  skipped: number;
  warps: { places: number[]; waiting: number; changes: PackedChange[] }[];
  earlierWrites: PackedTouch[];
  steps: PackedStep[];
  reachesEnd: boolean;
}

// A thread at a step of a scene.
interface Moment {
  scene: number;
  step: number;
  thread: number;
}

interface Recording {
  // Their steps are still JSON text.
  scenes: (Omit<SceneData, "steps"> & { steps: string })[];
  // Of the fault. The page opens at the first.
  moments: Moment[];
  sources: Record<string, { name: string; lines: Record<number, string> }>;
}

// What one lane did to memory. The value is null if it is undefined, and missing if not recorded.
interface LaneTouch {
  step: number;
  kind: number;
  thread: number;
  place: number;
  region: number;
  offset: number;
  size: number;
  value: bigint | null | undefined;
}

// What the page shows, and the ways to change that.
interface View extends Moment {
  cell: { region: number; offset: number; size: number } | null;
}
type Go = (change: Partial<View>) => void;
