// How each style of group arranges what is in it.

import { useRef } from "preact/hooks";
import { words } from "../first_screen";
import { find, useWidget } from "../mirror";
import { press } from "../outbox";
import { compact } from "../platform";
import type { Group } from "../records";
import { useWatched } from "../watched";
import { Box } from "./dialogs";
import { Cards } from "./gallery";
import { Icon } from "./icon";
import { useDropped } from "./menu";
import { All, type View } from "./shown";

/** The last thing that a small screen has room for beside the timeline. */
const TIME = "time";

/** On a small screen, all after the title folds behind one button. */
const TopBar: View<Group> = ({ widget: { children } }) => {
  const holder = useRef<HTMLElement>(null);
  const [open, setOpen] = useDropped(holder);
  const folding = children.indexOf("title") + 1;
  return (
    <header ref={holder} class={open ? "top-bar open" : "top-bar"}>
      <All ids={children.slice(0, folding)} inline />
      <button
        type="button"
        class="unfold"
        data-id="unfold"
        title={words.menu}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name={open ? "close" : "menu"} />
        <span class="unseen">{words.menu}</span>
      </button>
      <div class="folding">
        <All ids={children.slice(folding)} inline />
      </div>
    </header>
  );
};

/** On a small screen, the `tail` of it goes to the part of the page that scrolls. */
export function BottomBar({ id, tail }: { id: string; tail?: boolean }) {
  const [bar, small] = [useWidget(id), useWatched(compact)];
  if (bar?.kind !== "Group") return null;
  const { title, children } = bar;
  const end = small ? children.indexOf(TIME) + 1 : children.length;
  if (tail && end === children.length) return null;
  return tail ? (
    <div class="row numerics">
      <All ids={children.slice(end)} inline />
    </div>
  ) : (
    <section class="bottom-bar" data-id={id} aria-label={title}>
      <All ids={children.slice(0, end)} inline />
    </section>
  );
}

function isLarge(id: string): boolean {
  const widget = find(id);
  return widget?.kind === "Reading" && widget.large;
}

const Section: View<Group> = ({ widget: { id, title, open, children } }) => (
  <div class={children.some(isLarge) ? "section glance" : "section"}>
    <h2>
      <button type="button" data-id={id} aria-expanded={open} onClick={() => press(id)}>
        {title}
        <span class="rule" />
        <Icon name="down" />
      </button>
    </h2>
    <All ids={children} />
  </div>
);

export const GroupView: View<Group> = ({ widget }) => {
  const { id, style, title, children } = widget;
  switch (style) {
    case "top bar":
      return <TopBar widget={widget} />;
    case "bottom bar":
      return <BottomBar id={id} />;
    case "section":
      return <Section widget={widget} />;
    case "cards":
      return <Cards widget={widget} />;
    case "dialog":
      return (
        <Box id={id} title={title} width={widget.width}>
          <All ids={children} />
        </Box>
      );
    case "masthead":
      return (
        <header class="masthead">
          <h1>{title}</h1>
          <All ids={children} inline />
        </header>
      );
    case "lesson":
      return (
        <section class="lesson" data-id={id} aria-label={title} aria-live="polite">
          <h2>{title}</h2>
          <All ids={children} />
        </section>
      );
    case "notice":
      return (
        <div class="notice" data-id={id} role="alert">
          <All ids={children} />
        </div>
      );
    default: {
      const Tag = title ? "section" : "div";
      const inline = style === "row" || style === "plot";
      const kind = style === "plot" ? "plot-place" : style;
      return (
        <Tag class={kind} data-id={id} aria-label={title || undefined}>
          <All ids={children} inline={inline} />
        </Tag>
      );
    }
  }
};
