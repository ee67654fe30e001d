// The frame loop: intents go to the worker, one batch at a time, and its screens are shown.

import { currentLink, showAddress, watchAddress } from "./address_bar";
import { Connection } from "./connection";
import { galleries, words } from "./first_screen";
import * as mirror from "./mirror";
import * as outbox from "./outbox";
import { announcement, copy, look, showLook, wishes } from "./platform";
import type { Screen, Status } from "./records";
import { play } from "./speaker";
import { showPanes, stageSize } from "./stage_picture";
import { Watched } from "./watched";

/** While nothing moves, the presenter is only asked this often, for the sake of its timers. */
const IDLE_MS = 250;
/** A turn is said to be slow after the first, and may be given up after the second. */
const SLOW_MS = 1500;
const STUCK_MS = 4000;
const MOST_CRASHES_IN_A_MINUTE = 2;

/** From 0 to 1 while Python loads, and then null. */
export const progress = new Watched<number | null>(0);
/** What the page has to say for itself, and whether that is the end. */
export const trouble = new Watched({ words: "", final: false });

const main = document.querySelector("main") as HTMLElement;
let connection: Connection | null = null;
let connected: Promise<Connection>;
let turnBegan: number | null = null;
let crashes: number[] = [];
let status: Status | null = null;

export function begin(): void {
  showFirstScreen();
  watchAddress(follow);
  void converse();
}

export async function give(files: File[], picker?: string): Promise<void> {
  await (await connected).give(files, picker);
  outbox.sent.set(null);
}

export function savePath(name: string): string {
  return connection?.savePath(name) ?? name;
}

function showFirstScreen(): void {
  const theme = look.value.theme === "light" ? "light" : "dark";
  mirror.replaceAll(currentLink() ? [] : galleries[theme]);
  main.dataset.state = currentLink() ? "loading" : "gallery";
}

function follow(): void {
  if (!connection) {
    outbox.takeAll();
    showFirstScreen();
    return;
  }
  main.dataset.state = "loading";
  outbox.send({ kind: "Follow", link: currentLink() });
  if (turnBegan !== null && performance.now() - turnBegan > STUCK_MS) location.reload();
}

async function converse(): Promise<void> {
  try {
    connected = Connection.start(wishes, (fraction) => progress.set(fraction));
    connection = await connected;
  } catch (error) {
    fail(words.unloaded, error);
    return;
  }
  try {
    await takeTurns(connection);
  } catch (error) {
    connection.stop();
    connection = turnBegan = null;
    crashes = [...crashes.filter((time) => time > Date.now() - 60_000), Date.now()];
    if (crashes.length > MOST_CRASHES_IN_A_MINUTE) {
      fail(words.crashing, error);
      return;
    }
    console.warn(error);
    outbox.takeAll();
    trouble.set({ words: words.restarting, final: false });
    main.dataset.state = "loading";
    progress.set(0);
    await converse();
  }
}

function fail(message: string, error: unknown): void {
  console.error(error);
  progress.set(null);
  mirror.replaceAll([]);
  trouble.set({ words: message, final: true });
  main.dataset.state = "failed";
  addEventListener("hashchange", () => location.reload());
}

async function takeTurns(worker: Connection): Promise<never> {
  const early = outbox.takeAll();
  outbox.send({ kind: "Resize", size: stageSize() });
  outbox.send({ kind: "Follow", link: currentLink() });
  for (const intent of early) outbox.send(intent);
  let before = performance.now();
  for (let first = true; ; first = false) {
    // Asked for now, so that a turn that outlasts a frame is not kept waiting for another.
    const nextFrame = new Promise(requestAnimationFrame);
    const intents = outbox.takeAll();
    turnBegan = performance.now();
    // A scene starts at its start, however long the last page had been idle.
    const fresh = first || status?.state !== "playing" || intents.some(isFollow);
    const elapsed = Math.min((turnBegan - before) / 1000, fresh && intents.length ? 1 / 60 : 0.25);
    before = turnBegan;
    const slow = setTimeout(() => trouble.set({ words: words.working, final: false }), SLOW_MS);
    const screen = await worker.turn(intents, elapsed).finally(() => clearTimeout(slow));
    turnBegan = null;
    if (first) mirror.replaceAll([]);
    show(screen);
    await nextFrame;
    const lively = status?.state === "playing" || status?.working || screen.panes;
    if (!(lively || screen.widgets.length || worker.busy || outbox.has())) await stirred();
  }
}

const isFollow = ({ kind }: { kind: string }) => kind === "Follow";

function stirred(): Promise<void> {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      stop();
      resolve();
    };
    const timer = setTimeout(wake, IDLE_MS);
    const stop = outbox.sent.watch(wake);
  });
}

function show(screen: Screen): void {
  if (progress.value !== null) progress.set(null);
  if (trouble.value.words) trouble.set({ words: "", final: false });
  if (screen.look) showLook(screen.look);
  mirror.apply(screen);
  if (screen.panes) showPanes(screen.panes, screen.assets);
  if (screen.clipboard !== null) void copy(screen.clipboard);
  if (screen.sound) play(screen.sound);
  if (screen.announcement) announcement.set(screen.announcement);
  status = screen.status ?? status;
  if (outbox.has("Follow")) return; // The user has gone elsewhere meanwhile.
  if (screen.address) showAddress(screen.address);
  if (status) {
    // After Preact has drawn the widgets, so that the readouts always belong to this time.
    const { state, time, title } = status;
    queueMicrotask(() => {
      if (main.dataset.state !== state) main.dataset.state = state;
      main.dataset.time = String(time);
      if (document.title !== title) document.title = title;
    });
  }
}
