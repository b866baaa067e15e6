/** Timing and reporting for the Node benchmarks. */

/** The median time of `work` in milliseconds, after a warm-up. */
export function medianMs(work, runs = 51) {
  const times = Array.from({ length: runs + Math.ceil(runs / 2) }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  }).slice(-runs);
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}

/** The same for several pieces of work, which take turns so that a slow spell of the machine falls on all alike. */
export function mediansMs(works, runs) {
  const rounds = Array.from({ length: runs }, () => works.map((work) => medianMs(work, 1)));
  const median = (times) => times.sort((a, b) => a - b)[Math.floor(runs / 2)];
  return works.map((_, index) => median(rounds.map((round) => round[index])));
}

/** Prints a figure beside its target, if it has one. A miss fails the run. */
export function report(name, value, unit, { atMost, atLeast } = {}) {
  const missed = value > atMost || value < atLeast;
  const target = atMost ? ` (at most ${atMost})` : atLeast ? ` (at least ${atLeast})` : "";
  const figure = value.toLocaleString("en", { maximumSignificantDigits: 3 });
  console.log(`${missed ? "MISS" : "ok  "} ${name}: ${figure} ${unit}${target}`);
  if (missed) process.exitCode = 1;
}
