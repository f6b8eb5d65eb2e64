// Starts the program, and ticks it when there is input or when it has asked for that. At rest, nothing runs.
import {unpack} from '../../player/unpack.js';
import {canvas, icon, iconLink, notice, noticeText, packedProgram} from './elements.js';
import {listenForFiles} from './files.js';
import {listenToInput} from './input.js';
import {sceneIn} from './link.js';
import {makePage} from './page.js';
import {readStored, writeStored} from './storage.js';
import {UnsavedWork} from './unsaved_work.js';

/* global vecscopeProgram */
/** @import {BrowserWindow, Tell} from './program' */

const settingsKey = 'vecscope.settings.1';

/** @type {BrowserWindow | null} Null until it has started, and once it has stopped. */
let program = null;
let frameRequest = 0;
let timer = 0;

/** @param {string} text */
function showNotice(text) {
  noticeText.textContent = text;
  notice.hidden = false;
}

/** @param {unknown} reason */
function fail(reason) {
  program = null;
  const words = reason instanceof Error ? reason.message : reason;
  showNotice(`vecscope cannot go on: ${words}. Any unsaved work is offered again when you reload the page.`);
}

/**
 * The canvas changes its size only here, since that clears it, and a frame has to follow at once.
 * @param {BrowserWindow} running
 */
function fitCanvas(running) {
  const box = canvas.getBoundingClientRect();
  const [width, height] = [box.width, box.height].map(side => Math.round(side * devicePixelRatio));
  if (canvas.width === width && canvas.height === height) return;
  Object.assign(canvas, {width, height});
  running.redraw();
}

function tick() {
  frameRequest = 0;
  if (!program) return;
  try {
    fitCanvas(program);
    const idleSeconds = program.tick();
    if (idleSeconds <= 0) requestTick();
    else if (Number.isFinite(idleSeconds)) timer = setTimeout(requestTick, 1000 * idleSeconds);
  } catch (error) {
    fail(error);
  }
}

function requestTick() {
  clearTimeout(timer);
  frameRequest ||= requestAnimationFrame(tick);
}

/** @type {Tell} */
function tell(call) {
  if (!program) return;
  try {
    call(program);
    requestTick();
  } catch (error) {
    fail(error);
  }
}

/** Moving to another screen, or zooming the page, changes the ratio with no event of its own. */
function followPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', followPixelRatio, {once: true});
  tell(running => running.redraw());
}

async function openLinkedScene() {
  try {
    const scene = await sceneIn(location.hash);
    if (scene !== null) tell(running => running.openLinkedScene(scene));
  } catch (error) {
    const reason = error instanceof Error ? error.message : error;
    tell(running => running.say(`This link cannot be opened: ${reason}.`, true));
  }
}

function openWindow() {
  notice.hidden = true;
  tell(running => running.openWindow());
}

async function start() {
  iconLink.href = `data:image/svg+xml,${encodeURIComponent(icon.outerHTML)}`;
  const wasmBinary = await unpack(packedProgram.text).arrayBuffer();
  packedProgram.remove();
  const [module, unsavedWork] = await Promise.all([vecscopeProgram({wasmBinary}), UnsavedWork.open()]);
  let settings = readStored(settingsKey) ?? '';
  program = new module.BrowserWindow(makePage(tell, fail), unsavedWork, settings);

  // A page that is out of sight may be ended with no further event.
  const store = () => tell(running => {
    const before = settings;
    settings = running.store();
    if (settings !== before) writeStored(settingsKey, settings);
  });
  document.addEventListener('visibilitychange', store);
  addEventListener('beforeunload', store, {capture: true});
  addEventListener('pagehide', store);

  canvas.addEventListener('webglcontextlost', event => {
    // Without this, the browser would never give the context back.
    event.preventDefault();
    tell(running => running.closeWindow());
    showNotice('The browser has taken the graphics away. If they do not come back, reload the page: nothing is lost.');
  });
  canvas.addEventListener('webglcontextrestored', openWindow);
  addEventListener('resize', requestTick);
  addEventListener('hashchange', openLinkedScene);
  listenToInput(tell);
  listenForFiles(module, tell);
  followPixelRatio();
  openWindow();
  await openLinkedScene();
}

start().catch(fail);
