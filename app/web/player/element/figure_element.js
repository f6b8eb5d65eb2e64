import {FigureView} from './figure_view.js';
import {Progress} from './progress.js';
import {Session} from './session.js';

/** @import {FigureData, Reply} from '../protocol' */

const formatVersion = 1;
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** @param {import('./worker_client.js').WorkerClient} client */
export function figureElementFor(client) {
  return class extends FigureElement {
    constructor() {
      super(client);
    }
  };
}

/** <vecscope-figure>. It shows what it was written with, a still picture, until it is in view and can be drawn. */
class FigureElement extends HTMLElement {
  #client;
  /** @type {Session | undefined} */
  #ownSession;
  /** @type {Progress | undefined} */
  #ownProgress;
  /** @type {FigureView | undefined} */
  #view;
  /** @type {import('../protocol').Texts | undefined} */
  #texts;
  #isInView = false;
  #observer = new IntersectionObserver(entries => this.#setInView(entries[entries.length - 1].isIntersecting), {
    rootMargin: '25%',
  });
  #keepReady = () => {};
  /** @type {(error: Error) => void} */
  #breakReady = () => {};
  /** @type {Promise<void>} */
  #ready = new Promise((resolve, reject) => {
    this.#keepReady = resolve;
    this.#breakReady = reject;
  });

  /** @param {import('./worker_client.js').WorkerClient} client */
  constructor(client) {
    super();
    this.#client = client;
    // Where no script waits for it, a figure that stays a picture is no error of the page's.
    this.#ready.catch(() => {});
  }

  /** Kept when the figure can be dragged, and broken if it never can be. */
  get ready() {
    return this.#ready;
  }

  get text() {
    return this.#session.text;
  }

  set text(text) {
    this.#progress.leaveScene();
    this.#session.text = String(text);
  }

  /** From 1. It is 0 for a scene that is not a lesson. */
  get step() {
    return this.#session.step;
  }

  set step(step) {
    if (!Number.isFinite(Number(step))) throw new TypeError(`a step must be a number, not ${step}`);
    this.#progress.goToStep(Math.round(step));
    this.#session.step = Math.round(step);
  }

  /** The value of each name, as `vecscope eval --json` gives them. */
  async values() {
    return this.#session.values();
  }

  connectedCallback() {
    // A script may have set these before the element was defined, and they would hide the accessors.
    for (const name of ['text', 'step']) {
      if (!Object.hasOwn(this, name)) continue;
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    if (this.hasAttribute('whole-page')) this.#client.start().catch(() => {});
    this.#observer.observe(this);
    prefersDark.addEventListener('change', this.#followTheme);
    this.#view?.connect();
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    prefersDark.removeEventListener('change', this.#followTheme);
    this.#view?.disconnect();
    this.#isInView = false;
    // An element that is only being moved is back by then.
    queueMicrotask(() => this.isConnected || this.#ownSession?.close());
  }

  #followTheme = () => this.#ownSession?.setUsualTheme(prefersDark.matches ? 'dark' : 'light');

  /** @returns {FigureData} */
  get #data() {
    const json = this.querySelector(':scope > .vs-data')?.textContent;
    const data = json ? JSON.parse(json) : {version: formatVersion};
    if (data.version !== formatVersion) throw new Error('this figure was written by a newer vecscope than its player');
    return {text: '', size: [960, 600], ...data};
  }

  get #progress() {
    return this.#ownProgress ??= new Progress(this.#data);
  }

  /** It is made as late as it can be, since the parser adds an element's children after connecting it. */
  get #session() {
    if (this.#ownSession) return this.#ownSession;
    this.#ownSession = new Session(this.#client, this.#data, {
      canvasSize: () => (this.#isInView ? this.#view?.canvasSize : undefined),
      show: reply => this.#show(reply),
      showActivity: state => this.#view?.showActivity(state),
      fail: failure => this.#fail(new Error(failure)),
      onEdit: () => this.dispatchEvent(new Event('change', {bubbles: true})),
      catchUpCommands: () => this.#progress.catchUpCommands(),
    });
    this.#followTheme();
    return this.#ownSession;
  }

  /** @param {boolean} isInView */
  #setInView(isInView) {
    this.#isInView = isInView;
    if (!isInView) return;
    try {
      this.#followTheme();
      this.#session.repaint();
    } catch (error) {
      this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#breakReady(error);
    if (this.#view) this.#view.showFailure(error.message);
    else this.dataset.state = 'still';
  }

  /** @param {Reply} reply */
  #show({report, picture, canDraw}) {
    this.#texts = report.texts ?? this.#texts;
    const failure = canDraw ? undefined : new Error('it needs WebGL 2, which this browser does not give');
    if (failure && !this.#view) return this.#fail(failure);
    if (!this.#view && !this.#isInView) return;
    const isNew = !this.#view;
    this.#view ??= new FigureView(this, this.#data, this.#session, this.#progress);
    this.#view.show(isNew ? {...report, texts: this.#texts} : report, picture);
    if (isNew) this.#view.connect();
    if (picture) this.#keepReady();
    if (failure) this.#fail(failure);
  }
}
