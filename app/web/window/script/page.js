// What the program asks of the page.
import {canvas, differences, fileField, keyboardField, statusLine} from './elements.js';
import {download} from './files.js';
import {fragmentOf} from './link.js';

/** @import {Page, Tell} from './program' */

/**
 * Rejects if the browser refuses.
 * @param {string} text
 */
async function writeClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A site without HTTPS has only the older way, which copies what is selected.
  keyboardField.value = text;
  keyboardField.select();
  const isCopied = document.execCommand('copy');
  keyboardField.value = '';
  if (!isCopied) throw new Error('the browser does not allow it');
}

const addressWithoutFragment = () => location.href.split('#')[0];

/**
 * @param {Tell} tell
 * @param {(reason: string) => void} fail
 * @returns {Page}
 */
export function makePage(tell, fail) {
  /** @param {string} message */
  const complain = message => tell(program => program.say(message, true));

  // The browser keeps for itself the Escape that leaves the full screen, but that key also ends a presentation.
  let wantsFullScreen = false;
  document.addEventListener('fullscreenchange', () => {
    if (wantsFullScreen && !document.fullscreenElement)
      tell(program => program.press('Escape', 'Escape', {control: false, shift: false, alt: false}));
  });

  return {
    pixelRatio: () => devicePixelRatio,
    setTitle(title) {
      if (document.title !== title) document.title = title;
    },
    setCursor(cssName) {
      canvas.style.cursor = cssName;
    },
    setFullScreen(wanted) {
      wantsFullScreen = wanted;
      // Where the browser refuses, the presentation fills the page instead.
      if (wanted) document.documentElement.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    },
    copyText(text) {
      writeClipboard(text).catch(() => complain('Nothing was copied: the browser does not allow it.'));
    },
    async copyPng(bytes) {
      const png = new Blob([bytes.slice()], {type: 'image/png'});
      try {
        await navigator.clipboard.write([new ClipboardItem({[png.type]: png})]);
      } catch {
        complain('The browser does not let this page copy a picture. File, Save a screenshot downloads it.');
      }
    },
    async readClipboard() {
      try {
        const text = await navigator.clipboard.readText();
        tell(program => program.takeClipboard(text));
      } catch {
        complain('The browser does not let this page read the clipboard. Press Ctrl+V instead.');
      }
    },
    chooseFiles: () => fileField.click(),
    download,
    async copyLink(scene, readsFiles) {
      try {
        await writeClipboard(addressWithoutFragment() + await fragmentOf(scene));
      } catch (error) {
        return complain(`No link was copied: ${error instanceof Error ? error.message : error}`);
      }
      const sentences = ['Copied a link that holds the scene.'];
      if (readsFiles) sentences.push('It does not hold the files that the scene reads.');
      if (location.protocol === 'file:') sentences.push('It works only on this computer, since the page is a file here.');
      tell(program => program.say(sentences.join(' '), false));
    },
    forgetLink: () => history.replaceState(null, '', addressWithoutFragment()),
    announce(message) {
      statusLine.textContent = message;
    },
    showDifferences: () => differences.showModal(),
    fail,
  };
}
