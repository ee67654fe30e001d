// Icons, as strokes on a square of 24.

const RING = "M12 3a9 9 0 1 0 .01 0";
const LENS = "M10 4a6 6 0 1 0 .01 0M14.5 14.5 20 20M7.5 10h5";
const PATHS: Record<string, string> = {
  play: "M8 5v14l11-7z",
  pause: "M7 5h3v14H7zM14 5h3v14h-3z",
  step: "M6 6v12l9-6zM18 6v12",
  reset: "M18 6v12l-9-6zM6 6v12",
  back: "M20 12H5m6-6-6 6 6 6",
  forward: "M4 12h15m-6-6 6 6-6 6",
  "move left": "M20 12H5m6-6-6 6 6 6",
  "move right": "M4 12h15m-6-6 6 6-6 6",
  "move up": "M12 20V5m-6 6 6-6 6 6",
  "move down": "M12 4v15m-6-6 6 6 6-6",
  "zoom in": `${LENS}M10 7.5v5`,
  "zoom out": LENS,
  open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
  save: "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-6h8v6",
  export: "M12 3v12m-5-5 5 5 5-5M4 16v4h16v-4",
  share:
    "M6 9.5a2.5 2.5 0 1 0 .01 0M18 3a2.5 2.5 0 1 0 .01 0M18 16a2.5 2.5 0 1 0 .01 0M8.3 10.8l7.4-4.1M8.3 13.2l7.4 4.1",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7M12 17v.01`,
  theme: `${RING}M12 3v18M12 7h7M12 11h8.5M12 15h8M12 18.5h5.5`,
  fit: "M12 6a6 6 0 1 0 .01 0M12 2v4M12 18v4M2 12h4M18 12h4M12 12v.01",
  show: "M2 12q10-14 20 0-10 14-20 0M12 9.5a2.5 2.5 0 1 0 .01 0",
  tools: "M3 16 16 3l5 5L8 21zM8 11l2 2M11 8l2 2M14 5l2 2",
  table: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  menu: "M4 6h16M4 12h16M4 18h16",
  close: "M6 6l12 12M18 6 6 18",
  tick: "m5 12 5 5 9-10",
  down: "m7 10 5 5 5-5",
};
const FILLED = ["play", "pause", "step", "reset"];

export function Icon({ name }: { name: string }) {
  if (!PATHS[name]) return null;
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} fill={FILLED.includes(name) ? "currentColor" : "none"} />
    </svg>
  );
}
