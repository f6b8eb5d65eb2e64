// Files on their way between the user and the program, which keeps them in memory.
import {fileField} from './elements.js';

/** @import {Module, Tell} from './program' */

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  // The browser fetches the bytes some time after the click, and does not tell when.
  const longEnoughMilliseconds = 60_000;
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(new Blob([bytes.slice()], {type: 'application/octet-stream'}));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), longEnoughMilliseconds);
}

/**
 * @param {Module} module
 * @param {Tell} tell
 */
export function listenForFiles(module, tell) {
  /**
   * Gives the names of those that could be read.
   * @param {File[]} files
   */
  async function bringIn(files) {
    const names = [];
    for (const file of files) {
      try {
        module.FS.writeFile(file.name, new Uint8Array(await file.arrayBuffer()));
        names.push(file.name);
      } catch {
        tell(program => program.say(`The browser cannot read '${file.name}'. If it is a folder, give the files in it.`, true));
      }
    }
    return names;
  }

  fileField.addEventListener('change', async () => {
    const names = await bringIn([...fileField.files ?? []]);
    // Choosing the same file again must count as a change.
    fileField.value = '';
    tell(program => program.takeChosenFiles(names));
  });
  fileField.addEventListener('cancel', () => tell(program => program.takeChosenFiles([])));

  // Left to itself, the browser would leave the page and show the file.
  addEventListener('dragover', event => event.preventDefault());
  addEventListener('drop', async event => {
    event.preventDefault();
    const names = await bringIn([...event.dataTransfer?.files ?? []]);
    tell(program => program.takeDroppedFiles(names));
  });
}
