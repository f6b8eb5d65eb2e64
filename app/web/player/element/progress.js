import {browserKeeper, scormKeeper} from './keepers.js';
import {decodeWork, encodeWork, hashOf} from './saved_work.js';

/** @import {Command, FigureData, Report} from '../protocol' */

const largestSeed = 999_999;
const randomSeed = () => 2 + Math.floor(Math.random() * (largestSeed - 1));

/** The seed that the page's address names, which may be a word. */
function seedInAddress() {
  const named = new URLSearchParams(location.search).get('seed');
  if (!named) return undefined;
  return /^\d{1,9}$/.test(named) ? Number(named) : hashOf(named) % largestSeed;
}

/** One student's way through a figure: the seed, the edits, and the tasks that have been done. It outlasts a reload. */
export class Progress {
  #scene;
  /** @type {import('./keepers.js').Keeper | undefined} */
  #keeper;
  /** @type {import('./saved_work.js').Work} */
  #work;
  #saved = '';
  #hasError = false;
  taskCount = 0;
  offersNewNumbers = false;
  /** What the student must know about where the work goes. */
  warning = '';

  /** @param {FigureData} data */
  constructor(data) {
    this.#scene = data.text;
    const named = data.seeded ? seedInAddress() : undefined;
    this.#keeper = data.scorm ? scormKeeper() : undefined;
    if (data.scorm && !this.#keeper) this.warning = 'No learning system was found, so your score is not reported.';
    // All files of a disk may share one storage, and a page may have several figures.
    if (data.tasks) this.#keeper ??= browserKeeper(`vecscope.work.${location.pathname}.${hashOf(data.text)}.${named ?? ''}`);
    const stored = decodeWork(this.#keeper?.load() ?? '', data.text);
    const learner = this.#keeper?.learner;
    const seed = named ?? (learner ? hashOf(learner) % largestSeed : randomSeed());
    const fresh = {seed: data.seeded ? seed : undefined, step: data.step ?? 0, done: [], text: data.text};
    const fits = stored && (named === undefined || stored.seed === named) && (stored.seed !== undefined) === Boolean(data.seeded);
    this.#work = fits ? stored : fresh;
    this.offersNewNumbers = Boolean(data.seeded) && named === undefined;
  }

  get doneCount() {
    return this.#work.done.filter(index => index < this.taskCount).length;
  }

  /** @param {number} index */
  isDone(index) {
    return this.#work.done.includes(index);
  }

  /** What brings a figure that has just been opened to where the student was. */
  catchUpCommands() {
    const {seed, text, step} = this.#work;
    /** @type {Command[]} */
    const commands = [];
    if (!this.#keeper) return commands;
    if (seed !== undefined) commands.push(['setSeed', seed]);
    if (text !== this.#scene) commands.push(['restoreEdits', text]);
    if (step > 0) commands.push(['setStep', step]);
    return commands;
  }

  /**
   * A script may choose the step before the figure has been opened.
   * @param {number} step
   */
  goToStep(step) {
    this.#work.step = Math.min(Math.max(step, 1), 2 ** 30 - 1);
  }

  /** Gives the new seed. The tasks start again, though a learning system keeps the best score. */
  drawNewSeed() {
    const seed = randomSeed();
    this.#work = {...this.#work, seed, done: [], text: this.#scene};
    return seed;
  }

  /** A script has set another scene, which is not the one whose work is kept. */
  leaveScene() {
    this.#keeper = undefined;
    this.#work.done = [];
    this.offersNewNumbers = false;
  }

  /**
   * A task counts once it is left done, so a drag or a slider that only sweeps through the answer earns nothing.
   * @param {Report} report
   * @param {string} text
   * @param {boolean} isLetGo Whether the report has seen all input, and the student holds nothing.
   */
  follow(report, text, isLetGo) {
    if (report.texts) this.#hasError = report.texts.error !== '';
    // A task with an error is missing from the list, and the others have moved up.
    if (this.#hasError) return;
    this.taskCount = report.tasks.length;
    if (!isLetGo || report.sliders.some(slider => slider.isRunning)) return;
    const done = report.tasks.flatMap((task, index) => this.isDone(index) || task.shown?.isDone ? [index] : []);
    this.#work = {...this.#work, step: report.step, done, text};
    this.#save(this.taskCount > 0 ? done.length === this.taskCount : report.step >= report.lastStep);
  }

  /** @param {boolean} isComplete */
  #save(isComplete) {
    if (!this.#keeper) return;
    const form = encodeWork(this.#work, this.#scene, this.#keeper.longest);
    if (form === this.#saved) return;
    this.#saved = form;
    const percent = this.taskCount > 0 ? Math.round(100 * this.doneCount / this.taskCount) : undefined;
    const refusal = 'Your work could not be saved, and is lost when you leave this page.';
    if (!this.#keeper.save(form, {percent, isComplete})) this.warning = refusal;
    else if (this.warning === refusal) this.warning = '';
  }
}
