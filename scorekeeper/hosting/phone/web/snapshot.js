// Python's memory with the app already imported, which a phone makes for itself to start quickly.
// It is kept beside its build, and the app runs without it.

import { free } from "./bytes.js";

const MEMORY = "snapshot/memory";
const PIECE_BYTES = 2 ** 18;
// Python sets itself up for the browser's features, so a new browser needs a new snapshot.
const headers = { "Made-By": navigator.userAgent };

/** The memory as a gzipped response, if there is one. */
export async function findSnapshot(cacheName) {
  const kept = await caches.match(MEMORY, { cacheName });
  return kept?.headers.get("Made-By") === headers["Made-By"] ? kept : undefined;
}

export const hasSnapshot = async (build) => Boolean(await findSnapshot(build));

/** Given the whole, a stream would copy it. It is freed at the end. */
function inPieces(bytes) {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at < bytes.length) return stream.enqueue(bytes.slice(at, (at += PIECE_BYTES)));
      free(bytes);
      stream.close();
    },
  });
}

/** Gzipped, since no browser says how full the phone is, and a large site invites eviction. */
export async function keepSnapshot(build, memory) {
  const packing = inPieces(memory).pipeThrough(new CompressionStream("gzip"));
  const packed = await new Response(packing).blob();
  // Opening a build that an update has just replaced would bring it back, empty.
  if (!(await caches.has(build))) return;
  await (await caches.open(build)).put(MEMORY, new Response(packed, { headers }));
}

export const dropSnapshot = async (build) => (await caches.open(build)).delete(MEMORY);
