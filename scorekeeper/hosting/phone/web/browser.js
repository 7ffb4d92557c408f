// What the browser at hand is, and what it can do.

// An iPad calls itself a Mac.
const isApplePhone =
  /iPhone|iPad|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

export const system = isApplePhone ? "ios" : /Android/.test(navigator.userAgent) ? "android" : "other";
export const onHomeScreen =
  Boolean(navigator.standalone) || matchMedia("(display-mode: standalone)").matches;
// Its games do not follow to the home screen, and are cleared after seven days without a visit.
export const isSafariTab = system === "ios" && !onHomeScreen;
// Android's web view, in which some chat apps open links. Its games are the chat app's own.
export const isChatBrowser = /; wv\)/.test(navigator.userAgent);

// The test by which Flutter's loader chooses Chromium's build of its renderer.
export const isChromium =
  (navigator.vendor === "Google Inc." || navigator.userAgent.includes("Edg/")) &&
  Boolean(self.ImageDecoder && Intl.v8BreakIterator && Intl.Segmenter);

export function canShareFiles() {
  const picture = new File([], "sheet.png", { type: "image/png" });
  return Boolean(navigator.canShare?.({ files: [picture] }));
}

/** Ask the browser to keep the games, and give whether it has promised to. */
export async function keepStorage() {
  return Boolean(await navigator.storage?.persist?.().catch(() => false)) && !isSafariTab;
}
