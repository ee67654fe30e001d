// The whole page: the gallery or a scene, what floats over them, and the page's own messages.

import { assetUrl } from "../assets";
import { words } from "../first_screen";
import { find, ROOT, useWidget } from "../mirror";
import { announcement, uncopied } from "../platform";
import type { Group } from "../records";
import { progress, trouble } from "../session";
import { useWatched } from "../watched";
import { Box, Toast } from "./dialogs";
import { BottomBar } from "./groups";
import { All } from "./shown";

/** The ids of a group's children that are of these styles or kinds, in that order. */
function parts({ children }: Group, ...wanted: string[]): string[] {
  const sortOf = (id: string) => {
    const widget = find(id);
    return widget?.kind === "Group" ? widget.style : widget?.kind;
  };
  return wanted.flatMap((sort) => children.filter((id) => sortOf(id) === sort));
}

function Page() {
  const root = useWidget(ROOT);
  if (root?.kind !== "Group") return <h1 class="waiting">chalklab</h1>;
  const boxes = parts(root, "dialog", "FilePicker");
  return (
    <>
      {root.style === "scene" ? (
        <div key="scene" class="scene">
          <All ids={parts(root, "top bar", "lesson", "notice", "Stage", "bottom bar", "busy")} />
          <div class="scrolling">
            <div class="floats">
              <All ids={parts(root, "floating")} />
            </div>
            <BottomBar id="bottom bar" tail />
            <All ids={parts(root, "KeyHelp", "panel", "plots")} />
          </div>
        </div>
      ) : (
        <div key="gallery" class="gallery">
          <All ids={parts(root, "masthead", "notice", "cards")} />
          <footer>
            <a href={assetUrl("licences.txt")} download="licences.txt">
              {words.licences}
            </a>
          </footer>
        </div>
      )}
      <All ids={boxes} />
      <Toast quiet={boxes.length > 0} />
    </>
  );
}

function Messages() {
  const fraction = useWatched(progress);
  const said = useWatched(trouble);
  const text = useWatched(uncopied);
  const message = said.words || (fraction === null ? "" : words.loading);
  return (
    <>
      <div class={`own ${message && "speaking"} ${said.final ? "final" : ""}`}>
        <p role="status">{message}</p>
        {fraction !== null && <progress aria-label={words.loading} value={fraction} />}
        {said.final && (
          <div class="row">
            <button type="button" class="primary" onClick={() => location.reload()}>
              {words.again}
            </button>
            {location.hash && <a href={location.href.split("#")[0]}>{words.gallery}</a>}
          </div>
        )}
      </div>
      <p class="unseen" data-id="announcement" aria-live="polite">
        {useWatched(announcement)}
      </p>
      {text && (
        <Box id="uncopied" title={words.uncopied} close={() => uncopied.set("")}>
          <textarea readOnly rows={6} aria-label={words.uncopied} value={text} />
        </Box>
      )}
    </>
  );
}

export function App() {
  return (
    <>
      <Page />
      <Messages />
    </>
  );
}
