import {Controls} from './controls.js';
import {IconButton, make, setAttributes, setHtml, setText} from './dom.js';
import {Stage} from './stage.js';
import {stepOfKey} from './stage_input.js';
import {TaskPanel} from './task_panel.js';

/** @import {FigureData, Reply, Report, Texts} from '../protocol' */

/** A live figure's elements. They have the classes of the still figure, which src/export/page/page.cpp writes. */
export class FigureView {
  #host;
  #session;
  #data;
  #stage;
  #controls;
  #progress;
  #tasks;
  #isSliderHeld = false;
  #title;
  #root = make('div', {class: 'vs-figure vs-live'});
  #readouts = make('p', {class: 'vs-readouts'});
  #caption = make('p');
  #captionRoom = make('div', {class: 'vs-room'});
  #text;
  #workings = make('div', {class: 'vs-workings', role: 'group', 'aria-label': 'Working', tabindex: 0});
  #working = make('div', {class: 'vs-working', role: 'group', 'aria-label': 'Working of the selection', tabindex: 0});
  #inspector;
  #problem = make('p', {class: 'vs-problem', role: 'status'});
  #error = '';

  /**
   * Takes the place of the host's still figure, whose picture stays on show until the first live one comes.
   * @param {HTMLElement} host
   * @param {FigureData} data
   * @param {import('./session.js').Session} session
   * @param {import('./progress.js').Progress} progress
   */
  constructor(host, data, session, progress) {
    this.#host = host;
    this.#data = data;
    this.#session = session;
    this.#progress = progress;
    this.#tasks = new TaskPanel(session, progress);
    const {send} = session;
    const isWholePage = host.hasAttribute('whole-page');
    this.#title = make(isWholePage ? 'h1' : 'p');
    this.#stage = new Stage(data.size, isWholePage, send, () => session.repaint());
    this.#controls = new Controls(send, () => this.#inspector.hidden ? send('selectNeighbour', true) : send('deselect'));
    this.#text = make('div', {class: 'vs-text', 'aria-live': 'polite'}, this.#readouts,
                      make('div', {class: 'vs-caption'}, this.#caption, this.#captionRoom));
    const buttons = [
      new IconButton('back', 'The previous thing', () => send('selectNeighbour', false)),
      new IconButton('on', 'The next thing', () => send('selectNeighbour', true)),
      new IconButton('close', 'Close the working', () => send('deselect')),
    ];
    const bar = make('div', {class: 'vs-bar'}, make('b', {}, 'Working'), ...buttons.map(button => button.element));
    this.#inspector = make('div', {class: 'vs-inspector', hidden: ''}, bar, this.#working);
    this.#stage.element.append(this.#problem);
    this.#root.append(this.#title, this.#stage.element, this.#inspector, this.#text, this.#tasks.element, this.#workings,
                      this.#controls.element);
    if (!isWholePage) this.#root.style.maxWidth = `${Math.max(data.size[0], 360)}px`;

    const pictures = host.querySelectorAll('.vs-stage > svg[role=img], .vs-stage > img, :scope > img, :scope > picture > img');
    const still = [...pictures].find(picture => picture.getClientRects().length > 0);
    if (still && !data.seeded) this.#stage.showStill(still);
    host.replaceChildren(this.#root, ...host.querySelectorAll(':scope > .vs-data'));
    // The figure's own controls would otherwise pass for edits of its scene.
    this.#root.addEventListener('change', event => event.stopPropagation());
    this.#root.addEventListener('keydown', this.#onKey);
    this.#controls.element.addEventListener('pointerdown', this.#onPressOfControl);
  }

  get canvasSize() {
    return this.#stage.canvasSize;
  }

  connect() {
    this.#stage.connect();
    if (this.#host.hasAttribute('whole-page')) document.addEventListener('keydown', this.#onKeyOfPage);
  }

  disconnect() {
    this.#stage.disconnect();
    document.removeEventListener('keydown', this.#onKeyOfPage);
  }

  /**
   * @param {Report} report
   * @param {Reply['picture']} picture
   */
  show(report, picture) {
    if (report.texts) this.#showTexts(report.texts);
    this.#controls.show(report, this.#session.isUpToDate, !this.#inspector.hidden);
    const isLetGo = this.#session.isUpToDate && !this.#stage.isHeld && !this.#isSliderHeld;
    this.#progress.follow(report, this.#session.text, isLetGo);
    this.#tasks.show(report, this.#session.isUpToDate);
    this.#stage.show(report, picture);
    setText(this.#problem, report.message || this.#error);
  }

  /** @param {'moving' | 'slow' | 'resting'} state */
  showActivity(state) {
    setAttributes(this.#host, {'data-state': state});
    // A screen reader is told the caption and the readouts once, when they have come to rest.
    for (const region of [this.#text, this.#tasks.element])
      setAttributes(region, {'aria-busy': state !== 'resting' || this.#stage.isHeld});
  }

  /** @param {string} failure */
  showFailure(failure) {
    setText(this.#problem, `This scene cannot be shown: ${failure}`);
    this.showActivity('resting');
  }

  /** @param {Texts} texts */
  #showTexts(texts) {
    const {style} = this.#root;
    for (const name of /** @type {const} */ (['paper', 'ink', 'quiet', 'accent', 'success'])) style.setProperty(`--vs-${name}`, texts[name]);
    this.#root.classList.toggle('vs-dark', texts.isDark);
    this.#root.classList.toggle('vs-quiz', texts.showsTasksAlone);
    style.colorScheme = texts.isDark ? 'dark' : 'light';
    setAttributes(this.#title, {class: texts.title ? 'vs-title' : 'vs-unseen'});
    setHtml(this.#title, texts.title || 'Geometry figure');
    setHtml(this.#readouts, texts.readouts);
    setHtml(this.#caption, texts.caption);
    // Live values change the room that a caption needs, and the picture must not move under a finger.
    if (!this.#stage.isHeld) setHtml(this.#captionRoom, texts.captionRoom);
    setHtml(this.#workings, texts.workings);
    setHtml(this.#working, texts.inspector);
    if (!texts.inspector && this.#inspector.contains(document.activeElement)) this.#controls.focusWorking();
    this.#inspector.hidden = !texts.inspector;
    const keepsAlt = this.#data.alt && this.#session.text === this.#data.text;
    this.#stage.describe(keepsAlt ? String(this.#data.alt) : texts.description);
    this.#error = texts.error;
  }

  /** A slider counts for a task only where it is let go. */
  #onPressOfControl = (/** @type {PointerEvent} */ event) => {
    if (!(event.target instanceof HTMLInputElement)) return;
    this.#isSliderHeld = true;
    const held = new AbortController();
    const letGo = () => {
      held.abort();
      this.#isSliderHeld = false;
      this.#session.update();
    };
    for (const name of ['pointerup', 'pointercancel']) addEventListener(name, letGo, {signal: held.signal});
  };

  /** A presenter's clicker works without a click on the figure first. */
  #onKeyOfPage = (/** @type {KeyboardEvent} */ event) => {
    if (event.target === document.body && document.querySelectorAll('vecscope-figure').length === 1) this.#onKey(event);
  };

  #onKey = (/** @type {KeyboardEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const step = stepOfKey(event);
    const hasOwnKeys = target.matches('input, .vs-working, .vs-workings');
    if (event.defaultPrevented) return;
    if (event.key === 'Escape' && !this.#inspector.hidden) this.#session.send('deselect');
    else if (step !== 0 && this.#session.step > 0 && !hasOwnKeys) this.#controls.turnStep(step > 0);
    else return;
    event.preventDefault();
  };
}
