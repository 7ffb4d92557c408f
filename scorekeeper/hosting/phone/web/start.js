// The page: makes sure of one tab and one whole build, starts the app, and then tidies up.

import { runApp } from "./app.js";
import { isChatBrowser, isSafariTab } from "./browser.js";
import * as builds from "./builds.js";
import { claimApp } from "./one-tab.js";
import { forgetShared } from "./shared.js";
import { dropSnapshot, hasSnapshot } from "./snapshot.js";
import { allowUpdate, isMidRound } from "./store.js";

const RETRY_DOWNLOAD_MS = 20_000;
const FIRST_START_SECONDS = 120; // A cheap phone is slow to compile the app.
const OPEN_HERE = "Scorekeeper: open this link here";
const reload = () => location.reload();
const offline = () => {}; // A download that fails is the usual case.

async function launch() {
  const { build, replaces, update } = await builds.findBuilds();
  if (!build || !navigator.serviceWorker.controller) return install(build);
  if (update && !(await isMidRound())) return builds.beginTrial(update).then(reload);

  // Loading the page again ends a trial, and brings back the working build.
  if (!replaces) {
    loading.retry = () => startAfresh(build).finally(reload);
    loading.onTrouble(() => builds.update({ repair: true }).catch(offline));
  }
  const [hadSnapshot, isComplete] = await Promise.all([
    hasSnapshot(build),
    builds.isComplete(build),
  ]);
  if (!hadSnapshot) loading.say("firstStart", FIRST_START_SECONDS);
  let app;
  try {
    app = await runApp(build, { hasSnapshot: hadSnapshot, isComplete });
  } catch (error) {
    console.error(error);
    await dropSnapshot(build);
    return replaces || hadSnapshot ? reload() : loading.fail("startFailed");
  }
  if (replaces && !(await builds.passTrial())) return reload();
  document.getElementById("summary")?.remove(); // It is out of date if the screen comes back.
  loading.done();
  forgetShared();
  loading.retry = reload;
  builds.update().catch(offline);
  if (isComplete) return;
  await complete(build);
  app.noteComplete();
}

/** A fault in the snapshot or in this build must not keep the app shut for good. */
async function startAfresh(build) {
  const mended = Promise.all([dropSnapshot(build), builds.forgetTrial(), allowUpdate()]);
  // The storage itself may be what has stalled.
  await Promise.race([mended, new Promise((resolve) => setTimeout(resolve, 2000))]);
}

async function install(build) {
  if (!build && isSafariTab && !sentLink) {
    await new Promise((carryOn) => loading.stop("safariTab", { stayInSafari: carryOn }));
  }
  loading.say("downloading");
  try {
    if (!build) await builds.install(loading.progress);
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    reload();
  } catch (error) {
    console.error(error);
    loading.fail("downloadFailed");
  }
}

async function complete(build) {
  while (!(await builds.complete(build).then(() => true, offline))) {
    await new Promise((resolve) => {
      setTimeout(resolve, RETRY_DOWNLOAD_MS);
      addEventListener("online", resolve, { once: true });
    });
  }
  showNote("complete");
}

/** A line at the top, until the next touch, which passes through it. */
function showNote(key) {
  const note = document.body.appendChild(document.createElement("p"));
  Object.assign(note, { id: "note", lang: loading.language, textContent: loading.text(key) });
  note.setAttribute("role", "status");
  addEventListener("pointerdown", () => note.remove(), { capture: true, once: true });
}

/** A link that was meant for the installed app may open here, where the games are kept apart. */
async function askAboutLink() {
  if (!sentLink || !(isSafariTab || isChatBrowser)) return;
  if (sessionStorage.getItem(OPEN_HERE) === location.hash) return; // Installing reloads the page.
  await new Promise((openHere) => sentLink.explain(openHere));
  sessionStorage.setItem(OPEN_HERE, location.hash);
  loading.say("opening");
}

askAboutLink()
  .then(claimApp)
  .then((isOurs) => isOurs && launch());
