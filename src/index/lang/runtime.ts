import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as TreeSitter from "web-tree-sitter";
import { MOST_PARSER_BYTES } from "./limits.js";
import type { WasmMemory } from "./tree-copier.js";

declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => object;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
};

/** The part of Emscripten's module that is used here. */
interface Emscripten extends WasmMemory {
  currentParseCallback(from: number): string | undefined;
}

const PAGE_BYTES = 64 * 1024;
/** What the runtime was linked to start with. */
const INITIAL_BYTES = 32 * 1024 * 1024;
/** tree-sitter's buffer for a part of the text, less the zero at its end. */
const INPUT_BYTES = 10 * 1024 - 2;
const FREEING = ["_free", "_ts_parser_delete", "_ts_tree_delete"];

export interface Runtime {
  readonly Parser: typeof TreeSitter.Parser;
  readonly Grammar: typeof TreeSitter.Language;
  readonly memory: WasmMemory;
  /** Keeps the package's finalizers out of a broken heap, where they would end the process. */
  abandon(): void;
}

/** A tree-sitter of its own, with bounded memory. One that has run out of it can only be thrown away. */
export async function startRuntime(): Promise<Runtime> {
  // The package keeps its one instance in a variable, so another takes another copy of the module.
  const load = createRequire(import.meta.url);
  const path = load.resolve("web-tree-sitter");
  const { Parser, Language } = load(path) as typeof TreeSitter;
  delete load.cache[path];

  const pages = { initial: INITIAL_BYTES / PAGE_BYTES, maximum: MOST_PARSER_BYTES / PAGE_BYTES };
  // Emscripten makes the options object its module, which is how the memory comes within reach.
  const options = {
    wasmMemory: new WebAssembly.Memory(pages),
    printErr: () => {},
    instantiateWasm(imports: { env: object }, done: (instance: object, module: object) => void) {
      Object.assign(imports.env, { tree_sitter_parse_callback: inputOf(emscripten) });
      const module = new WebAssembly.Module(readFileSync(load.resolve("web-tree-sitter/web-tree-sitter.wasm")));
      done(new WebAssembly.Instance(module, imports), module);
    },
  };
  const emscripten = options as unknown as Emscripten;
  await Parser.init(options as object);
  const abandon = () => {
    for (const name of FREEING) Object.assign(options, { [name]: () => {} });
  };
  return { Parser, Grammar: Language, memory: emscripten, abandon };
}

/** Hands the lexer a part of the text. The package's own way, a call for each character, adds a fourteenth to a parse. */
function inputOf(emscripten: Emscripten) {
  return (address: number, from: number, _row: number, _column: number, lengthAddress: number): void => {
    const part = emscripten.currentParseCallback(from) ?? "";
    const bytes = Buffer.from(emscripten.HEAPU8.buffer, address, INPUT_BYTES).write(part, "utf16le");
    emscripten.HEAPU16[(address + bytes) >> 1] = 0;
    emscripten.HEAPU32[lengthAddress >> 2] = bytes >> 1;
  };
}
