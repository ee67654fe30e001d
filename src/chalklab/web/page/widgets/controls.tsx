// Things to press, pick, slide and type in, each as the browser's own control.

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { press, send, set } from "../outbox";
import { wishes } from "../platform";
import type { Button, Choice, Slider, TextBox, Toggle } from "../records";
import { Icon } from "./icon";
import { Shown, type View } from "./shown";

const FILL = -1;
/** So many letters fit in a box beside a slider. */
const BOX_LETTERS = 11;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

/** An element's id may have no spaces in it. */
export function elementId(id: string): string {
  return encodeURIComponent(id);
}

export const ButtonView: View<Button> = ({ widget }) => {
  const { id, label, icon, tip, primary, width, icon_only } = widget;
  const kinds = [primary && "primary", width === FILL && "fill", icon && "with-icon"];
  return (
    <button
      type="button"
      data-id={id}
      data-icon={icon}
      class={kinds.filter(Boolean).join(" ")}
      title={tip || (icon ? label : undefined)}
      onClick={() => press(id)}
    >
      <Icon name={icon} />
      <span class={icon_only ? "unseen" : "words"}>{label}</span>
    </button>
  );
};

export const ToggleView: View<Toggle> = ({ widget: { id, label, on, tip } }) => (
  <label class="control switch" title={tip}>
    <span>{label}</span>
    <input
      type="checkbox"
      data-id={id}
      checked={on}
      onChange={(event) => set(id, event.currentTarget.checked)}
    />
  </label>
);

export const ChoiceView: View<Choice> = ({ widget, inline }) => {
  const { id, label, shown, options, current, tip, spread } = widget;
  if (spread) {
    return (
      <fieldset class="spread" data-id={id} aria-label={label}>
        {options.map((option) => (
          <button
            key={option.id}
            type="button"
            data-id={`${id}: ${option.id}`}
            aria-pressed={option.id === current}
            onClick={() => set(id, option.id)}
          >
            {option.label}
          </button>
        ))}
      </fieldset>
    );
  }
  const select = (
    <select
      id={elementId(id)}
      data-id={id}
      class={shown ? undefined : "bare"}
      value={current}
      title={tip || undefined}
      aria-label={inline ? label : undefined}
      onChange={({ currentTarget }) => {
        set(id, currentTarget.value);
        // The presenter says what it now is: the choice may be refused, or only open a picker.
        currentTarget.value = current;
      }}
    >
      {options.every((option) => option.id !== current) && <option value={current}>{shown}</option>}
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          {(option.id === current && shown) || option.label}
        </option>
      ))}
    </select>
  );
  if (inline) return select;
  return (
    <div class="control">
      <label for={elementId(id)}>{label}</label>
      {select}
    </div>
  );
};

export const SliderView: View<Slider> = ({ widget }) => {
  const { id, label, fraction, filled, box, tip, spoken } = widget;
  const input = useRef<HTMLInputElement>(null);
  const held = useRef(false);
  const [, redraw] = useReducer((count: number, _: undefined) => count + 1, 0);
  useLayoutEffect(() => {
    if (input.current && !held.current) input.current.value = String(fraction);
  });
  const letGo = () => {
    if (!held.current) return;
    held.current = false;
    send({ kind: "Slide", id });
    setTimeout(() => redraw(undefined), 200);
  };
  const range = (
    <input
      ref={input}
      type="range"
      data-id={id}
      min={0}
      max={1}
      step="any"
      title={tip}
      aria-label={label}
      aria-valuetext={spoken}
      style={{ "--gone": fraction, "--filled": filled }}
      onPointerDown={() => {
        held.current = true;
        // Some browsers end a finger's pointer as soon as it slides, but not its touch.
        for (const end of ["mouseup", "touchend", "touchcancel"]) {
          addEventListener(end, letGo, { once: true });
        }
      }}
      onInput={({ currentTarget }) =>
        send({ kind: "Slide", id, to: currentTarget.valueAsNumber, held: held.current })
      }
      onKeyDown={(event) => {
        if (!STEPS[event.key]) return;
        event.preventDefault();
        send({ kind: "Slide", id, steps: STEPS[event.key] * (event.shiftKey ? 10 : 1) });
      }}
    />
  );
  if (!box) return range;
  return (
    <div class="control sliding">
      <label for={elementId(box)}>{label}</label>
      {range}
      <Shown id={box} inline named />
    </div>
  );
};

export const TextBoxView: View<TextBox> = (props) =>
  props.widget.lines > 1 ? <Lines {...props} /> : <Line {...props} />;

const Lines: View<TextBox> = ({ widget: { id, label, wordings, tip, focus, lines } }) => {
  const area = useRef<HTMLTextAreaElement>(null);
  /** What has been sent and not yet echoed. An echo must not undo what was typed after it. */
  const sent = useRef<string[]>([]);
  const [words] = wordings;
  useLayoutEffect(() => {
    const echo = sent.current.lastIndexOf(words);
    sent.current = echo < 0 ? [] : sent.current.slice(echo + 1);
    if (area.current && echo < 0) area.current.value = words;
  }, [words]);
  useLayoutEffect(() => {
    if (focus && !wishes.touch) area.current?.focus({ preventScroll: true });
  }, [focus]);
  return (
    <textarea
      ref={area}
      id={elementId(id)}
      data-id={id}
      class="live"
      rows={lines}
      title={tip || undefined}
      placeholder={label}
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={({ currentTarget }) => {
        sent.current.push(currentTarget.value);
        set(id, currentTarget.value);
      }}
    />
  );
};

const Line: View<TextBox> = ({ widget, inline, named }) => {
  const { id, label, wordings, tip, live, focus } = widget;
  const words = wordings.find(({ length }) => length <= BOX_LETTERS) ?? wordings[0];
  const input = useRef<HTMLInputElement>(null);
  const typed = useRef(false);
  useLayoutEffect(() => {
    const box = input.current;
    if (box && !typed.current && box.value !== words) box.value = words;
  });
  useLayoutEffect(() => {
    // On a phone that would cover the gallery with a keyboard.
    const wanted = !wishes.touch || input.current?.closest("dialog");
    if (focus && wanted) input.current?.focus({ preventScroll: true });
  }, [focus]);
  const finish = (box: HTMLInputElement, keep: boolean) => {
    if (typed.current && keep && !live) set(id, box.value);
    if (typed.current && !live) box.value = words;
    typed.current = false;
  };
  const box = (
    <input
      ref={input}
      id={elementId(id)}
      data-id={id}
      type="text"
      class={live ? "live" : undefined}
      title={tip || undefined}
      placeholder={live ? label : undefined}
      aria-label={live ? label : undefined}
      autocomplete="off"
      autocapitalize="off"
      autocorrect="off"
      spellcheck={false}
      enterKeyHint="done"
      onFocus={({ currentTarget }) => live || currentTarget.select()}
      onBlur={({ currentTarget }) => finish(currentTarget, true)}
      onInput={({ currentTarget }) => {
        typed.current = true;
        if (live) set(id, currentTarget.value);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && live) press(id);
        else if (event.key === "Enter" || (event.key === "Escape" && typed.current && !live)) {
          event.preventDefault();
          finish(event.currentTarget, event.key === "Enter");
        }
      }}
    />
  );
  if (live || named) return box;
  return (
    <div class={inline ? "beside" : "control"}>
      <label for={elementId(id)}>{label}</label>
      {box}
    </div>
  );
};
