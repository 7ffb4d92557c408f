// The worker that runs the app. Bytes to and from the page are Flet's own messages.

import { bytesOf } from "./bytes.js";
import { fromSnapshot, fromSource, libraryFiles, writeFiles } from "./python.js";
import * as kept from "./snapshot.js";
import { Store } from "./store.js";

// Flet's PyodideConnection imports this, and adds `start_connection` and `send` to it.
const flet = {};
let loaded, connected, unpacked, picked;
let isComplete = false; // Whether all of the app has been downloaded.

const fail = (error) => self.postMessage({ failed: String(error) });

async function startPython(build) {
  const snapshot = await kept.findSnapshot(build);
  if (snapshot) return fromSnapshot(snapshot);
  const pyodide = await fromSource();
  pyodide.runPython("from scorekeeper.hosting.phone import prepare; prepare.import_app()");
  const keep = async () => kept.keepSnapshot(build, pyodide.makeMemorySnapshot());
  keep().catch(console.error); // The next start is only slower.
  return pyodide;
}

async function load(build) {
  const [pyodide, store] = await Promise.all([
    startPython(build),
    Store.open({
      makeRoom: () => kept.dropSnapshot(build), // The games matter more than a quick start.
      onLost: () => self.postMessage({ storageLost: true }),
    }),
  ]);
  pyodide.registerJsModule("flet_js", flet);
  self.postMessage({ loaded: true });
  return { pyodide, store };
}

async function connect({ page, browser, fonts }) {
  const { pyodide, store } = await loaded;
  flet.documentUrl = page;
  pyodide.pyimport("scorekeeper.hosting.phone.app").start({
    ...browser,
    store,
    is_complete: () => isComplete,
    async unpack_libraries() {
      if (!unpacked) unpacked = await unpackLibraries(pyodide, fonts);
    },
    read_picked: () => bytesOf(picked).catch(console.error),
    drawn: () => self.postMessage({ drawn: true }),
    failed: fail,
  });
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    self.postMessage(bytes, [bytes.buffer]);
  });
}

/** Those for PDF and Excel take 15 MB, which a table that only keeps score never needs. */
async function unpackLibraries(pyodide, fonts) {
  const files = new Map(await libraryFiles());
  // The PDF uses the screen's fonts, which are downloaded only once.
  for (const name of fonts) {
    files.set(`scorekeeper/assets/fonts/${name}`, await bytesOf(await fetch(`fonts/${name}`)));
  }
  writeFiles(pyodide.FS, files);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return true;
}

self.onmessage = ({ data }) => {
  if (data instanceof Uint8Array) connected.then(() => flet.send(data));
  else if (data.load) (loaded = load(data.load)).catch(fail);
  else if (data.connect) (connected = connect(data.connect)).catch(fail);
  else if (data.picked) picked = data.picked;
  else if (data.complete) isComplete = true;
};
