// Keeps the site for visits with no network.
//
// Each version has a cache of its own, which is whole once it has the page in it. Every other
// file is named for its contents, so a page can only ever meet the files of its own version.
// A new service worker waits until the old tabs have closed, and only then clears older caches.

/** The build puts this before the bundle. Each file comes with its hash. */
declare const CHALKLAB_SITE: {
  version: string;
  files: Record<string, string>;
  /** Each card's picture in each theme. Any one of them will do with no network. */
  pictures: string[][];
  /** Files that few visits need. Each is kept once a page has asked for it. */
  later: string[];
};
const SITE = CHALKLAB_SITE;

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface Fetching extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
};
const ROOT = scope.registration.scope;
const PAGE = `${ROOT}index.html`;
/** All the sites of one origin share its caches. No address has a space in it. */
const PREFIX = `chalklab ${ROOT} `;
const CACHE = PREFIX + SITE.version;
/** How long a poor network may keep a visitor from the page that we have, in milliseconds. */
const PATIENCE = 3000;

/** Oldest first. */
async function ourCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

async function kept(address: string): Promise<Response | undefined> {
  for (const cacheName of (await ourCaches()).reverse()) {
    const found = await caches.match(address, { cacheName, ignoreVary: true });
    if (found) return found;
  }
  return undefined;
}

/** A copy that holds its bytes, and has forgotten any redirect, which a page may not have. */
async function copied(response: Response): Promise<Response> {
  if (!response.ok) throw new Error(`${response.url}: HTTP ${response.status}`);
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  return new Response(await response.arrayBuffer(), { headers });
}

function checked(path: string, cache: RequestCache): Promise<Response> {
  const integrity = SITE.files[path];
  return fetch(ROOT + path, { cache, integrity, mode: "same-origin" }).then(copied);
}

/** What the page has downloaded is in the browser's cache, whatever the host's headers say. */
async function atHand(path: string): Promise<Response | undefined> {
  const found = await kept(ROOT + path);
  return found ? copied(found) : checked(path, "only-if-cached").catch(() => undefined);
}

/** Those of the files that are at hand, or else the first. */
async function obtain(choices: string[]): Promise<(readonly [string, Response])[]> {
  const found = await Promise.all(choices.map(atHand));
  if (!found.some(Boolean)) {
    found[0] = await checked(choices[0], "force-cache").catch(() => checked(choices[0], "reload"));
  }
  return found.flatMap((response, index) => (response ? [[ROOT + choices[index], response]] : []));
}

async function obtainPage(): Promise<Response> {
  for (const [address, cache] of [
    [ROOT, "only-if-cached"],
    [PAGE, "only-if-cached"],
    [PAGE, "reload"],
  ] as const) {
    const page = await fetch(address, { cache, mode: "same-origin" })
      .then(copied)
      .catch(() => undefined);
    // Some hosts add to a page, so it is known by its version and not by its hash.
    if (page && (await page.clone().text()).includes(`data-version="${SITE.version}"`)) return page;
  }
  throw new Error(`${PAGE} ≠ ${SITE.version}`);
}

async function install(): Promise<void> {
  const apart = [...SITE.pictures.flat(), ...SITE.later];
  const others = Object.keys(SITE.files).filter((path) => !apart.includes(path));
  const wanted = [...others.map((path) => [path]), ...SITE.pictures];
  const files = (await Promise.all(wanted.map(obtain))).flat();
  for (const path of SITE.later) {
    const found = await atHand(path);
    if (found) files.push([ROOT + path, found]);
  }
  const page = await obtainPage();
  await caches.delete(CACHE); // A version that comes back must count as the newest.
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(files.map(([address, response]) => cache.put(address, response)));
    await cache.put(PAGE, page);
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

async function activate(): Promise<void> {
  const names = await ourCaches();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** From the network if it answers, since a link may need the newest version. */
async function openPage(request: Request): Promise<Response> {
  const page = await kept(PAGE).catch(() => undefined);
  if (!page) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
    (response) => (response.ok || response.type === "opaqueredirect" ? response : page),
    () => page,
  );
  return Promise.race([fresh, new Promise<Response>((give) => setTimeout(give, PATIENCE, page))]);
}

async function openFile(request: Request): Promise<Response> {
  const found = await kept(request.url).catch(() => undefined);
  if (found) return found;
  const path = request.url.slice(ROOT.length);
  const choices = [...SITE.pictures, ...SITE.later.map((each) => [each])];
  const twins = choices.find((paths) => paths.includes(path));
  if (!twins) return fetch(request);
  const fetched = await checked(path, "default").catch(() => undefined);
  if (!fetched) {
    return (await Promise.all(twins.map(atHand))).find(Boolean) ?? Response.error();
  }
  const copy = fetched.clone();
  // Opening a cache would make it, if a newer version has cleared it.
  caches
    .has(CACHE)
    .then(async (there) => there && (await caches.open(CACHE)).put(request.url, copy))
    .catch(() => {});
  return fetched;
}

addEventListener("install", (event) => (event as Lasting).waitUntil(install()));
addEventListener("activate", (event) => (event as Lasting).waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event as Fetching;
  const address = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET") return;
  if (address === ROOT || address === PAGE) (event as Fetching).respondWith(openPage(request));
  else if (address.startsWith(`${ROOT}assets/`)) (event as Fetching).respondWith(openFile(request));
});

export {};
