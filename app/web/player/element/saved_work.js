// A student's work in the form that is stored, which docs/exercises.md describes. A learning system keeps only 4,096
// characters, so the form holds what was changed in the scene, and not the scene.

/**
 * @typedef {object} Work
 * @property {number} [seed]
 * @property {number} step
 * @property {number[]} done The places of the tasks in the scene, from 0.
 * @property {string} text
 */

/** @typedef {[line: number, keptAtStart: number, keptAtEnd: number, between: string]} LineEdit */

const version = 1;

/**
 * FNV-1a, cut to 30 bits.
 * @param {string} text
 */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ Number(character.codePointAt(0)), 0x01000193);
  return hash >>> 2;
}

/**
 * @param {string} from
 * @param {string} to
 * @param {number} line
 * @returns {LineEdit}
 */
function editOf(from, to, line) {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) ++start;
  while (start + end < shorter && from.at(-1 - end) === to.at(-1 - end)) ++end;
  return [line, start, end, to.slice(start, to.length - end)];
}

/**
 * In ASCII. Where the edits do not fit they are left out, and the seed and the score still stay.
 * @param {Work} work
 * @param {string} scene As the page has it.
 * @param {number} longest
 */
export function encodeWork({seed, step, done, text}, scene, longest) {
  const before = scene.split('\n');
  const edits = text.split('\n').flatMap((line, i) => line === before[i] ? [] : [editOf(before[i] ?? '', line, i)]);
  const escaped = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const form = (/** @type {LineEdit[]} */ kept) =>
    JSON.stringify({version, scene: hashOf(scene), seed, step, done, edits: kept}).replace(/[^ -~]|[<>&]/g, escaped);
  return form(edits).length <= longest ? form(edits) : form([]);
}

/**
 * None for what is damaged, of another version, or the work on another scene.
 * @param {string} stored
 * @param {string} scene
 * @returns {Work | undefined}
 */
export function decodeWork(stored, scene) {
  try {
    const form = JSON.parse(stored);
    const isCount = (/** @type {number} */ x) => Number.isInteger(x) && x >= 0 && x < 2 ** 30;
    const lines = scene.split('\n');
    if (form.version !== version || form.scene !== hashOf(scene)) return undefined;
    if (![form.seed ?? 0, form.step, ...form.done].every(isCount)) return undefined;
    for (const [line, start, end, between] of /** @type {LineEdit[]} */ (form.edits)) {
      if (![line, start, end].every(isCount) || line > lines.length || typeof between !== 'string') return undefined;
      const before = lines[line] ?? '';
      lines[line] = before.slice(0, start) + between + before.slice(before.length - end);
    }
    return {seed: form.seed, step: form.step, done: form.done, text: lines.join('\n')};
  } catch {
    return undefined;
  }
}
