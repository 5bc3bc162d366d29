// The module for pages that host the lab themselves. Importing it starts a JVM in a worker.
import { Engine } from "./engine.js";
import { Site } from "./site.js";

const limits = { maxEvents: 1_000_000, maxTraceBytes: 128 << 20 };
const maxOutput = 64 << 20;

const engine = new Engine(new Site(import.meta.url));
engine.ready();

/**
 * @typedef {object} RunJob
 * @property {Record<string, Uint8Array>} files Laid under /lab, the working folder.
 * @property {string[]} [args] The arguments of the `java` launcher, or else
 * @property {object} [scenario]
 * @property {string} [stdin] Standard input, which the program reads as UTF-8.
 * @property {8 | 25} [release]
 * @property {AbortSignal} [signal] Stops the run.
 */

/**
 * @typedef {object} RunResult
 * @property {string} stdout
 * @property {string} stderr
 * @property {number} exitCode
 * @property {object[]} trace
 * @property {boolean} traceCut The trace reached its limit, and lacks later events.
 */

/** A run that was stopped, or that the engine could not carry through. It has the name of its cause. */
class RunError extends Error {
  /**
   * @param {unknown} cause
   * @param {RunResult} result
   */
  constructor(cause, result) {
    super(cause instanceof Error ? cause.message : String(cause), { cause });
    if (cause instanceof Error) this.name = cause.name;
    /** What had been recorded by then. */
    this.result = result;
  }
}

/**
 * Runs a Java program or a scenario. Calls that overlap wait their turn.
 * It rejects if the job is unusable or stopped or the engine fails, but not because the program does.
 * @param {RunJob} job
 * @returns {Promise<RunResult>}
 */
export async function run(job) {
  checkRunJob(job);
  /** @type {RunResult} */
  const result = { stdout: "", stderr: "", exitCode: 1, trace: [], traceCut: false };
  const flood = new AbortController();
  const decoder = new TextDecoder();
  /** @param {import("./engine.js").Batch} batch */
  const record = ({ trace, output, cut }) => {
    result.trace.push(...JSON.parse(`[${decoder.decode(trace)}]`));
    result.traceCut = cut;
    for (const { stderr, text } of output) result[stderr ? "stderr" : "stdout"] += text;
    if (result.stdout.length + result.stderr.length > maxOutput) {
      flood.abort(new RangeError(`The program was stopped: it printed more than the limit of ${maxOutput} characters`));
    }
  };
  const json = JSON.stringify({ args: job.args, scenario: job.scenario ? { java: job.release, ...job.scenario } : undefined, stdin: job.stdin, ...limits });
  const signal = job.signal ? AbortSignal.any([job.signal, flood.signal]) : flood.signal;
  try {
    result.exitCode = await engine.run({ files: Object.entries(job.files), json, release: releaseOf(job) }, record, signal);
  } catch (cause) {
    throw new RunError(cause, result);
  }
  return result;
}

/**
 * @typedef {object} CheckJob
 * @property {Record<string, Uint8Array>} files Laid under /lab, the working folder.
 * @property {string[]} inputs Paths among the files: a scenario, a war or fat jar, or a class path in order.
 * @property {string} [main] The class to start from.
 * @property {number} [target] The Java release to assume, from 8 to 25.
 * @property {string} [host] The preset that lays the inputs out, as for the command's `--host`.
 * @property {(done: number, total: number) => void} [onProgress] Gets the number of classes that have been looked at.
 * @property {AbortSignal} [signal] Stops the check.
 */

/**
 * @typedef {object} Finding
 * @property {string} code Its kind, such as "missing-member". Codes never change.
 * @property {"error" | "warning" | "note"} severity An error is a failure that an entry point reaches.
 * @property {string} class The binary name of the class that is missing, doubled or changed, or "".
 * @property {string} title
 * @property {string} message
 * @property {string} fix
 * @property {string} [throws] The error that it will cause.
 * @property {string[]} [loaders]
 * @property {string[]} [jars]
 * @property {string[]} [chain] The methods from an entry point to the one that fails.
 * @property {string[]} [others] The first of the further classes, members or resources that it covers.
 * @property {number} count How many it covers in all.
 * @property {object[]} [proof] A scenario's steps that cause it.
 */

/**
 * @typedef {object} CheckResult What `loaderlab check --json` prints.
 * @property {Finding[]} findings Errors come first.
 * @property {string[]} entries The classes from which references were followed.
 * @property {number} target
 */

