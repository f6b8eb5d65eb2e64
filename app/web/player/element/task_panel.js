import {KeyedList, make, makeSvg, setAttributes, setHtml, setText} from './dom.js';

/** @import {AnswerBox, AnswerGrid, Report, Send, ShownTask} from '../protocol' */
/** @import {Progress} from './progress.js' */

/** @typedef {ShownTask & {index: number, count: number, wasDone: boolean, isUpToDate: boolean}} TaskState */
/** @typedef {AnswerGrid & {isUpToDate: boolean}} GridState */

/**
 * @param {string} name
 * @param {() => void} onPress
 */
function textButton(name, onPress) {
  const button = make('button', {type: 'button', class: 'vs-worded'}, name);
  button.addEventListener('click', onPress);
  return button;
}

/** A box for one number. What was typed, such as 1/3, stays in it for as long as that is the number. */
class BoxView {
  element = make('input', {type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: false, enterkeyhint: 'done'});
  /** @type {number | undefined} */
  #value;
  #isSent = false;

  /**
   * @param {string} name
   * @param {(text: string) => void} onEnter
   */
  constructor(name, onEnter) {
    setAttributes(this.element, {'aria-label': name});
    this.element.addEventListener('focus', () => this.element.select());
    this.element.addEventListener('change', () => {
      this.#isSent = true;
      onEnter(this.element.value);
    });
  }

