/** An entry may start with only the part of the engine that a first answer needs. */

let loadRest: (() => Promise<void>) | undefined;
let loading: Promise<void> | undefined;

/** Says that the engine has started in part, and how to get the rest. */
export function deferRest(load: () => Promise<void>): void {
  loadRest = load;
}

export const hasWholeEngine = (): boolean => !loadRest;

/** Later calls share the first; after a failure the next call tries again. */
export function wholeEngine(): Promise<void> {
  loading ??= (async () => {
    await loadRest?.();
    loadRest = undefined;
  })().finally(() => {
    loading = undefined;
  });
  return loading;
}
