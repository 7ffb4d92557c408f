// Keeps Python's memory, with the app already imported, and its compiled files beside their build.

const PARTS = ["files", "memory"];
// Python sets itself up for the browser's features, so a new browser needs a new snapshot.
const headers = { "Made-By": navigator.userAgent };

export async function findSnapshot(cacheName) {
  const [files, memory] = await Promise.all(
    PARTS.map((part) => caches.match(`snapshot/${part}`, { cacheName })),
  );
  const fits = (part) => part?.headers.get("Made-By") === headers["Made-By"];
  return fits(files) && fits(memory) ? { files, memory } : undefined;
}

export async function keepSnapshot(cacheName, snapshot) {
  const cache = await caches.open(cacheName);
  for (const part of PARTS) {
    await cache.put(`snapshot/${part}`, new Response(snapshot[part], { headers }));
  }
}

export async function dropSnapshot(cacheName) {
  const cache = await caches.open(cacheName);
  for (const part of PARTS) await cache.delete(`snapshot/${part}`);
}
