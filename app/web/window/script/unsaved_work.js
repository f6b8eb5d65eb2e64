// Each tab keeps its unsaved work under a key of its own, and holds the Web Lock of that name for as long as it lives.
// Work whose lock is free was left by a tab that has been closed or reloaded.
import {readStored, storedKeys, writeStored} from './storage.js';

/** @import {Work, WorkStore} from './program' */

const keyPrefix = 'vecscope.unsaved.';
const version = 1;

/**
 * Null for what is damaged, or is from a later release. That is left where it is.
 * @param {string} key
 * @returns {Work & {time: number} | null}
 */
function workAt(key) {
  try {
    const stored = JSON.parse(readStored(key) ?? '');
    return stored.version === version && typeof stored.text === 'string' ? stored : null;
  } catch {
    return null;
  }
}

/**
 * Where there are no locks, as on a site without HTTPS, all work counts as abandoned.
 * @param {string} key
 */
async function isAbandoned(key) {
  // After a reload, the old page may take a moment to let go.
  const signal = AbortSignal.timeout(500);
  try {
    return await navigator.locks.request(key, {signal}, () => true);
  } catch {
    return !signal.aborted;
  }
}

/** @implements {WorkStore} */
export class UnsavedWork {
  #key = `${keyPrefix}${Date.now()}-${Math.random().toString(36).slice(2)}`;
  /** @type {string[]} */
  #abandoned = [];
  /** @type {string | null} */
  #adopted = null;
  /** @type {string | null} What this tab has stored, or has failed to. */
  #kept = null;

  static async open() {
    const store = new UnsavedWork();
    navigator.locks?.request(store.#key, () => new Promise(() => {})).catch(() => {});
    // Without locks, another tab can take this one's work for abandoned, and discard it.
    addEventListener('storage', () => store.#kept !== null && store.#write());
    addEventListener('beforeunload', event => store.#kept !== null && !store.#write() && event.preventDefault());
    const keys = storedKeys().filter(key => key.startsWith(keyPrefix));
    const answers = await Promise.all(keys.map(isAbandoned));
    store.#abandoned = keys.filter((_, index) => answers[index]);
    return store;
  }

  #write() {
    return readStored(this.#key) === this.#kept || writeStored(this.#key, this.#kept);
  }

  #dropAdopted() {
    if (this.#adopted !== null) writeStored(this.#adopted, null);
    this.#adopted = null;
  }

  adoptAbandoned() {
    const found = this.#abandoned.flatMap(key => {
      const work = workAt(key);
      return work ? [{key, work}] : [];
    });
    const [newest] = found.sort((a, b) => b.work.time - a.work.time);
    this.#adopted = newest?.key ?? null;
    return newest?.work ?? null;
  }

  /** @param {Work} work */
  keep(work) {
    this.#kept = JSON.stringify({version, time: Date.now(), ...work});
    if (!this.#write()) return false;
    this.#dropAdopted();
    return true;
  }

  forget() {
    if (this.#kept !== null) writeStored(this.#key, null);
    this.#kept = null;
    this.#dropAdopted();
  }

  release() {
    this.#adopted = null;
  }
}
