// The worker that runs the app. Bytes to and from the page are Flet's own messages.

import { fromSnapshot, fromSource } from "./python.js";
import { dropSnapshot, findSnapshot } from "./snapshot.js";
import { Store } from "./store.js";

// Flet's PyodideConnection imports this, and adds `start_connection` and `send` to it.
const flet = {};
let loaded, connected;

const fail = (error) => self.postMessage({ failed: String(error) });

async function load({ build, fonts }) {
  const snapshot = await findSnapshot(build);
  const [pyodide, store] = await Promise.all([
    snapshot ? fromSnapshot(snapshot) : fromSource(fonts),
    Store.open(() => dropSnapshot(build)), // The games matter more than a quick start.
  ]);
  pyodide.registerJsModule("flet_js", flet);
  return { app: pyodide.pyimport("scorekeeper.hosting.phone.app"), store };
}

async function connect({ address, keepsStorage, canShare, language }) {
  const { app, store } = await loaded;
  flet.documentUrl = address;
  app.start({
    store,
    keeps_storage: keepsStorage,
    can_share: canShare,
    language,
    drawn: () => self.postMessage({ drawn: true }),
    failed: fail,
  });
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    self.postMessage(bytes, [bytes.buffer]);
  });
}

self.onmessage = ({ data }) => {
  if (data instanceof Uint8Array) connected.then(() => flet.send(data));
  else if (data.load) loaded = load(data.load);
  else (connected = connect(data.connect)).catch(fail);
};
