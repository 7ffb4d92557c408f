// The builds on this device, one cache each. A build is whole once it has its index.html, which
// is stored last. The oldest whole one is in use, so removing it moves the app to the next at once.

const PREFIX = `${new URL(".", import.meta.url)} `;
const PAGE = "index.html";
// The service worker lets such a request through.
const FROM_HOST = { cache: "no-store", headers: { "From-Host": "yes" } };

const allBuilds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The names of the whole builds: the one in use, and then an update if one is waiting. */
export async function wholeBuilds() {
  const names = await allBuilds();
  const pages = await Promise.all(names.map((cacheName) => caches.match(PAGE, { cacheName })));
  return names.filter((_, index) => pages[index]);
}

/** Download the build that the host has now. What an interrupted try fetched is not fetched again. */
export async function download(onProgress = () => {}) {
  const listing = await (await fetch("build.json", FROM_HOST)).json();
  const wanted = PREFIX + listing.version;
  const whole = await wholeBuilds();
  for (const name of await allBuilds()) {
    if (name !== wanted && name !== whole[0]) await caches.delete(name);
  }
  if (whole.includes(wanted)) return;

  const cache = await caches.open(wanted);
  const files = Object.entries(listing.files).filter(([, file]) => file.install);
  const total = files.reduce((sum, [, file]) => sum + file.size, 0);
  let done = 0;
  const count = (bytes) => onProgress((done += bytes) / total);
  const store = async ([path, file]) => {
    const kept = await alreadyHere(path, file);
    if (kept) count(file.size);
    await cache.put(path, kept ?? (await fetchChecked(path, file, count)));
  };
  await Promise.all(files.filter(([path]) => path !== PAGE).map(store));
  await store([PAGE, listing.files[PAGE]]);
}

async function alreadyHere(path, file) {
  for (const cacheName of await allBuilds()) {
    const kept = await caches.match(path, { cacheName });
    if (kept && (await matches(kept.clone().body, file))) return kept;
  }
}

async function fetchChecked(path, file, count) {
  const response = await fetch(path, FROM_HOST);
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  if (!(await matches(response.clone().body.pipeThrough(counter), file))) {
    throw new Error(`${path} is not the file that build.json lists`);
  }
  // The host's own response, since Chromium keeps no compiled code for one that we make.
  return response;
}

async function matches(stream, file) {
  const digest = await crypto.subtle.digest("SHA-256", await new Response(stream).arrayBuffer());
  const hex = (byte) => byte.toString(16).padStart(2, "0");
  return Array.from(new Uint8Array(digest), hex).join("") === file.sha256;
}
