/** @import {CanvasSize, Command, FigureData, Reply} from '../protocol' */
/** @import {WorkerClient} from './worker_client.js' */

/**
 * @typedef {object} Host
 * @property {() => CanvasSize | undefined} canvasSize None while the figure wants no picture.
 * @property {(reply: Reply) => void} show
 * @property {(state: 'moving' | 'slow' | 'resting') => void} showActivity
 * @property {(failure: string) => void} fail
 * @property {() => void} onEdit
 * @property {() => Command[]} catchUpCommands Its own, for a figure that has just been opened.
 */

/** @typedef {{resolve(values: object): void, reject(error: Error): void}} Waiter */

/** After this long without a change, a rough picture is followed by a fine one. */
const restMilliseconds = 150;
const slowMilliseconds = 500;

/** Of several of these in a row, only the last matters. */
const replaceable = new Set(['hover', 'dragTo', 'seek', 'goToFrame', 'setSlider', 'setText']);

let sessionCount = 0;

/**
 * One figure's talk with the worker. It has one request under way at most, and gathers commands meanwhile, so that a
 * slow scene never falls behind the pointer. It sets no timer while the figure is at rest.
 */
export class Session {
  #id = ++sessionCount;
  #client;
  #host;
  #data;
  #text;
  #step;
  #lastStep = Infinity;
  #isOpen = false;
  #isAsking = false;
  #wantsRequest = false;
  /** @type {'quick' | 'fine' | undefined} */
  #repaint;
  #isRough = false;
  #hasFailed = false;
  /** @type {string} */
  #reportedText;
  /** @type {Command[]} */
  #commands = [];
  /** @type {Waiter[]} */
  #waiters = [];
  /** @type {Waiter[]} Those that the request under way will serve. */
  #served = [];
  #timer = 0;
  #frame = 0;
  #theme = 'light';

  /**
   * @param {WorkerClient} client
   * @param {FigureData} data
   * @param {Host} host
   */
  constructor(client, data, host) {
    this.#client = client;
    this.#host = host;
    this.#data = data;
    this.#text = this.#reportedText = data.text;
    this.#step = data.step ?? 0;
  }

  get text() {
    return this.#text;
  }

  set text(text) {
    this.#text = text;
    this.#data = {...this.#data, text};
    this.#lastStep = Infinity;
    this.send('setText', text);
  }

  get step() {
    return this.#step;
  }

  set step(step) {
    this.#step = Math.min(Math.max(step, 1), this.#lastStep);
    this.send('setStep', Math.min(Math.max(step, 1), 2 ** 30));
  }

  /** Whether the worker has seen every command, so that its report is not behind the reader's hand. */
  get isUpToDate() {
    return this.#commands.length === 0;
  }

