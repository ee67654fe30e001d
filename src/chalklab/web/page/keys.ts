// Keys that no control has a use for go to the presenter, by the names that it knows.

import { nameOf } from "./key_names";
import { find } from "./mirror";
import { send } from "./outbox";
import { isHovering } from "./pointers";

const ANYWHERE = ["F1", "F2", "F4", "F6", "F7", "F8"];
/** A clicker's, which belong to the browser unless a lesson is open. */
const IN_A_LESSON = ["PageUp", "PageDown", "F5"];
const WITH_CONTROL = ["S", "O", "Z", "Y"];
const OF_A_CONTROL = ["Space", "Enter", "Home", "Left", "Right", "Up", "Down", "Escape"];
const REPEATING = [".", ",", "=", "-", "Left", "Right", "Up", "Down"];

function isWanted(event: KeyboardEvent, name: string): boolean {
  const target = event.target as HTMLElement;
  const typing = target.matches("input[type=text], input[type=search], textarea, select");
  if (event.altKey || document.querySelector("dialog[open]")) return false;
  if (event.ctrlKey || event.metaKey) return WITH_CONTROL.includes(name) && !typing;
  if (!find("stage")) return false;
  if (ANYWHERE.includes(name) || IN_A_LESSON.includes(name)) {
    return ANYWHERE.includes(name) || Boolean(find("lesson"));
  }
  if (typing) return false;
  const onStage = target === document.body || Boolean(target.closest(".stage"));
  if (OF_A_CONTROL.includes(name)) return onStage;
  // A lone letter is a command only on the stage, so that dictation sets nothing off elsewhere.
  const isCommand = name.length === 1 || name === "Backspace" || name === "Delete";
  return isCommand && (onStage || isHovering());
}

export function listenToKeys(): void {
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !event.key) return;
    const name = nameOf(event);
    if (!isWanted(event, name)) return;
    event.preventDefault();
    if (event.repeat && !REPEATING.includes(name)) return;
    send({ kind: "Key", name, shift: event.shiftKey, control: event.ctrlKey || event.metaKey });
  });
}
