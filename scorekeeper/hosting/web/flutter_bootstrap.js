// Starts Flet's client, by Flutter's own loader, which comes just before this.
(() => {
  // Flet's client reads its settings here. The offline app has set some already.
  window.flet = {
    pyodide: false,
    multiView: false,
    noCdn: true,
    routeUrlStrategy: "hash",
    entrypointBaseUrl: new URL(".", document.baseURI).pathname,
    assetBase: document.baseURI,
    webSocketEndpoint: new URL("ws", document.baseURI).pathname,
    ...window.flet,
  };
  const config = {
    entrypointBaseUrl: flet.entrypointBaseUrl,
    assetBase: flet.assetBase,
    canvasKitBaseUrl: "canvaskit/",
    fontFallbackBaseUrl: "fonts/",
  };
  _flutter.buildConfig = {
    builds: [{ compileTarget: "dart2js", renderer: "canvaskit", mainJsPath: "main.dart.js" }],
  };
  _flutter.loader.load({ config });

  // The offline app keeps the loading screen up until Python has drawn something.
  if (!flet.pyodide) addEventListener("flutter-first-frame", loading.done, { once: true });

  // WebKit brings a page back from its history with Flutter no longer painting.
  addEventListener("pageshow", (event) => {
    if (event.persisted && navigator.vendor.startsWith("Apple")) location.reload();
  });
})();
