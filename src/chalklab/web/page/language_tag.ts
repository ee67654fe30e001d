// On Linux a browser may give its language as "C". uPlot asks Intl for that one as soon as it is
// imported, and the error would stop the whole page.

try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}

export {};
