// What passes between a page's figures and the worker that they share, and what a page's writer gives them.

/** Bytes that were compressed by gzip and written as text, in either form of src/export/page/packing.hpp. */
export type Packed = string;

/** The JSON in a figure's element. docs/web.md describes it. */
export interface FigureData {
  version: number;
  text: string;
  size: [number, number];
  numbers?: string;
  theme?: string;
  step?: number;
  time?: number;
  frame?: number;
  answers?: boolean;
  alt?: string;
  /** How many tasks the scene has, if any. */
  tasks?: number;
  seeded?: boolean;
  scorm?: boolean;
  files?: Record<string, Packed>;
  fonts?: Packed[];
}

export interface PlayerParts {
  worker: Packed;
  engine: Packed;
  fonts: Packed[];
}

/** The functions of engine/exports.cpp that act on a figure, with their arguments. Pixels are the picture's. */
export interface Commands {
  setText: [text: string];
  restoreEdits: [text: string];
  setUsualTheme: [name: string];
  reset: [];
  hover: [x: number, y: number, flags: number];
  leave: [];
  press: [x: number, y: number, flags: number];
  dragTo: [x: number, y: number, flags: number];
  release: [x: number, y: number, flags: number];
  cancel: [];
  lockDrag: [letter: number];
  scroll: [x: number, y: number, notches: number];
  pinch: [fromX: number, fromY: number, toX: number, toY: number, spread: number];
  turnView: [x: number, y: number, zoom: number];
  resetView: [];
  nudge: [line: number, index: number, right: number, down: number, nearer: number];
  selectLine: [line: number];
  selectNeighbour: [forwards: boolean];
  deselect: [];
  setSlider: [line: number, value: number];
  nudgeSlider: [line: number, steps: number];
  toggleSlider: [line: number];
  setSeed: [seed: number];
  typeAnswer: [line: number, box: number, text: string];
  setStep: [step: number];
  turnStep: [forwards: boolean, glides: boolean];
  togglePlaying: [];
  seek: [time: number];
  goToFrame: [frame: number];
}
export type Command = {[Name in keyof Commands]: [Name, ...Commands[Name]]}[keyof Commands];
export type Send = (...command: Command) => void;

/** A canvas in device pixels, of which `scale` make one pixel of the picture. */
export interface CanvasSize {
  width: number;
  height: number;
  scale: number;
}

export interface Request {
  figure: number;
  /** Given when the worker does not know the figure yet. */
  open?: FigureData;
  commands: Command[];
  /** In seconds. */
  now: number;
  /** Left out when no picture is wanted. */
  canvas?: CanvasSize;
  /** Asks for a picture even if nothing has changed: in whatever quality is quick, or in full quality. */
  repaint?: 'quick' | 'fine';
  wantsValues: boolean;
}

export interface Reply {
  figure: number;
  report: Report;
  canDraw: boolean;
  /** What WebGL drew, or else the text of an SVG. */
  picture?: ImageBitmap | string;
  /** Whether the picture is a quick one, which a fine one should follow. */
  isRough?: boolean;
  values?: string;
  /** What the worker spent on the request, less its wait for the graphics card. */
  milliseconds: number;
}

export type ToWorker = {start: Omit<PlayerParts, 'worker'>} | {request: Request} | {close: number};
export type FromWorker = {reply: Reply} | {lostContext: true} | {failure: string; figure?: number};

export interface Pixel {
  x: number;
  y: number;
}

/** All but `description` and `error` are HTML in which the engine has escaped what the user wrote. */
export interface Texts {
  title: string;
  readouts: string;
  workings: string;
  caption: string;
  captionRoom: string;
  inspector: string;
  description: string;
  error: string;
  paper: string;
  ink: string;
  quiet: string;
  accent: string;
  success: string;
  isDark: boolean;
  showsTasksAlone: boolean;
}

export interface Slider {
  line: number;
  name: string;
  /** HTML. */
  symbol: string;
  value: number;
  low: number;
  high: number;
  shown: string;
  isRunning: boolean;
}

export interface AnswerBox {
  value: number;
  shown: string;
  inDegrees: boolean;
  /** Why what was last typed is not its number; empty if it is. */
  refusal: string;
}

export interface AnswerGrid {
  line: number;
  name: string;
  /** HTML. */
  symbol: string;
  columns: number;
  isMatrix: boolean;
  boxes: AnswerBox[];
}

/** Its question and its hint are HTML. */
export interface ShownTask {
  question: string;
  hint: string;
  isDone: boolean;
  grids: AnswerGrid[];
}

export interface Task {
  /** Left out for a task of another step. */
  shown?: ShownTask;
}

export interface Handle extends Pixel {
  line: number;
  index: number;
  name: string;
  shown: string;
  value: number;
  color: string;
}

export interface Ring extends Pixel {
  color: string;
  isLit: boolean;
  isResting: boolean;
  /** The data of an SVG path. */
  dashes: string;
  foot?: Pixel;
}

export interface Overlay {
  rings: Ring[];
  handles: Handle[];
  dragged: string;
  snap?: Pixel & {text: string};
  isOverDraggable: boolean;
}

/** What engine/reporter.cpp writes. `text` and `texts` come only when they may have changed. */
export interface Report {
  text?: string;
  texts?: Texts;
  overlay?: Overlay;
  step: number;
  lastStep: number;
  withholdsAnswer: boolean;
  time: number;
  duration: number;
  isPlaying: boolean;
  frame: number;
  lastFrame: number;
  sliders: Slider[];
  tasks: Task[];
  message: string;
  /** The time at which the figure next changes by itself. */
  nextUpdate?: number;
}
