// Answers from the build in use: the oldest one that is whole. See builds.js, which does the rest.
// This file outlives the builds that it serves, so it knows nothing about any one of them.

const scope = self.registration.scope;

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const isPage = request.mode === "navigate" && `${origin}${pathname}` === scope;
  for (const cacheName of await caches.keys()) {
    if (!cacheName.startsWith(`${scope} `)) continue;
    const page = await caches.match("index.html", { cacheName });
    if (!page) continue;
    // A copy, since some hosts redirect index.html, and a page may not come from a redirect.
    if (isPage) return new Response(page.body, page);
    return (await caches.match(request.url, { cacheName })) ?? fetch(request);
  }
  return fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("fetch", (event) => {
  if (!event.request.headers.has("From-Host")) event.respondWith(answer(event.request));
});
