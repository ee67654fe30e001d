// The picture, and a stop for the keyboard on each thing in it that can be moved.

import { useLayoutEffect, useRef } from "preact/hooks";
import { send } from "../outbox";
import type { Stage } from "../records";
import { canvas, measure } from "../stage_picture";
import { gallery } from "./gallery";
import type { View } from "./shown";

const WAYS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function steer(event: KeyboardEvent, handle: string): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (WAYS[event.key]) {
    const [right, down] = WAYS[event.key];
    send({ kind: "Nudge", handle, right, down, fine: event.shiftKey });
  } else if (event.key === "Enter") {
    send({ kind: "Nudge", handle, press: event.shiftKey ? "hold" : "click" });
  } else {
    return;
  }
  event.preventDefault();
}

export const StageView: View<Stage> = ({ widget }) => {
  const { id, label, description, handles, advice, grabbable, inking } = widget;
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    holder.current?.prepend(canvas);
    // What had the focus has gone with the gallery. A page that has just loaded leaves it be.
    const lost = document.activeElement === document.body;
    if (lost && gallery.seen) holder.current?.focus({ preventScroll: true });
    measure();
  }, []);
  useLayoutEffect(() => {
    // Another scene's panel starts at its top.
    for (const part of document.querySelectorAll(".scrolling, .panel")) part.scrollTop = 0;
  }, [label]);
  useLayoutEffect(() => {
    // Esc then puts the pen down, and a phone's menu folds away from the picture.
    if (inking) holder.current?.focus({ preventScroll: true });
  }, [inking]);
  useLayoutEffect(() => {
    canvas.setAttribute("aria-label", description || label);
    canvas.style.cursor = inking ? "crosshair" : grabbable ? "grab" : "";
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the scene's own keys work while it has focus
    <section ref={holder} class="stage" data-id={id} aria-label={label} tabIndex={0}>
      <div class="handles" role="application" aria-label={label}>
        {handles.map((handle) => (
          <button
            key={handle.id}
            type="button"
            data-id={handle.id}
            aria-describedby="handle-advice"
            onFocus={() => send({ kind: "Nudge", handle: handle.id })}
            onBlur={() => send({ kind: "Nudge", handle: "" })}
            onKeyDown={(event) => steer(event, handle.id)}
          >
            {handle.label}
          </button>
        ))}
        <span id="handle-advice">{advice}</span>
      </div>
    </section>
  );
};
