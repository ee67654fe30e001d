// The link after the "#" is the user's place and work, so Back and reload bring them back.

import type { Address } from "./records";

/** Safari refuses more than a hundred changes in half a minute. */
const LEAST_GAP_MS = 350;

let unwritten: string | null = null;
let resting = false;

export function currentLink(): string {
  return unwritten ?? location.hash.slice(1);
}

export function watchAddress(follow: () => void): void {
  addEventListener("hashchange", () => {
    unwritten = null;
    follow();
  });
  addEventListener("beforeunload", flush);
}

export function showAddress({ link, new_page }: Address): void {
  if (new_page) {
    flush();
    write("pushState", link);
    return;
  }
  unwritten = link;
  if (!resting) flushAndRest();
}

function flushAndRest(): void {
  resting = unwritten !== null;
  flush();
  if (resting) setTimeout(flushAndRest, LEAST_GAP_MS);
}

function flush(): void {
  if (unwritten !== null) write("replaceState", unwritten);
  unwritten = null;
}

function write(how: "pushState" | "replaceState", link: string): void {
  const page = location.href.split("#")[0];
  try {
    history[how](null, "", link ? `${page}#${link}` : page);
  } catch {
    // A sandboxed frame has no history to keep.
  }
}
