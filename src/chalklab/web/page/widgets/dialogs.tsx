// Boxes over the page: the presenter's dialogs, and the asking for a file.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { words } from "../first_screen";
import { useWidget } from "../mirror";
import { dismiss, set } from "../outbox";
import type { FilePicker } from "../records";
import { give, savePath } from "../session";
import { Icon } from "./icon";
import { All, type View } from "./shown";

interface BoxProps {
  id: string;
  title: string;
  kind?: string;
  /** In points, if it wants more than the usual. */
  width?: number;
  close?: () => void;
  children: ComponentChildren;
}

export function Box({ id, title, kind, width = 0, close = () => dismiss(id), children }: BoxProps) {
  const box = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    const element = box.current as HTMLDialogElement;
    const asked = element.contains(before) ? before : null;
    element.showModal();
    (asked ?? element.querySelector<HTMLElement>("input.live, input.first"))?.focus();
    return () => element.close(); // Which gives the focus back.
  }, []);
  return (
    <dialog
      ref={box}
      class={kind}
      style={{ "--width": `${width / 16}rem` }}
      data-id={id}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        close();
      }}
    >
      <header>
        <h2>{title}</h2>
        <button type="button" title={words.dismiss} onClick={close}>
          <Icon name="close" />
          <span class="unseen">{words.dismiss}</span>
        </button>
      </header>
      {children}
      <Toast />
    </dialog>
  );
}

/** All outside a dialog is hidden from a screen reader, so each dialog has one of its own. */
export function Toast({ quiet }: { quiet?: boolean }) {
  useWidget("root");
  const toast = useWidget("toast");
  return (
    <div class="toast" role="status">
      {!quiet && toast?.kind === "Group" && <All ids={toast.children} />}
    </div>
  );
}

export const FilePickerView: View<FilePicker> = ({ widget }) =>
  widget.name === null ? <Opening widget={widget} /> : <Saving widget={widget} />;

const Opening: View<FilePicker> = ({ widget: { id, verb, kinds } }) => {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // Where the browser will not open its picker unasked, the button is still there.
    const timer = setTimeout(() => input.current?.click());
    return () => clearTimeout(timer);
  }, []);
  return (
    <Box id={id} title={verb} kind="opening">
      <p>{kinds.map((kind) => `${kind.label} (${kind.id})`).join(", ")}</p>
      <p class="text caption">{words.dropping}</p>
      <input
        ref={input}
        type="file"
        class="first"
        multiple
        aria-label={words.choose}
        onCancel={(event) => event.stopPropagation()}
        onChange={({ currentTarget }) => give([...(currentTarget.files ?? [])], id)}
      />
    </Box>
  );
};

const Saving: View<FilePicker> = ({ widget: { id, verb, kinds, name: suggested } }) => {
  const [name, setName] = useState(suggested ?? "");
  const typed = kinds.find((kind) => name.toLowerCase().endsWith(kind.id));
  const stem = typed ? name.slice(0, -typed.id.length) : name;
  const [picked, setPicked] = useState(kinds[0].id);
  const suffix = typed?.id ?? picked;
  const save = (event: Event) => {
    event.preventDefault();
    set(id, savePath(stem + suffix));
  };
  return (
    <Box id={id} title={verb}>
      <form onSubmit={save}>
        <label class="control">
          <span>{words.name}</span>
          <input
            type="text"
            class="first"
            data-id="file name"
            required
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <label class="control">
          <span>{words.kind}</span>
          <select
            data-id="file kind"
            value={suffix}
            onChange={({ currentTarget }) => {
              setPicked(currentTarget.value);
              setName(stem + currentTarget.value);
            }}
          >
            {kinds.map((kind) => (
              <option key={kind.id} value={kind.id}>
                {kind.label}
              </option>
            ))}
          </select>
        </label>
        <button type="submit" class="primary" data-id="file done">
          {verb}
        </button>
      </form>
    </Box>
  );
};
