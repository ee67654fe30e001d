// The fonts that `web/site/fonts.py` cuts down, for the labels and for the rest of the page.

import { assetUrl } from "../assets";

export const FAMILIES = 'chalklab, "chalklab signs", sans-serif';

const FACES = [
  ["chalklab", "fonts/regular.woff", "400"],
  ["chalklab", "fonts/bold.woff", "700"],
  ["chalklab signs", "fonts/signs.woff", "400"],
  ["chalklab maths", "fonts/maths.woff", "400"],
];

/** Each is called when the fonts have come, since what was set before then is in another. */
export const fontWatchers = new Set<() => void>();

let loading: Promise<void> | undefined;

/** It never fails: the system's font stands in for one that does not come. */
export function loadFonts(): Promise<void> {
  loading ??= Promise.allSettled(
    FACES.map(async ([family, path, weight]) => {
      const face = new FontFace(family, `url("${assetUrl(path)}")`, { weight });
      document.fonts.add(await face.load());
    }),
  ).then(() => {
    for (const watcher of fontWatchers) watcher();
  });
  return loading;
}
