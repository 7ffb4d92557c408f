// Starts Python with our packages: from source, or from what prepare.js left on this device.

import createPyodideModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";

const ROOT = "/app";
// What the app needs of compiled code at every start. A snapshot holds pointers into these, so
// they are linked before Python runs, in one order, and so land at the same addresses each time.
const LINKED_FIRST = /^(msgpack|msgspec)\/.*\.so$/;

const fetchBytes = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());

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

async function sourceFiles(fonts) {
  const { body } = await fetch("python.bin");
  const tar = await new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  // The PDF uses the screen's fonts, which are downloaded only once.
  const font = async (name) => [`scorekeeper/assets/fonts/${name}`, await fetchBytes(`fonts/${name}`)];
  return [...untar(new Uint8Array(tar)), ...(await Promise.all(fonts.map(font)))];
}

function load(files, options) {
  return loadPyodide({
    createPyodideModule,
    ...options,
    indexURL: new URL("pyodide/", import.meta.url).href,
    env: { PYTHONPATH: ROOT, PYTHONDONTWRITEBYTECODE: "1" },
    async fsInit(FS) {
      const folders = new Set();
      for (const [name, data] of await files) {
        const path = `${ROOT}/${name}`;
        const folder = path.slice(0, path.lastIndexOf("/"));
        if (!folders.has(folder)) FS.mkdirTree(folder);
        folders.add(folder);
        if (LINKED_FIRST.test(name)) await FS.preloadFile(path, null, data, true, true);
        else FS.writeFile(path, data, { canOwn: true });
      }
    },
  });
}

export const fromSource = (fonts, options) => load(sourceFiles(fonts), options);

export function fromSnapshot(snapshot) {
  const files = snapshot.files.arrayBuffer().then((tar) => untar(new Uint8Array(tar)));
  const memory = snapshot.memory.arrayBuffer();
  return load(files, {
    _loadSnapshot: memory,
    // Pyodide starts with too little memory for our snapshot, and does not grow it first.
    async createPyodideModule(settings) {
      const module = await createPyodideModule(settings);
      module._emscripten_resize_heap((await memory).byteLength);
      return module;
    },
  });
}
