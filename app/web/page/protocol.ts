// What the page and the core say to each other. player/service.cpp is the other end.

/** In CSS pixels, from the top left of a canvas. */
export type Point = readonly [x: number, y: number];

export type Command =
  | { do: "open"; name: string; bytes: ArrayBuffer }
  | { do: "fit"; view: Point; chart: Point; line: number; dark: boolean }
  | { do: "play"; playing: boolean }
  | { do: "seek"; step: number }
  | { do: "step"; by: number }
  | { do: "speed"; speed: number }
  | { do: "act"; id: number }
  | { do: "point"; at: Point | null }
  | { do: "pick"; at: Point; reach: number }
  | { do: "focus"; run: number; all: boolean }
  /** A parameter or a view setting, as typed. A choice is its index. */
  | { do: "set" | "show"; id: number; value: string }
  | { do: "turn"; page: number }
  | { do: "reveal"; revealed: boolean }
  | { do: "student"; name: string; answers: string }
  /** The page that it was typed on, which may have been turned since. */
  | { do: "answer"; page: number; text: string }
  | { do: "type" | "apply"; text: string }
  | { do: "restart" | "download" | "go_on" | "set_scene" | "deal" | "unpick" | "undo" | "revert" };

export type Send = (command: Command) => void;

/** A stretch of a report's numbers. */
interface Numbered {
  from: number;
  to: number;
}

export interface Pen {
  colour: string;
  /** 0 fills. */
  width: number;
  dashed: boolean;
}

export type Shape = "triangle" | "stroke" | "dot" | "ring" | "glow" | "square" | "hexagon" | "disc";

/** Each has x, y, its heading's x and y, and a tone from 0 to 1. */
export interface Glyphs extends Numbered {
  kind: "glyphs";
  shape: Shape;
  size: number;
  rim: number;
  palette: string[];
}

/** Each has x and y of one end and of the other, its opacity and its tone. */
export interface Lines extends Numbered {
  kind: "lines";
  width: number;
  palette: string[];
}

/** `rings` says how many points each of its parts has. */
export interface Path extends Numbered, Pen {
  kind: "path";
  rings: number[];
}

export interface Dots extends Numbered, Pen {
  kind: "dots";
  radius: number;
}

export interface Words {
  kind: "text";
  text: string;
  at: Point;
  colour: string;
  align: "left" | "center" | "right";
  bold: boolean;
  /** The most pixels that it may take. */
  room: number;
}

export interface Clip {
  kind: "clip";
  box: [x: number, y: number, width: number, height: number];
}

export type Mark = Glyphs | Lines | Path | Dots | Words | Clip;

export interface Legend {
  title: string;
  /** Empty for a key to categories. */
  ramp: string[];
  marks: { tone: number; label: string; colour: string }[];
}

/** Why one agent is about to do what it does. */
export interface Why {
  summary: string;
  rows: { label: string; value: string; unit: string; colour: string }[];
}

export interface View {
  marks: Mark[];
  caption: string;
  remarks: string[];
  why: Why | null;
  legend: Legend | null;
  scale: { pixels: number; label: string } | null;
}

export interface Chart {
  marks: Mark[];
  title: string;
  help: string;
  readout: { text: string; colour: string }[];
}

export interface Setting {
  key: string;
  label: string;
  unit: string;
  group: string;
  help: string;
  kind: "number" | "switch" | "choice";
  basic: boolean;
  /** If not, a change restarts the run. */
  live: boolean;
  options: string[];
  /** Where its slider can rest. */
  stops: number[];
}

export interface Controls {
  parameters: Setting[];
  view: Setting[];
  actions: { label: string; help: string; shortcut: string }[];
  runs: string[];
}

export interface Status {
  step: number;
  time: string;
  /** The furthest step that the run has been to. */
  reach: number;
  /** Of a seek that is under way. */
  destination: number | null;
  playing: boolean;
  speed: number;
  /** Empty unless at rest. */
  hash: string;
  agents: string;
  strain: string;
  followsPointer: boolean;
  modified: boolean;
  canUndo: boolean;
  focus: number;
  tunesAll: boolean;
  /** The name of the agent that is being inspected. */
  selected: string;
  parameters: number[];
  /** Why each parameter has no effect, if it has none. */
  unused: string[];
  view: number[];
}

/** A piece of a formula, in ems, from the left end of its baseline. */
export interface Box {
  width: number;
  height: number;
  depth: number;
  letters: { text: string; face: number; matrix: number[] }[];
  strokes: { points: Point[]; thickness: number }[];
}

export interface Equation {
  typed: string;
  tex: string;
  display: boolean;
  pieces: Box[];
  problem: string;
}

/** An equation's place in the text is held by its index, between U+E000 and U+E001. */
export interface Prose {
  text: string;
  equations: Equation[];
}

export interface Homework {
  name: string;
  answers: string;
  isPersonal: boolean;
  deal: string;
  mark: string;
  comment: string;
  /** To the open page. */
  answer: { text: string; isNumber: boolean; unit: string; isUnclear: boolean } | null;
}

export interface Lesson {
  name: string;
  /** The same, with its formulas. */
  heading: Prose;
  /** Of the open page. */
  title: Prose;
  passages: { heading: string; prose: Prose }[];
  /** In base 64, by name. */
  pictures: Record<string, string>;
  /** The notes are page 0. */
  page: number;
  pages: number;
  /** What going on would do; empty at the end. */
  move: string;
  isShowing: boolean;
  /** The parameter that the page is about. */
  cue: number | null;
  hidesAnswers: boolean;
  revealed: boolean;
  revealIsRecorded: boolean;
  homework: Homework | null;
}

export interface Verdict {
  /** These count characters from 1, and are 0 if they are not known. */
  line: number;
  column: number;
  length: number;
  message: string;
  /** If not, it is only a doubt. */
  mistake: boolean;
}

export interface Source {
  title: string;
  text: string;
  running: string;
  /** The letter of another run, whose typing has not been applied. */
  draftOn: string;
  verdict: Verdict | null;
  /** In Markdown. */
  reference: string;
}

/** It leaves out the parts that have not changed. */
export interface Report {
  largestFile?: number;
  theme?: Record<string, string>;
  /** The name of a file that has just been opened. */
  opened?: string;
  controls?: Controls;
  lesson?: Lesson;
  source?: Source | null;
  status?: Status;
  view?: View;
  charts?: Chart[];
  download?: string;
  notices: string[];
  numbers: Float32Array;
}

export type ToWorker = { wasm: ArrayBuffer } | { command: Command } | { wantsReport: true };

/** `obeyed` counts the commands so far. */
export type FromWorker = { report: Report; obeyed: number } | { failure: string };