/**
 * Finds what will go wrong, without running anything. It takes its turn with the calls of `run`.
 * It rejects if the job is unusable or stopped or the engine fails, but not because of what it finds.
 * @param {CheckJob} job
 * @returns {Promise<CheckResult>}
 */
export async function check(job) {
  checkCheckJob(job);
  const { files, inputs, main, target, host } = job;
  const releases = Object.keys(RELEASE.libraries).map(Number);
  const json = JSON.stringify({ check: { groups: Object.keys(files), inputs, main, target, host, releases } });
  /** @type {{result?: CheckResult, release?: number, done?: number, total?: number}} */
  let reply = { release: target === 8 && releases.includes(8) ? 8 : 25 };
  let line = "";
  /** @param {import("./engine.js").Batch} batch */
  const read = ({ output }) => {
    const lines = (line + output.map(({ text }) => text).join("")).split("\n");
    line = lines.pop() ?? "";
    for (const text of lines) {
      const { done = 0, total } = (reply = JSON.parse(text));
      if (total) queueMicrotask(() => job.onProgress?.(done, total));
    }
  };
  // Only the worker reads a scenario, so it may answer that another release is needed.
  while (!reply.result) await engine.run({ files: [], json, release: reply.release ?? 25 }, read, job.signal, (path) => [[path, new Uint8Array(files[path])]]);
  return reply.result;
}

/**
 * Resolves when a booted JVM is waiting, so that the next run starts at once. Calling it is optional.
 * @param {8 | 25} [release] By default, that of the last run.
 * @returns {Promise<void>}
 */
export async function ready(release) {
  checkRelease(release ?? 25);
  return engine.ready(release);
}

/** @param {Record<string, Uint8Array>} files */
function checkFiles(files) {
  if (!isRecord(files)) throw new TypeError("job.files must be an object that maps paths to Uint8Arrays");
  for (const [path, data] of Object.entries(files)) {
    if (tag(data) !== "Uint8Array") throw new TypeError(`job.files[${JSON.stringify(path)}] must be a Uint8Array`);
  }
}

/** @param {unknown} value */
function isStrings(value) {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** @param {CheckJob} job */
function checkCheckJob(job) {
  if (!isRecord(job)) throw new TypeError("check() takes a job, such as {files, inputs}");
  checkFiles(job.files);
  if (!isStrings(job.inputs) || job.inputs.length === 0) throw new TypeError("job.inputs must be an array of one or more paths");
  for (const key of /** @type {const} */ (["main", "host"])) {
    if (job[key] != null && typeof job[key] !== "string") throw new TypeError(`job.${key} must be a string`);
  }
  if (job.target != null && !Number.isInteger(job.target)) throw new TypeError("job.target must be the number of a Java release");
}

/** @param {RunJob} job */
function checkRunJob(job) {
  if (!isRecord(job)) throw new TypeError("run() takes a job, such as {files, args}");
  const { files, args, scenario, stdin, release } = job;
  checkFiles(files);
  if (args != null && !isStrings(args)) throw new TypeError("job.args must be an array of strings");
  if (scenario != null && !isRecord(scenario)) throw new TypeError("job.scenario must be an object");
  if (stdin != null && typeof stdin !== "string") throw new TypeError("job.stdin must be a string");
  if (!args && !scenario) throw new TypeError("a job needs args or a scenario");
  if (args?.length && scenario) throw new TypeError("a job takes args or a scenario, not both");
  if (release != null && releaseOf(job) !== release) throw new RangeError(`job.release is ${release}, and the scenario is for Java ${releaseOf(job)}`);
  checkRelease(releaseOf(job));
}

/** @param {RunJob} job */
function releaseOf({ scenario, release }) {
  return /** @type {{java?: number} | undefined} */ (scenario)?.java || (release ?? 25);
}

/** @param {unknown} release */
function checkRelease(release) {
  if (typeof release !== "number" || !RELEASE.libraries[release]) {
    throw new RangeError(`the release is ${JSON.stringify(release)}, and this Loaderlab has Java ${Object.keys(RELEASE.libraries).join(" and ")}`);
  }
}

/** Unlike instanceof, this knows values from other frames. @param {unknown} value */
function tag(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/** @param {unknown} value */
function isRecord(value) {
  return tag(value) === "Object";
}
