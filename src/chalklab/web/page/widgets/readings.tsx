// Things to read: text, readouts, bars, equations, tables, help and a QR code.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import temml from "temml";
import { press, set } from "../outbox";
import { cssColour } from "../platform";
import type { Bars, Equation, KeyHelp, QrCode, Reading, Table, Text } from "../records";
import { Icon } from "./icon";
import type { View } from "./shown";

const TAGS = { title: "h1", subheading: "h2" } as const;

export const TextView: View<Text> = ({ widget: { id, words, style, role, tip, width } }) => {
  if (style === "code") return <Code id={id} label={tip} words={words} />;
  const Tag = TAGS[style as keyof typeof TAGS] ?? "p";
  const look = { color: cssColour(role), minWidth: width > 0 ? `${width / 16}em` : undefined };
  return words ? (
    <Tag data-id={id} class={`text ${style}`} title={tip || undefined} style={look}>
      {words}
    </Tag>
  ) : null;
};

export function Code({ id, label, words }: { id: string; label: string; words: string }) {
  return (
    <input
      type="text"
      class="code"
      data-id={id}
      readOnly
      aria-label={label}
      value={words}
      onFocus={({ currentTarget }) => currentTarget.select()}
    />
  );
}

export const ReadingView: View<Reading> = ({ widget }) => {
  const { id, label, cells, tip, link, readout, value, large } = widget;
  const kind = large ? "large" : cells.length === 1 && !link.length ? "single" : "";
  return (
    <div
      class={`reading ${kind}`}
      data-id={id}
      data-readout={readout || undefined}
      data-value={readout ? value : undefined}
      title={tip || undefined}
    >
      <span class="label">{label}</span>
      {cells.map(({ words, role, heading }) => (
        <span
          key={heading}
          class="cell"
          style={{ color: cssColour(role), "--letters": words.length }}
        >
          {heading && words && <span class="unseen">{heading} </span>}
          {words}
        </span>
      ))}
      {link.length > 0 && (
        <button type="button" class="link" onClick={() => press(id)}>
          {link[0]}
        </button>
      )}
    </div>
  );
};

export const BarsView: View<Bars> = ({ widget: { id, bars, signed } }) => (
  <div class="bars" data-id={id}>
    {bars.map(({ label, length, words, role }) => {
      const [zero, span] = signed ? [50, 50] : [0, 100];
      const left = `${zero + span * Math.min(length, 0)}%`;
      const width = `${span * Math.abs(length)}%`;
      return (
        <div key={label} class="bar">
          <span>{label}</span>
          <span class="track">
            <span style={{ left, width, background: cssColour(role) }} />
          </span>
          <span class="cell">{words}</span>
        </div>
      );
    })}
  </div>
);

export const EquationView: View<Equation> = ({ widget: { id, tex, caption } }) => {
  const holder = useRef<HTMLDivElement>(null);
  const [wide, setWide] = useState(false);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    // Each part between wide spaces can go to a line of its own.
    const parts = tex.split("\\qquad").map((part) => {
      const span = document.createElement("span");
      temml.render(`\\displaystyle ${part}`, span, { wrap: "=" });
      return span;
    });
    element.replaceChildren(...parts);
    setWide(element.scrollWidth > element.clientWidth);
  }, [tex]);
  return (
    <figure class="equation" data-id={id}>
      <figcaption>{caption}</figcaption>
      <div ref={holder} tabIndex={wide ? 0 : undefined} />
    </figure>
  );
};

export const TableView: View<Table> = ({ widget }) => {
  const { id, label, headings, rows, delete_tip, added } = widget;
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (added) holder.current?.scrollTo(0, holder.current.scrollHeight);
  }, [added]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keys must reach it
    <section ref={holder} class="table" data-id={id} aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {delete_tip && <td />}
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
            {delete_tip && <td />}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {delete_tip && <th scope="row">{index + 1}</th>}
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
              {delete_tip && (
                <td>
                  <button type="button" title={delete_tip} onClick={() => set(id, index)}>
                    <Icon name="close" />
                    <span class="unseen">{delete_tip}</span>
                  </button>
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
};

export const KeyHelpView: View<KeyHelp> = ({ widget: { id, entries } }) => (
  <ul class="keys" data-id={id}>
    {entries.map(([key, does]) => (
      <li key={key + does}>
        {key && <kbd>{key}</kbd>} {does}
      </li>
    ))}
  </ul>
);

export const QrCodeView: View<QrCode> = ({ widget: { id, label, rows } }) => {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  return (
    <svg
      class="qr"
      data-id={id}
      role="img"
      aria-label={label}
      viewBox={`0 0 ${rows.length} ${rows.length}`}
    >
      <path d={runs.join("")} />
    </svg>
  );
};
