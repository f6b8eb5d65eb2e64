// What the script and the WebAssembly program see of each other. browser_window.cpp has the program's side.

export interface Modifiers {
  control: boolean;
  shift: boolean;
  alt: boolean;
}

/** What the program asks of the page. Bytes are a view of its memory, which holds only during the call. */
export interface Page {
  pixelRatio(): number;
  setTitle(title: string): void;
  setCursor(cssName: string): void;
  setFullScreen(wanted: boolean): void;
  copyText(text: string): void;
  copyPng(bytes: Uint8Array): void;
  /** The answer goes to takeClipboard(). */
  readClipboard(): void;
  /** The answer goes to takeChosenFiles(). */
  chooseFiles(): void;
  download(name: string, bytes: Uint8Array): void;
  copyLink(scene: string, readsFiles: boolean): void;
  /** The scene in the page's address is no longer the one in the window. */
  forgetLink(): void;
  /** The message in the status line has changed. */
  announce(message: string): void;
  showDifferences(): void;
  /** The window cannot go on. */
  fail(reason: string): void;
}

export interface Work {
  text: string;
  /** Of the file that it was opened from or saved as, if there is one. */
  name?: string;
  /** What that file held. */
  base?: string;
}

/** The functions of Recovery, in document/recovery.hpp. */
export interface WorkStore {
  adoptAbandoned(): Work | null;
  /** False if it could not be stored. */
  keep(work: Work): boolean;
  forget(): void;
  release(): void;
}

/** After any of these but tick() and store(), a tick is due. */
export interface BrowserWindow {
  /** At the start, and when a lost WebGL context has come back. */
  openWindow(): void;
  /** When the context is lost. */
  closeWindow(): void;
  /** Draws a frame if one is due, and gives the seconds until the next tick, which may be infinite. */
  tick(): number;
  /** Brings the copy of unsaved work up to date, and gives the settings for the next start. */
  store(): string;

  /** In the canvas's own pixels. */
  move(x: number, y: number): void;
  leave(): void;
  /** 0 is the left button, 1 the right and 2 the middle. */
  button(index: number, isDown: boolean): void;
  /** In notches of a wheel, which are positive to the left and away from the user. */
  scroll(x: number, y: number): void;
  hold(modifiers: Modifiers): void;
  redraw(): void;
  /** Takes the members of a KeyboardEvent. True if the browser must not act on the key as well. */
  press(key: string, code: string, modifiers: Modifiers): boolean;
  type(text: string): void;
  paste(text: string): void;
  takeClipboard(text: string): void;

  /** The files must be in the program's current folder by now. A cancelled dialog gives none. */
  takeChosenFiles(names: string[]): void;
  takeDroppedFiles(names: string[]): void;
  /** It asks first if there is unsaved work. */
  openLinkedScene(text: string): void;
  say(message: string, isError: boolean): void;
}

/** Calls the program, and has it ticked afterwards. It does nothing once the program has stopped. */
export type Tell = (call: (program: BrowserWindow) => void) => void;

export interface Module {
  BrowserWindow: new (page: Page, unsavedWork: WorkStore, settings: string) => BrowserWindow;
  FS: {writeFile(name: string, bytes: Uint8Array): void};
}

declare global {
  function vecscopeProgram(options: {wasmBinary: ArrayBuffer}): Promise<Module>;
}