  /** @param {string} name */
  setUsualTheme(name) {
    this.#theme = name;
    if (this.#isOpen) this.send('setUsualTheme', name);
  }

  /** @type {import('../protocol').Send} */
  send = (...command) => {
    // The scene that ended the worker would end the next one too, so only a new text starts it again.
    if (this.#hasFailed && command[0] !== 'setText' && command[0] !== 'reset') return;
    if (this.#hasFailed) this.#text = this.#data.text;
    this.#hasFailed = false;
    const last = this.#commands.at(-1);
    const isSameKind = last?.[0] === command[0] && (command[0] !== 'setSlider' || last[1] === command[1]);
    if (isSameKind && replaceable.has(command[0])) this.#commands.pop();
    this.#commands.push(command);
    this.update();
  };

  /** @returns {Promise<object>} */
  values() {
    return new Promise((resolve, reject) => {
      this.#waiters.push({resolve, reject});
      this.update();
    });
  }

  /**
   * Asks for a picture, whether or not anything has changed.
   * @param {'quick' | 'fine'} [quality]
   */
  repaint(quality = 'quick') {
    this.#repaint = quality;
    if (!this.#hasFailed) this.update();
  }

  update() {
    this.#wantsRequest = true;
    if (!this.#isAsking) this.#ask();
  }

  /** Frees the figure's memory in the worker. The next request takes it up again, with its edits and its step. */
  close() {
    this.#stopTimers();
    this.#client.close(this.#id);
    this.#isOpen = this.#isAsking = false;
    this.#waiters.push(...this.#served.splice(0));
    if (this.#waiters.length > 0) this.update();
  }

  #stopTimers() {
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
  }

  /** What brings a figure that has just been opened to where this one was. */
  #catchUpCommands() {
    /** @type {Command[]} */
    const commands = [['setUsualTheme', this.#theme]];
    if (this.#text !== this.#data.text) commands.push(['restoreEdits', this.#text]);
    if (this.#step > 0) commands.push(['setStep', Math.min(this.#step, 2 ** 30)]);
    return [...commands, ...this.#host.catchUpCommands()];
  }

  #ask() {
    this.#stopTimers();
    const canvas = this.#host.canvasSize();
    const waiting = this.#commands.splice(0);
    const request = {
      figure: this.#id,
      open: this.#isOpen ? undefined : this.#data,
      commands: this.#isOpen ? waiting : this.#catchUpCommands(),
      now: performance.now() / 1000,
      canvas,
      repaint: this.#repaint,
      wantsValues: this.#waiters.length > 0,
    };
    this.#served = this.#waiters.splice(0);
    this.#isOpen = this.#isAsking = true;
    this.#wantsRequest = false;
    if (canvas) this.#repaint = undefined;
    this.#host.showActivity('moving');
    this.#timer = setTimeout(() => this.#host.showActivity('slow'), slowMilliseconds);
    this.#client.ask(request, this.#listener);
  }

  /** @type {import('./worker_client.js').Listener} */
  #listener = {
    onReply: reply => this.#take(reply),
    onLostContext: () => this.repaint(),
    onWorkerEnded: failure => {
      if (failure !== undefined) {
        this.#hasFailed = true;
        for (const waiter of [...this.#served.splice(0), ...this.#waiters.splice(0)]) waiter.reject(new Error(failure));
      }
      this.close();
      if (failure === undefined) this.repaint();
      else this.#host.fail(failure);
    },
  };

  /** @param {Reply} reply */
  #take(reply) {
    const {report} = reply;
    const isWaiting = (/** @type {string} */ name) => this.#commands.some(command => command[0] === name);
    const isEdited = report.text !== undefined && report.text !== this.#reportedText;
    this.#reportedText = report.text ?? this.#reportedText;
    if (!isWaiting('setText')) {
      this.#text = this.#reportedText;
      this.#lastStep = report.lastStep;
    }
    if (!isWaiting('setStep')) this.#step = report.step;
    this.#isRough = reply.picture ? reply.isRough === true : this.#isRough && reply.canDraw;
    this.#stopTimers();
    for (const waiter of this.#served.splice(0)) waiter.resolve(JSON.parse(reply.values ?? '{}'));

    // The host may send commands of its own, which must wait until this reply has been dealt with.
    this.#host.show(reply);
    if (isEdited) this.#host.onEdit();
    this.#isAsking = false;
    if (this.#wantsRequest) this.#ask();
    else this.#sleep(report.nextUpdate);
  }

  /** @param {number | undefined} nextUpdate */
  #sleep(nextUpdate) {
    const isSeen = this.#host.canvasSize() !== undefined;
    const wait = nextUpdate === undefined || !isSeen ? Infinity : nextUpdate * 1000 - performance.now();
    const needsFinePicture = this.#isRough && isSeen;
    this.#host.showActivity(wait <= 0 || needsFinePicture ? 'moving' : 'resting');
    if (wait <= 0) this.#frame = requestAnimationFrame(() => this.update());
    else if (needsFinePicture) this.#timer = setTimeout(() => this.repaint('fine'), restMilliseconds);
    else if (wait < Infinity) this.#timer = setTimeout(() => this.update(), wait);
  }
}
