import {IconButton, KeyedList, make, setAttributes, setHtml, setText} from './dom.js';

/** @import {Report, Send, Slider} from '../protocol' */

const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

/** @type {Record<string, number | undefined>} In fiftieths of the range. */
const strideOfKey = {ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5};

/** A range input with its name, its value, and perhaps a button that runs it. */
class RangeRow {
  input = make('input', {type: 'range', step: 'any'});
  #symbol = make('span', {class: 'vs-symbol', 'aria-hidden': true});
  #shown = make('span', {class: 'vs-shown', 'aria-hidden': true});
  #button;
  element = make('div', {class: 'vs-range'}, this.#symbol, this.input, this.#shown);

  /**
   * @param {(value: number) => void} onInput
   * @param {() => void} [onRun]
   */
  constructor(onInput, onRun) {
    this.input.addEventListener('input', () => onInput(this.input.valueAsNumber));
    this.#button = onRun && new IconButton('play', 'Play', onRun);
    if (this.#button) this.element.prepend(this.#button.element);
  }

  /**
   * @param {Omit<Slider, 'line'>} slider
   * @param {boolean} movesThumb False while the report is older than the thumb's position.
   */
  showSlider({name, symbol, value, low, high, shown, isRunning}, movesThumb) {
    setHtml(this.#symbol, symbol);
    setText(this.#shown, shown);
    setAttributes(this.input, {min: low, max: high, 'aria-label': name, 'aria-valuetext': shown});
    if (movesThumb) this.input.valueAsNumber = value;
    this.#button?.show(isRunning ? 'pause' : 'play', `${isRunning ? 'Pause' : 'Play'} ${name}`);
  }
}

/** The sliders, the timeline, the steps and the two buttons under the picture. */
export class Controls {
  #send;
  #time;
  #frames;
  #sliders;
  #back;
  #steps;
  #working;
  #isUpToDate = true;
  #count = make('span', {class: 'vs-count'});
  #next = make('button', {type: 'button', class: 'vs-next'});

  /**
   * @param {Send} send
   * @param {() => void} toggleWorking
   */
  constructor(send, toggleWorking) {
    this.#send = send;
    this.#time = new RangeRow(time => send('seek', time), () => send('togglePlaying'));
    this.#frames = new RangeRow(frame => send('goToFrame', frame));
    this.#frames.input.step = '1';
    const sliders = make('div', {class: 'vs-sliders'});
    this.#sliders = new KeyedList(sliders, (/** @type {Slider} */ slider) => `${slider.line}`, slider => this.#newSlider(slider));

    this.#back = new IconButton('back', 'Previous step', () => this.turnStep(false));
    this.#next.addEventListener('click', () => this.turnStep(true));
    this.#steps = make('div', {class: 'vs-steps'}, this.#back.element, this.#count, this.#next);
    this.#working = new IconButton('working', 'Working', toggleWorking);
    const reset = new IconButton('reset', 'Reset', () => send('reset'));
    const tools = make('div', {class: 'vs-tools'}, this.#working.element, reset.element);
    this.element = make('div', {class: 'vs-controls'},
                        make('div', {class: 'vs-ranges'}, sliders, this.#time.element, this.#frames.element),
                        make('div', {class: 'vs-buttons'}, this.#steps, tools));
  }

  /** @param {boolean} forwards */
  turnStep(forwards) {
    this.#send('turnStep', forwards, !prefersStillness.matches);
  }

  focusWorking() {
    this.#working.element.focus();
  }

  /**
   * @param {Report} report
   * @param {boolean} isUpToDate
   * @param {boolean} showsWorking
   */
  show(report, isUpToDate, showsWorking) {
    const {step, lastStep, time, duration, frame, lastFrame, withholdsAnswer} = report;
    this.#isUpToDate = isUpToDate;
    this.#sliders.show(report.sliders);
    this.#time.element.hidden = duration === 0;
    this.#time.showSlider({name: 'time', symbol: 'time', value: time, low: 0, high: duration,
                           shown: `${time.toFixed(2)} s`, isRunning: report.isPlaying}, isUpToDate);
    this.#frames.element.hidden = lastFrame === 0;
    this.#frames.showSlider({name: 'frame', symbol: 'frame', value: frame, low: 0, high: lastFrame,
                             shown: `${frame}`, isRunning: false}, isUpToDate);

    // A button that has the focus would lose it by being disabled outright.
    this.#steps.hidden = lastStep === 0 && !withholdsAnswer;
    this.#back.element.hidden = this.#count.hidden = lastStep === 0;
    setText(this.#count, `${step} of ${lastStep}`);
    setText(this.#next, withholdsAnswer ? 'Answer' : 'Next');
    setAttributes(this.#back.element, {'aria-disabled': step <= 1});
    setAttributes(this.#next, {'aria-disabled': step >= lastStep && !withholdsAnswer,
                               'aria-label': withholdsAnswer ? 'Show the answer' : 'Next step'});
    setAttributes(this.#working.element, {'aria-expanded': showsWorking});
    const asksQuestion = report.tasks.some(({shown}) => shown && !shown.isDone);
    setAttributes(this.#working.element, {'aria-disabled': asksQuestion});
    const hasRow = report.sliders.length > 0 || duration > 0 || lastFrame > 0 || !this.#steps.hidden;
    this.element.classList.toggle('vs-afloat', !hasRow);
  }

  /** @param {Slider} slider */
  #newSlider({line}) {
    const row = new RangeRow(value => this.#send('setSlider', line, value), () => this.#send('toggleSlider', line));
    // Browsers do not agree on a key's stride in a range that has no steps.
    row.input.addEventListener('keydown', event => {
      const stride = strideOfKey[event.key];
      if (stride === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#send('nudgeSlider', line, stride);
    });
    return {element: row.element, show: (/** @type {Slider} */ slider) => row.showSlider(slider, this.#isUpToDate)};
  }
}
