// Answers from the build in use: the oldest one that is whole, or an update that is on trial.
// builds.js does the rest. This file outlives the builds, so it knows nothing about any one of them.

const scope = self.registration.scope;
const PAGE = "index.html";
// A trial lasts for one load of the page, so an update that cannot run at all still gives way.
const NEXT_STEP = { due: "running", running: "over" };

async function buildInUse(isPage) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`${scope} `));
  const pages = await Promise.all(names.map((cacheName) => caches.match(PAGE, { cacheName })));
  const [working, update] = names.filter((_, index) => pages[index]);
  const trial = update && (await (await caches.match("trial", { cacheName: update }))?.json());
  if (isPage && NEXT_STEP[trial?.step]) {
    trial.step = NEXT_STEP[trial.step];
    await (await caches.open(update)).put("trial", new Response(JSON.stringify(trial)));
  }
  return trial?.step === "running" ? update : working;
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && [scope, scope + PAGE].includes(origin + pathname);
  const cacheName = await buildInUse(isPage);
  const kept = cacheName && (await caches.match(isPage ? PAGE : request.url, { cacheName }));
  if (!kept) return fetch(request);
  // A copy, since some hosts redirect index.html, and a page may not come from a redirect.
  return isPage ? new Response(kept.body, kept) : kept;
}

/** Keep what comes from Android's share sheet for shared.js, and open the app. */
async function takeShared(request) {
  const form = await request.formData();
  const file = form.get("file");
  const name = file?.name ?? "";
  const body = name ? file : [form.get("text"), form.get("url")].join("\n");
  const kept = new Response(body, { headers: { Name: encodeURIComponent(name) } });
  await (await caches.open(`shared with ${scope}`)).put("share", kept);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && request.url === `${scope}share`) {
    const taken = takeShared(request).catch(console.error);
    event.respondWith(taken.then(() => Response.redirect(scope, 303)));
  } else if (!request.headers.has("From-Host")) {
    event.respondWith(answer(request));
  }
});
