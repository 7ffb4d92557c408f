// The builds on this device, one cache each. A build is whole once it has its index.html, which
// is stored last. The oldest whole one is in use, so removing it moves the app to the next at once.

const PREFIX = `${new URL(".", import.meta.url)} `;
const PAGE = "index.html";
// Our own, since a host that gets these wrong would stop the app from starting.
const TYPES = {
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  mjs: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

const allBuilds = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/** The names of the whole builds: the one in use, and then an update if one is waiting. */
export async function wholeBuilds() {
  const names = await allBuilds();
  const pages = await Promise.all(names.map((cacheName) => caches.match(PAGE, { cacheName })));
  return names.filter((_, index) => pages[index]);
}

/** Download the build that the host has now. What an interrupted try fetched is not fetched again. */
export async function download(onProgress = () => {}) {
  const listing = await (await fetch("build.json", { cache: "no-store" })).json();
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
    if (kept?.headers.get("ETag") === file.sha256) return kept;
  }
}

async function fetchChecked(path, file, count) {
  // The query takes the request past the build in use, and past any stale copy on the way.
  const response = await fetch(`${path}?${file.sha256}`, { cache: "no-store" });
  const counter = new TransformStream({
    transform(chunk, out) {
      count(chunk.length);
      out.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  if (Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") !== file.sha256) {
    throw new Error(`${path} is not the file that build.json lists`);
  }
  const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type, ETag: file.sha256 } });
}
