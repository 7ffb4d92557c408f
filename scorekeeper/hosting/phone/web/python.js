// Starts Python with our packages: from source, or from a snapshot made on this device.

import { bytesOf, free } from "./bytes.js";
import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const ROOT = "/app";
// What the app needs of compiled code at every start. A snapshot holds pointers into these, so
// they are linked before Python runs, in one order, and so land at the same addresses each time.
const LINKED_FIRST = /^(msgpack|msgspec)\/.*\.so$/;

const gunzip = ({ body }) => bytesOf(new Response(body.pipeThrough(new DecompressionStream("gzip"))));
const filesIn = async (archive) => [...untar(await gunzip(await fetch(archive)))];

function* untar(tar) {
  const decoder = new TextDecoder();
  const field = (at, size) => decoder.decode(tar.subarray(at, at + size)).split("\0", 1)[0];
  for (let at = 0; tar[at]; ) {
    const name = [field(at + 345, 155), field(at, 100)].filter(Boolean).join("/");
    const size = parseInt(field(at + 124, 12), 8);
    at += 512;
    yield [name, tar.subarray(at, at + size)];
    at += Math.ceil(size / 512) * 512;
  }
}

export const libraryFiles = () => filesIn("libraries.bin");

export function writeFiles(FS, files) {
  const folders = new Set();
  for (const [name, data] of files) {
    const path = `${ROOT}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    if (!LINKED_FIRST.test(name)) FS.writeFile(path, data, { canOwn: true });
  }
}

function load(options) {
  const files = filesIn("python.bin");
  return loadPyodide({
    createPyodideModule,
    ...options,
    indexURL: new URL("pyodide/", import.meta.url).href,
    env: { PYTHONPATH: ROOT, PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(FS) {
      writeFiles(FS, await files);
      for (const [name, data] of await files) {
        if (LINKED_FIRST.test(name)) await FS.preloadFile(`${ROOT}/${name}`, null, data, true, true);
      }
    },
  });
}

export const fromSource = () => load({ _makeSnapshot: true });

export async function fromSnapshot(snapshot) {
  const memory = gunzip(snapshot);
  const pyodide = await load({
    _loadSnapshot: memory,
    // Pyodide starts with too little memory for our snapshot, and does not grow it first.
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      module._emscripten_resize_heap((await memory).byteLength);
      return module;
    },
  });
  free(await memory); // Pyodide has copied it, but would hold on to it for good.
  return pyodide;
}
