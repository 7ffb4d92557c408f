// Starts Python and Flutter side by side, and carries Flet's messages between them.

import { canShareFiles, keepStorage, onHomeScreen, system } from "./browser.js";
import { findShared } from "./shared.js";

const { fonts, largestFile } = JSON.parse(document.getElementById("settings").textContent);

/** Flutter takes a third of a second to pass each megabyte on, so it reads an empty file instead. */
function sendPickedFilesTo(python) {
  const read = FileReader.prototype.readAsArrayBuffer;
  FileReader.prototype.readAsArrayBuffer = function (blob) {
    if (!(blob instanceof File)) return read.call(this, blob);
    // Only enough for Python to refuse it, or a film would end the page.
    python.postMessage({ picked: blob.slice(0, largestFile + 1) });
    read.call(this, new Blob());
  };
}

function startFlutter() {
  window.flet = { pyodide: true };
  document.body.appendChild(document.createElement("script")).src = "flutter_bootstrap.js";
}

/** Return once the app has drawn its first screen.
 *
 * With no snapshot Python takes seconds, through which Flutter would turn an unseen spinner.
 */
export async function runApp(build, { hasSnapshot, isComplete }) {
  if (hasSnapshot) startFlutter();
  const python = new Worker("worker.js", { type: "module" });
  python.postMessage({ load: build });
  sendPickedFilesTo(python);
  const noteComplete = () => python.postMessage({ complete: true });
  if (isComplete) noteComplete(); // The first screen may be a shared workbook's.
  const shared = findShared(largestFile + 1).catch(console.error);

  // Not awaited: some browsers put the question to the user.
  let keepsStorage = false;
  keepStorage().then((granted) => (keepsStorage = granted));

  // Flutter's side of Flet calls these three. It is not kept waiting: the worker holds messages
  // until Python is ready, so that Python builds its screen while Flutter paints its first frame.
  let toFlutter;
  window.jsConnect = async (_app, _arguments, onMessage) => {
    toFlutter = onMessage;
    const browser = {
      address: new URL(".", document.baseURI).href,
      language: loading.language,
      system,
      on_home_screen: onHomeScreen,
      keeps_storage: keepsStorage,
      can_share: canShareFiles(),
      shared: await shared,
    };
    python.postMessage({ connect: { page: document.URL, browser, fonts } });
  };
  window.jsSend = (_app, packet) => {
    const bytes = withTap(packet);
    python.postMessage(bytes, [bytes.buffer]);
  };
  window.jsDisconnect = () => python.terminate();

  const painted = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));
  await new Promise((resolve, reject) => {
    python.onerror = reject;
    python.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) toFlutter(data);
      else if (data.loaded) hasSnapshot || startFlutter();
      else if (data.drawn) requestAnimationFrame(resolve);
      else if (data.storageLost) loading.fail("storageLost");
      else reject(new Error(data.failed));
    };
  });
  await painted;
  return { noteComplete };
}
