// What Pyodide must find in the worker. Import this before it.

/** Pyodide fetches its own files. The page has them already, so they are answered from here. */
export const localFiles = new Map<string, Response>();
export const LOCAL = "file:///pyodide/";

Object.assign(globalThis, {
  fetch: async (address: URL | string) => localFiles.get(String(address)) ?? Response.error(),
  // Pyodide refuses a classic worker, where it could not import its other half. That half is
  // bundled here, and Chromium starts no module worker for a page that was opened as a file.
  importScripts: undefined,
});
