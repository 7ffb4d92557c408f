// The page: makes sure of one tab and one whole build, then starts Python and Flutter side by side.

import { download, wholeBuilds } from "./builds.js";
import { language, say, settings, showProgress, stopAt } from "./screen.js";
import { dropSnapshot, findSnapshot } from "./snapshot.js";
import { allowUpdate, isMidRound } from "./store.js";

const LOCK = `Scorekeeper ${document.baseURI}`;
// The snapshot takes about a quarter of this. It must not take the last room from the games.
const ROOM_FOR_SNAPSHOT = 300e6;

const reload = () => location.reload();
const forever = () => new Promise(() => {});

// A picked file is read only far enough for Python to refuse it, or a film would end the page.
const read = FileReader.prototype.readAsArrayBuffer;
FileReader.prototype.readAsArrayBuffer = function (file) {
  read.call(this, file.slice(0, settings.largestFile + 1));
};

async function launch() {
  const [build, update] = await wholeBuilds();
  if (!build || !navigator.serviceWorker.controller) return install(build);
  if (update && !(await isMidRound())) return caches.delete(build).then(reload);

  const snapshot = await findSnapshot(build);
  if (!snapshot) say("firstStart");
  const job = { build, fonts: settings.fonts };
  const checkForUpdate = () => download().catch(() => {}); // Offline is the usual case.
  try {
    await run(job);
  } catch (error) {
    // A fault in the snapshot or in this build must not keep the app shut for good.
    await dropSnapshot(build);
    if (snapshot) return reload();
    allowUpdate().then(checkForUpdate);
    throw error;
  }
  checkForUpdate();
  const { quota, usage } = await navigator.storage.estimate();
  if (!snapshot && quota - usage > ROOM_FOR_SNAPSHOT) {
    new Worker("prepare.js", { type: "module" }).postMessage(job);
  }
}

async function install(build) {
  say("downloading");
  try {
    if (!build) await download(showProgress);
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    reload();
  } catch (error) {
    console.error(error);
    stopAt("downloadFailed", "retry", reload);
  }
}

/** Start the app, and return once it has drawn its first screen. */
function run(job) {
  const python = new Worker("worker.js", { type: "module" });
  python.postMessage({ load: job });

  // Not awaited: some browsers put the question to the user.
  let keepsStorage = false;
  navigator.storage.persist?.().then((granted) => (keepsStorage = granted));
  const picture = new File([], "sheet.png", { type: "image/png" });
  const canShare = Boolean(navigator.canShare?.({ files: [picture] }));

  // Flutter's side of Flet calls these three. It is not kept waiting: the worker holds messages
  // until Python is ready, so that Python builds its screen while Flutter paints its first frame.
  let toFlutter;
  window.jsConnect = async (_app, _arguments, onMessage) => {
    toFlutter = onMessage;
    python.postMessage({ connect: { address: document.URL, keepsStorage, canShare, language } });
  };
  window.jsSend = (_app, bytes) => python.postMessage(bytes, [bytes.buffer]);
  window.jsDisconnect = () => python.terminate();

  flet.pyodide = true;
  flet.firstScreen = new Promise((resolve, reject) => {
    python.onerror = reject;
    python.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) toFlutter(data);
      else if (data.drawn) requestAnimationFrame(resolve);
      else reject(new Error(data.failed));
    };
  });
  document.body.appendChild(document.createElement("script")).src = "flutter_bootstrap.js";
  return flet.firstScreen;
}

async function holdLock(lock) {
  if (lock) {
    launch().catch((error) => {
      console.error(error);
      stopAt("startFailed", "retry", reload);
    });
    return forever();
  }
  // Start afresh once the other tab lets go: it may have moved to another build by then.
  navigator.locks.request(LOCK, reload);
  stopAt("elsewhere", "useHere", () => {
    sessionStorage.setItem(LOCK, "take over");
    reload();
  });
}

if (navigator.serviceWorker && navigator.locks) {
  const options = sessionStorage.getItem(LOCK) ? { steal: true } : { ifAvailable: true };
  sessionStorage.removeItem(LOCK);
  // The request fails when another tab takes over.
  navigator.locks.request(LOCK, options, holdLock).catch(reload);
} else {
  stopAt("insecure");
}
