// Asks for the service worker, which keeps the site for later visits.

/** Call it once the large files have come, so that the service worker finds them in the cache. */
export function keepForOffline(): void {
  const address = document.documentElement.dataset.serviceWorker;
  try {
    // Plain http, a private window or a sandboxed frame may refuse. The site works without it.
    if (address) navigator.serviceWorker?.register(address).catch(() => {});
  } catch {}
}
