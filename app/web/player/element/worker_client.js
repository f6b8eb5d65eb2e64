import {unpack} from '../unpack.js';

/** @import {FromWorker, PlayerParts, Reply, Request, ToWorker} from '../protocol' */

/**
 * @typedef {object} Listener
 * @property {(reply: Reply) => void} onReply
 * @property {() => void} onLostContext
 * @property {(failure: string | undefined) => void} onWorkerEnded The failure is given to the figure that caused it.
 */

/** The page's end of the one worker that all its figures share. It starts the worker when that is first needed. */
export class WorkerClient {
  #parts;
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {Map<number, Listener>} The figures that the worker knows. */
  #listeners = new Map();

  /** @param {PlayerParts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  start() {
    this.#worker ??= this.#newWorker();
    return this.#worker;
  }

  /**
   * @param {Request} request
   * @param {Listener} listener
   */
  ask(request, listener) {
    this.#listeners.set(request.figure, listener);
    this.#post({request});
  }

  /** @param {number} figure */
  close(figure) {
    if (this.#listeners.delete(figure)) this.#post({close: figure});
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.start().then(worker => worker.postMessage(message), error => this.#end(String(error)));
  }

  async #newWorker() {
    const {engine, fonts} = this.#parts;
    const script = new Blob([await unpack(this.#parts.worker).arrayBuffer()], {type: 'text/javascript'});
    const worker = new Worker(URL.createObjectURL(script));
    const end = (/** @type {string} */ failure, /** @type {number | undefined} */ figure = undefined) => {
      worker.terminate();
      worker.onmessage = worker.onerror = null;
      this.#end(failure, figure);
    };
    worker.onerror = event => end(event.message ?? 'the page may not start a worker');
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ {data}) => {
      if ('reply' in data) this.#listeners.get(data.reply.figure)?.onReply(data.reply);
      else if ('failure' in data) end(data.failure, data.figure);
      else for (const listener of this.#listeners.values()) listener.onLostContext();
    };
    worker.postMessage(/** @satisfies {ToWorker} */ ({start: {engine, fonts}}));
    return worker;
  }

  /**
   * After an exception the engine's memory cannot be trusted, so the other figures start again in a new worker.
   * @param {string} failure
   * @param {number} [culprit] None if the worker itself could not start, which fails them all.
   */
  #end(failure, culprit) {
    const listeners = this.#listeners;
    this.#listeners = new Map();
    this.#worker = undefined;
    for (const [figure, listener] of listeners)
      listener.onWorkerEnded(culprit === undefined || figure === culprit ? failure : undefined);
  }
}
