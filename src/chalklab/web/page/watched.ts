import { useLayoutEffect, useState } from "preact/hooks";

/** A value of the page's own, such as the progress of loading, that parts of it follow. */
export class Watched<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    this.value = value;
    for (const listener of this.listeners) listener(value);
  }

  /** Returns the way to stop. */
  watch(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }
}

export function useWatched<T>(watched: Watched<T>): T {
  const [, keep] = useState(watched.value);
  useLayoutEffect(() => watched.watch(keep), [watched]);
  return watched.value;
}
