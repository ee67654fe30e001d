// What `web/site/first_screen.py` has put in the page.

import type { Widget } from "./records";

export type Colour = [number, number, number, number];
export type Palette = Record<string, Colour>;

type Packed = [[Widget[], Widget[]], [string, [string, Colour][]][], [string, string][], unknown];

const text = document.getElementById("first-screen")?.textContent ?? "";
const [[dark, light], colours, messages, painting] = JSON.parse(text) as Packed;

export const galleries = { dark, light };

/** By theme: "dark", "light", and "night" for a pane that is dark in both. */
export const palettes: Record<string, Palette> = Object.fromEntries(
  colours.map(([theme, roles]) => [theme, Object.fromEntries(roles)]),
);

export const words: Record<string, string> = Object.fromEntries(messages);

/** For `painter/shared.ts`. */
export { painting };
