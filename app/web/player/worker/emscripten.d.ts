/** The script that Emscripten writes for the engine. */
declare module 'vecscope-engine' {
  export interface EngineModule {
    [exported: `_${string}`]: (...values: (number | boolean)[]) => number;
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    FS: {
      mkdirTree(path: string): void;
      writeFile(path: string, bytes: Uint8Array, options: {canOwn: boolean}): void;
      unlink(path: string): void;
    };
    GL: {
      registerContext(context: WebGL2RenderingContext, attributes: {majorVersion: number}): number;
      makeContextCurrent(handle: number): void;
    };
  }

  export default function createEngine(options: {
    instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
  }): Promise<EngineModule>;
}
