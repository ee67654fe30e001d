// The cards, under their chapters. Each is a plain link, so it works before Python has loaded.

import { useLayoutEffect } from "preact/hooks";
import { assetUrl } from "../assets";
import { find } from "../mirror";
import type { Card, Group } from "../records";
import { All, type View } from "./shown";

/** Where the gallery was left, to come back to. */
export const gallery = { seen: false, scroll: 0, card: "" };

export const Cards: View<Group> = ({ widget: { children } }) => {
  useLayoutEffect(() => {
    gallery.seen = true;
    scrollTo(0, gallery.scroll);
    const cards = document.querySelectorAll<HTMLElement>(".card");
    [...cards].find(({ dataset }) => dataset.id === gallery.card)?.focus({ preventScroll: true });
  }, []);
  const chapters = new Map<string, string[]>();
  for (const id of children) {
    const card = find(id);
    const heading = card?.kind === "Card" ? card.heading : "";
    chapters.set(heading, [...(chapters.get(heading) ?? []), id]);
  }
  return (
    <div class="cards">
      {[...chapters].map(([heading, ids]) => (
        <div key={heading} class="chapter" style={{ "--cards": ids.length }}>
          {heading && <h2>{heading}</h2>}
          <div role={heading ? undefined : "status"}>
            <All ids={ids} />
          </div>
        </div>
      ))}
    </div>
  );
};

export const CardView: View<Card> = ({
  widget: { id, title, sections, summary, picture, link },
}) => (
  <a
    class="card"
    data-id={id}
    href={`#${link}`}
    onClick={() => Object.assign(gallery, { scroll: scrollY, card: id })}
  >
    <img src={assetUrl(`gallery/${picture}`)} alt="" loading="lazy" />
    <h3>{title}</h3>
    <span class="sections">{sections}</span>
    <p>{summary}</p>
  </a>
);
