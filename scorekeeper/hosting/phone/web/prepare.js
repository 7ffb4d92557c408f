// A worker that makes the snapshot, in the background. If it fails, starts are only slower.

import { fromSource } from "./python.js";
import { keepSnapshot } from "./snapshot.js";

self.onmessage = async ({ data: { build, fonts } }) => {
  try {
    const pyodide = await fromSource(fonts, { _makeSnapshot: true });
    pyodide.runPython("from scorekeeper.hosting.phone import prepare; prepare.import_app()");
    const memory = pyodide.makeMemorySnapshot();
    const files = pyodide.runPython("prepare.compiled_archive()").toJs();
    await keepSnapshot(build, { files, memory });
  } catch (error) {
    console.error(error);
  }
  self.close();
};
