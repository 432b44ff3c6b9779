// What the page and its workers say to each other. A time is the wall's, in milliseconds.

/** What bundle.py puts in the page. */
interface Cargo {
  relayed: boolean;
  worker: string;
  runtime: string;
  wasm: string;
  texts: Record<string, string>;
  binaries: Record<string, string>;
}

interface GameJob {
  kind: 'game';
  cargo: Cargo;
  /** The relay's address, 'tabs', or '' to play alone. */
  link: string;
  hidden: boolean;
  start: { query: string[][]; serial: string; memory: string; keyboard: boolean };
}

type Job = GameJob;

type Input =
  | { kind: 'press'; key: string; at: number }
  | { kind: 'release'; key: string }
  | { kind: 'touch'; finger: number; x: number; y: number; at: number }
  | { kind: 'lift'; finger: number; y: number; at: number }
  | { kind: 'painted'; at: number }
  | { kind: 'hidden'; hidden: boolean };

interface Frame {
  words: string;
  typing: boolean;
  playing: boolean;
  language: string;
  colour: number;
  name: string;
}

type Output =
  | { kind: 'frame'; frame: Frame; pixels: Uint8ClampedArray<ArrayBuffer>; timed: boolean }
  | { kind: 'tone'; hertz: number }
  | { kind: 'glow'; rgb: number }
  | { kind: 'keep'; memory: string }
  | { kind: 'print'; line: string }
  | { kind: 'pulse' }
  | { kind: 'stopped'; cause: string; details: string };
