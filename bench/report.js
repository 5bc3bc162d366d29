// Summarises samples and prints the benchmark's tables.

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {number[]} values */
export const geometricMean = (values) => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/**
 * Returns the median of each measure. They take turns, so a busy spell on the machine hits them alike.
 * @template {Record<string, number>} T
 * @param {number} rounds
 * @param {() => Promise<T>} measure
 */
export async function medians(rounds, measure) {
  /** @type {T[]} */
  const samples = [];
  while (samples.length < rounds) samples.push(await measure());
  return /** @type {T} */ (Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))])));
}

/** @param {number} bytes */
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 2 : 0)} MB`;

/** Returns a row that sets a figure beside its upper limit. @type {(label: string, value: number, target: number, format: (value: number) => string) => string[]} */
export const verdict = (label, value, target, format) => [label, format(value), format(target), value <= target ? "met" : "MISSED"];

/** @param {string[][]} rows */
export const printVerdicts = (rows) => printTable([["", "now", "target", ""], ...rows]);

/**
 * @typedef {object} Timing Median milliseconds for one case.
 * @property {string} name
 * @property {number} java HotSpot, as a whole process.
 * @property {number} rested `run()` after a pause.
 * @property {number} backToBack `run()` straight after another run.
 * @property {number} command
 */

/** @typedef {"rested" | "backToBack" | "command"} Way */

/** @type {Way[]} */
const ways = ["rested", "backToBack", "command"];

/** @param {number} ratio */
export const times = (ratio) => `${ratio.toFixed(2)}×`;

/**
 * @param {Timing[]} timings
 * @param {Way} way
 */
export const ratios = (timings, way) => timings.map((timing) => timing[way] / timing.java);

/**
 * @param {string} title
 * @param {Timing[]} timings
 */
export function printTimings(title, timings) {
  if (timings.length === 0) return;
  /** @type {(ms: number, ratio: number) => string} */
  const cell = (ms, ratio) => `${ms.toFixed(0)} ${times(ratio).padStart(7)}`;
  /** @param {Way | "java"} column */
  const middle = (column) => median(timings.map((timing) => timing[column]));
  printTable([
    [`${title} (ms)`, "java", "run(), rested", "back to back", "command"],
    ...timings.map((t) => [t.name, t.java.toFixed(0), ...ways.map((way) => cell(t[way], t[way] / t.java))]),
    ["median", middle("java").toFixed(0), ...ways.map((way) => cell(middle(way), median(ratios(timings, way))))],
    ["geometric mean", "", ...ways.map((way) => times(geometricMean(ratios(timings, way))))],
  ]);
}

/**
 * Prints rows with the first column flush left and the others flush right.
 * @param {string[][]} rows
 */
export function printTable(rows) {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  console.log();
  for (const row of rows) {
    console.log(row.map((text, i) => (i ? text.padStart(widths[i]) : text.padEnd(widths[i]))).join("   ").trimEnd());
  }
}
