// The builds on this device, one cache each. A build is whole, and can start, once it has its
// index.html. The oldest whole one is the working build, and a second is an update.

import { isChromium } from "./browser.js";
import { bytesOf, free } from "./bytes.js";

const PREFIX = `${new URL(".", import.meta.url)} `;
const PAGE = "index.html";
// Notes, kept in a build's cache: how far its trial has got, and the files that it still lacks.
const TRIAL = "trial";
const MISSING = "missing";
const BETWEEN_TRIALS_MS = 24 * 60 * 60 * 1000;
// The service worker lets such a request through.
const FROM_HOST = { cache: "no-store", headers: { "From-Host": "yes" } };

const allBuilds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
const readNote = async (cacheName, name) => (await caches.match(name, { cacheName }))?.json();
const writeNote = async (cacheName, name, note) =>
  (await caches.open(cacheName)).put(name, new Response(JSON.stringify(note)));

async function wholeBuilds() {
  const names = await allBuilds();
  const pages = await Promise.all(names.map((cacheName) => caches.match(PAGE, { cacheName })));
  return names.filter((_, index) => pages[index]);
}

/** The `build` that this page is from; the one that it `replaces`; an `update` to be tried. */
export async function findBuilds() {
  const [working, update] = await wholeBuilds();
  if (!update) return { build: working };
  const trial = await readNote(update, TRIAL);
  if (trial?.step === "running") return { build: update, replaces: working };
  // A trial also ends when the app is closed in the middle of it, so there is another.
  const isDue = !trial || Math.abs(Date.now() - trial.at) > BETWEEN_TRIALS_MS;
  return { build: working, update: isDue ? update : undefined };
}

/** Have the next load of the page, and that one only, come from the update. */
export const beginTrial = (update) => writeNote(update, TRIAL, { step: "due", at: Date.now() });

/** Let go of the build that a started update replaces. False if another tab ended the trial. */
export async function passTrial() {
  const { replaces } = await findBuilds();
  return Boolean(replaces) && caches.delete(replaces);
}

/** Forget that the update was tried, for when the working build does no better. */
export async function forgetTrial() {
  const [, update] = await wholeBuilds();
  if (update) await (await caches.open(update)).delete(TRIAL);
}

/** The first visit: download only what the first screen needs. */
export async function install(onProgress) {
  const { build, files } = await hostsBuild();
  await writeNote(build, MISSING, files.filter(([, file]) => file.later));
  const needed = files.filter(([, file]) => !file.later);
  const total = needed.reduce((sum, [, file]) => sum + file.size, 0);
  let done = 0;
  const count = (bytes) => onProgress((done += bytes) / total);
  await keep(build, needed, { atOnce: true, count });
}

export const isComplete = async (build) => !(await readNote(build, MISSING));

/** Download what `install` left for later. */
export async function complete(build) {
  await keep(build, await readNote(build, MISSING));
  await (await caches.open(build)).delete(MISSING);
}

/** Download all of the host's build if it is new or, with `repair`, its files that are damaged. */
export async function update({ repair = false } = {}) {
  const { build, files, isHere } = await hostsBuild();
  if (repair || !isHere) await keep(build, files);
}

async function hostsBuild() {
  const listing = await (await fetch("build.json", FROM_HOST)).json();
  const build = PREFIX + listing.version;
  const whole = await wholeBuilds();
  for (const name of await allBuilds()) {
    if (name !== build && name !== whole[0]) await caches.delete(name);
  }
  const files = Object.entries(listing.files)
    .map(([path, file]) => [path, isChromium ? { ...file, ...file.chromium } : file])
    .filter(([, file]) => file.install);
  return { build, files, isHere: whole.includes(build) };
}

/** Store the files, the page last. What any build has already is not fetched again.
 *
 * They come one at a time unless `atOnce`, so as not to crowd the memory of a running app.
 */
async function keep(build, files, { atOnce = false, count } = {}) {
  const cache = await caches.open(build);
  const store = async ([path, file]) => {
    const kept = await alreadyHere(path, file);
    if (kept) count?.(file.size);
    await cache.put(path, kept ?? (await fetchChecked(path, file, count)));
  };
  const others = files.filter(([path]) => path !== PAGE);
  if (atOnce) await Promise.all(others.map(store));
  else for (const file of others) await store(file);
  await Promise.all(files.filter(([path]) => path === PAGE).map(store));
}

async function alreadyHere(path, file) {
  for (const cacheName of await allBuilds()) {
    const kept = await caches.match(path, { cacheName });
    if (kept && (await matches(kept.clone(), file))) return kept;
  }
}

async function fetchChecked(path, file, count) {
  const response = await fetch(path, FROM_HOST);
  if (!(await matches(count ? counted(response.clone(), count) : response.clone(), file))) {
    throw new Error(`${path} is not the file that build.json lists`);
  }
  // The host's own response, since Chromium keeps no compiled code for one that we make.
  return response;
}

function counted({ body }, count) {
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter));
}

async function matches(response, file) {
  const bytes = await bytesOf(response);
  const digest = await crypto.subtle.digest("SHA-256", bytes);
  free(bytes);
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  return Array.from(new Uint8Array(digest), hex).join("") === file.sha256;
}
