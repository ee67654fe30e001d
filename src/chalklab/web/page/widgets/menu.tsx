// A button that drops a list of commands or of ticks.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { set } from "../outbox";
import type { Menu } from "../records";
import { Icon } from "./icon";
import type { View } from "./shown";

const GAP = 4;

/** Whether something has dropped open. Escape closes it, as does going anywhere else. */
export function useDropped(holder: RefObject<HTMLElement | null>) {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!open || !element) return undefined;
    const leave = ({ target }: Event) => element.contains(target as Node) || setOpen(false);
    const cancel = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      event.preventDefault();
      setOpen(false);
      element.querySelector<HTMLElement>(":scope > [aria-expanded]")?.focus();
    };
    document.addEventListener("pointerdown", leave);
    document.addEventListener("focusin", leave);
    element.addEventListener("keydown", cancel);
    return () => {
      document.removeEventListener("pointerdown", leave);
      document.removeEventListener("focusin", leave);
      element.removeEventListener("keydown", cancel);
    };
  }, [open, holder]);
  return [open, setOpen] as const;
}

/** Under its button or over it, whichever has more room, and never off the screen. */
function place(list: HTMLElement, button: HTMLElement): void {
  const { left, top, bottom } = button.getBoundingClientRect();
  const upward = top > innerHeight - bottom;
  list.style.maxHeight = `${(upward ? top : innerHeight - bottom) - 2 * GAP}px`;
  list.style.left = `${Math.max(GAP, Math.min(left, innerWidth - list.offsetWidth - GAP))}px`;
  list.style.top = `${upward ? top - GAP - list.offsetHeight : bottom + GAP}px`;
}

function moveFocus(event: KeyboardEvent, holder: HTMLElement): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const stops = [...holder.querySelectorAll<HTMLElement>("button, input")];
  stops[(stops.indexOf(event.target as HTMLElement) + by + stops.length) % stops.length].focus();
}

export const MenuView: View<Menu> = ({ widget: { id, label, options, checklist, icon, tip } }) => {
  const holder = useRef<HTMLDivElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const [open, setOpen] = useDropped(holder);
  useLayoutEffect(() => {
    if (list.current && button.current) place(list.current, button.current);
  });
  const onKeyDown = (event: KeyboardEvent) => holder.current && moveFocus(event, holder.current);
  const use = (option: string) => {
    setOpen(false);
    button.current?.focus();
    set(id, option);
  };
  return (
    <div class="menu" ref={holder}>
      <button
        ref={button}
        type="button"
        data-id={id}
        class={icon ? "with-icon" : undefined}
        title={tip || label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        onKeyDown={onKeyDown}
      >
        <Icon name={icon} />
        <span class="words">{label}</span>
        <Icon name="down" />
      </button>
      {open && (
        <ul ref={list} aria-label={label} onKeyDown={onKeyDown}>
          {options.map((option) => (
            <li key={option.id}>
              {checklist ? (
                <label>
                  <input
                    type="checkbox"
                    data-id={`${id}: ${option.id}`}
                    checked={option.ticked}
                    onChange={() => set(id, option.id)}
                  />
                  {option.label}
                </label>
              ) : (
                <button
                  type="button"
                  data-id={`${id}: ${option.id}`}
                  aria-pressed={option.ticked || undefined}
                  onClick={() => use(option.id)}
                >
                  <span class="tick">{option.ticked && <Icon name="tick" />}</span>
                  {option.label}
                  {option.key && <kbd>{option.key}</kbd>}
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
};
