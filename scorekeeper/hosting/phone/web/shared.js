// What another app has shared with this one. The service worker keeps it until the app has opened.

const cacheName = `shared with ${new URL(".", import.meta.url)}`;

/** A file's name and at most `limit` of its bytes. A text has no name. */
export async function findShared(limit) {
  const kept = await caches.match("share", { cacheName });
  if (!kept) return undefined;
  const data = await (await kept.blob()).slice(0, limit).arrayBuffer();
  return { name: decodeURIComponent(kept.headers.get("Name")), data: new Uint8Array(data) };
}

export const forgetShared = () => caches.delete(cacheName);
