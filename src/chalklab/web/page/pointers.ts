// A mouse, a pen or fingers on the stage, as the presenter's one pointer.

import { send } from "./outbox";
import { wishes } from "./platform";
import { canvas, toPoints } from "./stage_picture";

type Point = [number, number];

const BUTTONS = ["left", "right", "middle"];
/** A finger waits this long, unless it moves so far, in case it is the first of a pinch. */
const PINCH_WAIT_MS = 90;
const SLIP = 8;
/** What the presenter zooms by for each notch of a wheel. */
const NOTCH = 1.15;

let down: string[] = [];
let hovering = false;

export function isHovering(): boolean {
  return hovering;
}

function mouse(event: MouseEvent, wheel = 0): void {
  const now = BUTTONS.filter((_, bit) => event.buttons & (1 << bit));
  // A drag that began elsewhere, as on a slider, presses nothing here.
  const mine = down.length || event.type === "pointerdown" ? now : [];
  const pressed = mine.filter((name) => !down.includes(name));
  down = mine;
  hovering = true;
  send({ kind: "Pointer", at: toPoints(event), down, pressed, wheel, shift: event.shiftKey });
}

const fingers = new Map<number, Point>();
let gesture: "none" | "undecided" | "drag" | "pinch" | "over" = "none";
let landing: Point = [0, 0];
let spread = 1;
let timer = 0;

function touch(at: Point, button = "", pressed = false, wheel = 0): void {
  const held = button ? [button] : [];
  send({ kind: "Pointer", at, down: held, pressed: pressed ? held : [], wheel, finger: true });
}

function beginDrag(): void {
  if (gesture !== "undecided") return;
  gesture = "drag";
  touch(landing, "left", true);
}

/** Two fingers are a wheel and the middle button at once: they zoom and they pan. */
function pinch(begins: boolean): void {
  const [[x1, y1], [x2, y2]] = [...fingers.values()];
  const apart = Math.max(Math.hypot(x2 - x1, y2 - y1), 1);
  const notches = begins ? 0 : Math.log(apart / spread) / Math.log(NOTCH);
  spread = apart;
  touch([(x1 + x2) / 2, (y1 + y2) / 2], "middle", begins, notches);
}

function fingerDown(id: number, at: Point): void {
  if (!fingers.size) {
    gesture = "undecided";
    landing = at;
    clearTimeout(timer);
    timer = setTimeout(beginDrag, PINCH_WAIT_MS);
  }
  const [first] = fingers.values();
  if (fingers.size < 2) fingers.set(id, at);
  if (first && gesture !== "pinch") {
    if (gesture === "drag") touch(first);
    gesture = "pinch";
    pinch(true);
  }
}

function fingerMove(id: number, at: Point): void {
  if (!fingers.has(id)) return;
  fingers.set(id, at);
  if (Math.hypot(at[0] - landing[0], at[1] - landing[1]) > SLIP) beginDrag();
  if (gesture === "drag") touch(at, "left");
  if (gesture === "pinch") pinch(false);
}

function fingerUp(id: number): void {
  const at = fingers.get(id);
  if (!at) return;
  fingers.delete(id);
  const tapped = gesture === "undecided";
  beginDrag();
  if (gesture === "drag") touch(tapped ? landing : at);
  if (gesture === "pinch") send({ kind: "Pointer", at: null, down: [], finger: true });
  gesture = fingers.size ? "over" : "none";
}

export function listenToPointers(): void {
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === "touch") fingerDown(event.pointerId, toPoints(event));
    else mouse(event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch") fingerMove(event.pointerId, toPoints(event));
    else mouse(event);
  });
  for (const ending of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(ending, (event) => {
      if (event.pointerType === "touch") fingerUp(event.pointerId);
      else mouse(event);
    });
  }
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "touch") return;
    hovering = false;
    send({ kind: "Pointer", at: null });
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      // In a course page the wheel scrolls past, until the scene has been clicked.
      if (wishes.embedded && !document.hasFocus() && !event.ctrlKey) return;
      event.preventDefault();
      // A touchpad's pinch comes as a slight wheel with Ctrl.
      const notch = event.deltaMode ? 3 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 14 : 100;
      mouse(event, -event.deltaY / notch);
    },
    { passive: false },
  );
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
