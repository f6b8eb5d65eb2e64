import createEngine from 'vecscope-engine';
import {unpack} from '../unpack.js';

/** The compiled C++, with texts and files carried across its border. */
export class Engine {
  #module;

  /** @param {import('vecscope-engine').EngineModule} module */
  constructor(module) {
    this.#module = module;
  }

  /** @param {import('../protocol').Packed} packed */
  static async start(packed) {
    const compiled = await WebAssembly.compileStreaming(unpack(packed, 'application/wasm'));
    const module = await createEngine({
      instantiateWasm(imports, receive) {
        receive(new WebAssembly.Instance(compiled, imports));
        return {};
      },
    });
    return new Engine(module);
  }

  /**
   * Calls a function of engine/exports.cpp.
   * @param {string} name
   * @param {...(number | boolean | string)} values
   */
  call(name, ...values) {
    const module = this.#module;
    /** @type {number[]} */
    const texts = [];
    const passed = values.map(value => {
      if (typeof value !== 'string') return value;
      texts.push(module.stringToNewUTF8(value));
      return texts[texts.length - 1];
    });
    const result = module[`_${name}`](...passed);
    for (const address of texts) module._free(address);
    return result;
  }

  /**
   * @param {string} name
   * @param {number} player
   */
  callForText(name, player) {
    const address = this.call(name, player);
    const text = this.#module.UTF8ToString(address);
    this.#module._free(address);
    return text;
  }

  /**
   * @param {string} folder
   * @param {[string, import('../protocol').Packed][]} files Their names and their bytes.
   */
  async writeFiles(folder, files) {
    this.#module.FS.mkdirTree(folder);
    await Promise.all(files.map(async ([name, packed]) => {
      const bytes = new Uint8Array(await unpack(packed).arrayBuffer());
      this.#module.FS.writeFile(`${folder}/${name}`, bytes, {canOwn: true});
    }));
  }

  /** @param {string} path */
  removeFile(path) {
    this.#module.FS.unlink(path);
  }

  /** @param {WebGL2RenderingContext} context */
  useContext(context) {
    const {GL} = this.#module;
    GL.makeContextCurrent(GL.registerContext(context, {majorVersion: 2}));
  }
}