  /**
   * @param {AnswerBox} box
   * @param {boolean} isUpToDate
   */
  show({value, shown, refusal}, isUpToDate) {
    if (this.#isSent && !isUpToDate) return;
    const wasRefused = this.element.getAttribute('aria-invalid') === 'true';
    if (!this.#isSent && (value !== this.#value || (wasRefused && !refusal))) this.element.value = shown;
    this.#value = value;
    this.#isSent = false;
    setAttributes(this.element, {'aria-invalid': refusal !== ''});
  }
}

/** The boxes of a number, a vector or a matrix, after its name. */
class GridView {
  #symbol = make('span', {'aria-hidden': true});
  #boxes;

  /**
   * @param {AnswerGrid} grid
   * @param {Send} send
   */
  constructor({line, name, columns, isMatrix, boxes}, send) {
    const nameOf = (/** @type {number} */ i) => {
      if (isMatrix) return `${name}, row ${Math.floor(i / columns) + 1}, column ${i % columns + 1}`;
      return boxes.length > 1 ? `${name}, entry ${i + 1}` : name;
    };
    this.#boxes = boxes.map(({inDegrees}, i) =>
      new BoxView(nameOf(i) + (inDegrees ? ', in degrees' : ''), text => send('typeAnswer', line, i, text)));
    const brackets = isMatrix ? 'vs-matrix' : 'vs-vector';
    const cells = make('span', {class: `vs-boxes ${boxes.length > 1 ? brackets : ''}`}, ...this.#boxes.map(box => box.element));
    cells.style.setProperty('--vs-columns', String(columns));
    this.element = make('span', {class: 'vs-answer'}, this.#symbol, cells, boxes.length === 1 && boxes[0].inDegrees ? '°' : '');
  }

  /** @param {GridState} grid */
  show({symbol, boxes, isUpToDate}) {
    setHtml(this.#symbol, symbol);
    boxes.forEach((box, i) => this.#boxes[i].show(box, isUpToDate));
  }
}

class TaskView {
  #question = make('p', {class: 'vs-question'});
  #hint = make('p', {class: 'vs-hint', hidden: ''});
  #verdict = make('span', {class: 'vs-verdict'});
  #hintButton = textButton('Hint', () => {
    this.#hint.hidden = !this.#hint.hidden;
    setAttributes(this.#hintButton, {'aria-expanded': !this.#hint.hidden});
  });
  #checkButton;
  #grids;
  /** Whether the student has asked about the numbers that are now in the boxes. */
  #isAsked = false;
  #askedAbout = '';

  /**
   * @param {Send} send
   * @param {() => void} refresh
   */
  constructor(send, refresh) {
    const check = () => {
      this.#isAsked = true;
      refresh();
    };
    const grids = make('span', {class: 'vs-answers'});
    // The box's own change comes after its key, and has to be sent first.
    grids.addEventListener('keyup', event => event.key === 'Enter' && check());
    grids.addEventListener('input', () => setText(this.#verdict, ''));
    const keyOf = (/** @type {GridState} */ grid) => `${grid.line} ${grid.name} ${grid.columns} ${grid.boxes.length}`;
    this.#grids = new KeyedList(grids, keyOf, grid => new GridView(grid, send));
    this.#checkButton = textButton('Check', check);
    setAttributes(this.#hintButton, {'aria-expanded': false});
    const tick = makeSvg('svg', {class: 'vs-tick', viewBox: '0 0 24 24', 'aria-hidden': true},
                         makeSvg('circle', {cx: 12, cy: 12, r: 10.5}), makeSvg('path', {d: 'M7 12.5l3.5 3.5 6.5-7.5'}));
    const row = make('div', {class: 'vs-attempt'}, grids, this.#checkButton, this.#hintButton, this.#verdict);
    this.element = make('div', {class: 'vs-task', role: 'group'}, tick, this.#question, row, this.#hint);
  }

  /** @param {TaskState} task */
  show({index, count, question, hint, grids, isDone, wasDone, isUpToDate}) {
    const state = wasDone ? 'earlier' : 'open';
    setAttributes(this.element, {'aria-label': count > 1 ? `Task ${index + 1} of ${count}` : 'Task', 'data-task': isDone ? 'done' : state});
    setHtml(this.#question, question);
    setHtml(this.#hint, hint);
    this.#hintButton.hidden = !hint;
    this.#checkButton.hidden = grids.length === 0;
    this.#grids.show(grids.map(grid => ({...grid, isUpToDate})));
    if (!isUpToDate) return;
    const boxes = grids.flatMap(grid => grid.boxes);
    const attempt = question + boxes.map(box => box.value).join();
    if (this.#isAsked) this.#askedAbout = attempt;
    this.#isAsked = false;
    const verdicts = [boxes.find(box => box.refusal)?.refusal, isDone && 'Done.', attempt === this.#askedAbout && 'Not yet.', wasDone && 'Done earlier.'];
    setText(this.#verdict, verdicts.find(Boolean) || '');
  }
}

/** The tasks of the current step, and the score. A screen reader is told each change once it has come to rest. */
export class TaskPanel {
  #progress;
  #tasks;
  #score = make('span');
  #warning = make('span', {class: 'vs-warning'});
  #newNumbers;
  #footer;

  /**
   * @param {import('./session.js').Session} session
   * @param {Progress} progress
   */
  constructor(session, progress) {
    this.#progress = progress;
    const list = make('div', {class: 'vs-task-list'});
    this.#tasks = new KeyedList(list, (/** @type {TaskState} */ task) => `${task.index}`, () => new TaskView(session.send, () => session.update()));
    this.#newNumbers = textButton('New numbers', () => session.send('setSeed', progress.drawNewSeed()));
    this.#footer = make('div', {class: 'vs-score'}, this.#score, this.#warning, this.#newNumbers);
    this.element = make('div', {class: 'vs-tasks', 'aria-live': 'polite'}, list, this.#footer);
  }

  /**
   * @param {Report} report
   * @param {boolean} isUpToDate
   */
  show({tasks}, isUpToDate) {
    const progress = this.#progress;
    // An answer that gives its task an error must not take away the box in which to mend it.
    if (tasks.length < progress.taskCount) return;
    const shown = tasks.flatMap(({shown}, index) =>
      shown ? [{...shown, index, count: tasks.length, wasDone: progress.isDone(index), isUpToDate}] : []);
    this.#tasks.show(shown);
    this.element.classList.toggle('vs-none', shown.length === 0);
    this.#footer.hidden = shown.length === 0;
    setText(this.#score, `Score: ${progress.doneCount} of ${progress.taskCount}`);
    setText(this.#warning, progress.warning);
    this.#newNumbers.hidden = !progress.offersNewNumbers;
  }
}
