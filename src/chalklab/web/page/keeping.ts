// What outlasts a reload, in IndexedDB. Nothing here throws: the page works without it.

import type { Named } from "./records";

/** Small things that are kept for good; large ones; and the size and last use of each of those. */
const NOTES = "notes";
const SHELF = "shelf";
const USES = "uses";
/** Some versions of Safari never answer a request to open a database. */
const PATIENCE_MILLISECONDS = 5000;

interface Use {
  name: string;
  size: number;
  time: number;
}

export class Keeping {
  private constructor(private database?: IDBDatabase) {}

  static async open(): Promise<Keeping> {
    return new Keeping(await openDatabase());
  }

  /** Undefined where nothing can be kept. */
  async notes(): Promise<Named[] | undefined> {
    const notes: Named[] = [];
    const read = await this.transact([NOTES], "readonly", (transaction) => {
      const request = transaction.objectStore(NOTES).openCursor();
      request.onsuccess = () => {
        const cursor = request.result;
        if (cursor) notes.push({ kind: "Named", name: String(cursor.key), contents: cursor.value });
        cursor?.continue();
      };
    });
    return read ? notes : undefined;
  }

  /** Whether they were kept. One with no contents is struck out. */
  note(notes: Named[]): Promise<boolean> {
    return this.transact([NOTES], "readwrite", (transaction) => {
      const store = transaction.objectStore(NOTES);
      for (const { name, contents } of notes) {
        // A view would take the whole of its message with it.
        if (contents) store.put(contents.slice(), name);
        else store.delete(name);
      }
    });
  }

  async fetch(name: string): Promise<Named> {
    const found: Named = { kind: "Named", name, contents: null };
    await this.transact([SHELF, USES], "readwrite", (transaction) => {
      const request = transaction.objectStore(SHELF).get(name);
      request.onsuccess = () => {
        found.contents = request.result ?? null;
        if (found.contents) transaction.objectStore(USES).put(use(found), name);
      };
    });
    return found;
  }

  /** What has gone unused for longest makes room, so that all of it stays within `room` bytes. */
  async shelve(things: Named[], room: number): Promise<void> {
    const kept = await this.transact([SHELF, USES], "readwrite", (transaction) => {
      const [shelf, uses] = [transaction.objectStore(SHELF), transaction.objectStore(USES)];
      for (const thing of things) {
        shelf.put(thing.contents?.slice(), thing.name);
        uses.put(use(thing), thing.name);
      }
      const request = uses.getAll();
      request.onsuccess = () => {
        let total = 0;
        for (const { name, size } of (request.result as Use[]).sort((a, b) => b.time - a.time)) {
          if (total + size <= room) total += size;
          else for (const store of [shelf, uses]) store.delete(name);
        }
      };
    });
    if (kept) return;
    // An older copy must not be taken for the one that could not be kept.
    await this.transact([SHELF, USES], "readwrite", (transaction) => {
      for (const store of [SHELF, USES]) {
        for (const { name } of things) transaction.objectStore(store).delete(name);
      }
    });
  }

  close(): void {
    this.database?.close();
    this.database = undefined;
  }

  /** Whether it all succeeded. */
  private async transact(
    stores: string[],
    mode: IDBTransactionMode,
    work: (transaction: IDBTransaction) => void,
  ): Promise<boolean> {
    if (!this.database) return false;
    if (await attempt(this.database, stores, mode, work)) return true;
    // Safari drops the connection of a tab that has been in the background.
    this.database.close();
    this.database = await openDatabase();
    return this.database !== undefined && attempt(this.database, stores, mode, work);
  }
}

function use({ name, contents }: Named): Use {
  return { name, size: contents?.length ?? 0, time: Date.now() };
}

function openDatabase(): Promise<IDBDatabase | undefined> {
  return new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("chalklab", 1);
    request.onupgradeneeded = () => {
      for (const store of [NOTES, SHELF, USES]) request.result.createObjectStore(store);
    };
    request.onsuccess = () => {
      // An open connection would hold up a later version of the site in another tab.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = reject;
    setTimeout(reject, PATIENCE_MILLISECONDS);
  }).catch(() => undefined);
}

function attempt(
  database: IDBDatabase,
  stores: string[],
  mode: IDBTransactionMode,
  work: (transaction: IDBTransaction) => void,
): Promise<boolean> {
  return new Promise<boolean>((resolve) => {
    const transaction = database.transaction(stores, mode);
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
    work(transaction);
  }).catch(() => false);
}
