// The two places where a student's work is kept: the browser's storage, and a learning system that speaks SCORM 1.2.

/**
 * @typedef {object} Keeper
 * @property {string} learner Empty where nobody is known.
 * @property {number} longest In characters.
 * @property {() => string} load
 * @property {(work: string, result: Result) => boolean} save False if it was refused.
 */

/** @typedef {{percent?: number, isComplete: boolean}} Result */

/** @typedef {Record<`LMS${'Initialize' | 'Finish' | 'Commit' | 'GetValue' | 'SetValue'}`, (...words: string[]) => unknown>} ScormApi */

/**
 * A browser may refuse even to let `localStorage` be named, as it does in a sandboxed frame.
 * @param {string} key
 * @returns {Keeper}
 */
export function browserKeeper(key) {
  return {
    learner: '',
    longest: 100_000,
    load() {
      try {
        return localStorage.getItem(key) ?? '';
      } catch {
        return '';
      }
    },
    save(work) {
      try {
        localStorage.setItem(key, work);
        return true;
      } catch {
        return false;
      }
    },
  };
}

/**
 * Looks in each frame from this one up, and then in those of the window that opened it.
 * @param {Window} start
 * @param {number} openersLeft
 * @returns {ScormApi | undefined}
 */
function findApi(start, openersLeft = 3) {
  for (let frame = start; ; frame = frame.parent) {
    try {
      const api = Reflect.get(frame, 'API');
      if (api && 'LMSInitialize' in api) return api;
    } catch {
      // A frame of another origin is closed to this one, but one above it may not be.
    }
    if (frame === frame.parent) return frame.opener && openersLeft > 0 ? findApi(frame.opener, openersLeft - 1) : undefined;
  }
}

/**
 * As HHHH:MM:SS.
 * @param {number} milliseconds
 */
function timespanOf(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.min(Math.floor(seconds / 3600), 9999), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map(part => String(part).padStart(2, '0')).join(':');
}

/**
 * Begins the session, which ends when the page is left. None if no learning system answers.
 * @returns {Keeper | undefined}
 */
export function scormKeeper() {
  const api = findApi(window);
  if (!api || String(api.LMSInitialize('')) !== 'true') return undefined;
  const get = (/** @type {string} */ name) => String(api.LMSGetValue(`cmi.${name}`) ?? '');
  const set = (/** @type {string} */ name, /** @type {string | number} */ value) =>
    String(api.LMSSetValue(`cmi.${name}`, String(value))) === 'true';
  const isReview = get('core.lesson_mode') === 'review';
  const isCounted = !isReview && get('core.lesson_mode') !== 'browse' && get('core.credit') !== 'no-credit';
  let best = Number(get('core.score.raw')) || 0;
  let status = get('core.lesson_status');
  if (isCounted && (status === 'not attempted' || status === '')) set('core.lesson_status', status = 'incomplete');
  // It is set now, so that the work is there next time even if the browser dies.
  if (!isReview) set('core.exit', 'suspend');

  addEventListener('pagehide', () => {
    set('core.session_time', timespanOf(performance.now()));
    api.LMSCommit('');
    api.LMSFinish('');
  }, {once: true});
  // A page that comes back from the browser's cache has a session that is over.
  addEventListener('pageshow', event => event.persisted && location.reload());

  return {
    learner: get('core.student_id'),
    longest: 4096,
    load: () => get('suspend_data'),
    save(work, {percent = 0, isComplete}) {
      if (isReview) return true;
      let isKept = set('suspend_data', work);
      if (isCounted && percent > best) {
        set('core.score.min', 0);
        set('core.score.max', 100);
        if (set('core.score.raw', percent)) best = percent;
        else isKept = false;
      }
      if (isCounted && isComplete && status !== 'passed') set('core.lesson_status', 'completed');
      return String(api.LMSCommit('')) === 'true' && isKept;
    },
  };
}
