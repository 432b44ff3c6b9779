// What the page and its workers say to each other. A time is the wall's, in milliseconds.

/** What bundle.py puts in the page. */
interface Cargo {
  relayed: boolean;
  worker: string;
  levels: string[];
  starter: string;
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
  start: { query: string[][]; bot: string; serial: string; memory: string; keyboard: boolean };
}

interface ScoringJob {
  kind: 'scoring';
  cargo: Cargo;
  bot: string;
  level: string;
}

type Job = GameJob | ScoringJob;

type Input =
  | { kind: 'press'; key: string; at: number }
  | { kind: 'release'; key: string }
  | { kind: 'touch'; finger: number; x: number; y: number; at: number }
  | { kind: 'lift'; finger: number; y: number; at: number }
  | { kind: 'scroll'; down: boolean; at: number }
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

/** Of the pupil's bot, and then of its rival. The verdict comes with the last round. */
interface Standing {
  played: number;
  rounds: number;
  means: number[];
  margins: number[];
  verdict: string;
}

type Output =
  | { kind: 'frame'; frame: Frame; pixels: Uint8ClampedArray<ArrayBuffer>; timed: boolean }
  | { kind: 'tone'; hertz: number }
  | { kind: 'glow'; rgb: number }
  | { kind: 'keep'; memory: string }
  | { kind: 'print'; line: string }
  | { kind: 'mistake'; message: string }
  | { kind: 'standing'; standing: Standing }
  | { kind: 'pulse' }
  | { kind: 'stopped'; cause: string; details: string };
