// The mouse and the keyboard. Keys go to a text field that is not seen, so that the browser applies the layout, dead
// keys and input methods, and tells what is pasted.
import {canvas, differences, keyboardField} from './elements.js';

/** @import {BrowserWindow, Modifiers, Tell} from './program' */

/**
 * @param {KeyboardEvent | MouseEvent} event
 * @returns {Modifiers}
 */
function modifiersOf(event) {
  // Windows reports AltGr as Ctrl and Alt, but it only chooses a symbol.
  const isAltGr = event.getModifierState('AltGraph');
  return {control: (event.ctrlKey && !isAltGr) || event.metaKey, shift: event.shiftKey, alt: event.altKey && !isAltGr};
}

/**
 * In notches, whichever unit the browser has chosen.
 * @param {WheelEvent} event
 */
function notchesOf(event) {
  const unitsANotch = [100, 3, 1][event.deltaMode];
  // A pinch on a trackpad comes as a wheel with Ctrl, in much smaller steps.
  if (event.ctrlKey && Math.abs(event.deltaY) < unitsANotch / 2) return [0, -10 * event.deltaY / unitsANotch];
  return [-event.deltaX / unitsANotch, -event.deltaY / unitsANotch];
}

/** @param {Tell} tell */
export function listenToInput(tell) {
  let held = '';
  let buttons = 0;

  /**
   * @param {BrowserWindow} program
   * @param {Modifiers} modifiers
   */
  function hold(program, modifiers) {
    if (held !== JSON.stringify(modifiers)) program.hold(modifiers);
    held = JSON.stringify(modifiers);
  }

  /**
   * A second button comes as a move, so the buttons are read from every event.
   * @param {PointerEvent} event
   */
  function point(event) {
    if (!event.isPrimary) return;
    tell(program => {
      hold(program, modifiersOf(event));
      if (event.type !== 'pointercancel') {
        const box = canvas.getBoundingClientRect();
        program.move(event.clientX * canvas.width / box.width, event.clientY * canvas.height / box.height);
      }
      for (const index of [0, 1, 2]) {
        if ((event.buttons ^ buttons) & (1 << index)) program.button(index, (event.buttons & (1 << index)) !== 0);
      }
      buttons = event.buttons;
    });
  }

  canvas.addEventListener('pointerdown', event => {
    canvas.setPointerCapture(event.pointerId);
    // Otherwise every tap would bring up a keyboard on the screen.
    keyboardField.inputMode = event.pointerType === 'mouse' ? 'text' : 'none';
    // An input method shows its choices beside the field.
    keyboardField.style.translate = `${event.clientX}px ${event.clientY}px`;
    keyboardField.focus({preventScroll: true});
    point(event);
  });
  for (const type of /** @type {const} */ (['pointermove', 'pointerup', 'pointercancel']))
    canvas.addEventListener(type, point);
  canvas.addEventListener('pointerleave', () => tell(program => program.leave()));
  // These would take the focus from the field, paste with the middle button on Linux, and show the browser's menu.
  for (const type of ['mousedown', 'mouseup', 'auxclick', 'contextmenu'])
    canvas.addEventListener(type, event => event.preventDefault());
  canvas.addEventListener('wheel', event => {
    event.preventDefault();
    const [x, y] = notchesOf(event);
    tell(program => {
      hold(program, modifiersOf(event));
      program.scroll(x, y);
    });
  }, {passive: false});

  keyboardField.addEventListener('keydown', event => {
    // Safari ends a composition before the key that ends it, and marks that key only by this code.
    const composingCode = 229;
    if (event.isComposing || event.keyCode === composingCode) return;
    tell(program => {
      hold(program, modifiersOf(event));
      if (program.press(event.key, event.code, modifiersOf(event))) event.preventDefault();
    });
  });
  keyboardField.addEventListener('keyup', event => tell(program => hold(program, modifiersOf(event))));
  addEventListener('blur', () => tell(program => hold(program, {control: false, shift: false, alt: false})));

  function takeTyped() {
    tell(program => program.type(keyboardField.value));
    keyboardField.value = '';
  }
  keyboardField.addEventListener('input', event => /** @type {InputEvent} */ (event).isComposing || takeTyped());
  keyboardField.addEventListener('compositionend', takeTyped);
  keyboardField.addEventListener('paste', event => {
    event.preventDefault();
    tell(program => program.paste(event.clipboardData?.getData('text/plain') ?? ''));
  });

  differences.addEventListener('close', () => keyboardField.focus());
  keyboardField.focus();
}
