// Times a launcher as a whole process.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/**
 * @typedef {object} Case An entry of the listing that tools/listcases writes.
 * @property {string} name
 * @property {number} [release]
 * @property {string} dir
 * @property {string[]} args
 * @property {number} exit
 * @property {string} [checksum] If given, `run()` must print it.
 */

/**
 * Returns the conformance cases for Java 25 whose names start in some way.
 * @param {string} prefix
 * @returns {Case[]}
 */
export const casesOf = (prefix) =>
  JSON.parse(readFileSync(process.env.LOADERLAB_CASES ?? "", "utf8")).filter((/** @type {Case} */ c) => c.release === 25 && c.name.startsWith(prefix));

/** False for the tutorials that run javac or open sockets. @param {{name: string}} program */
export const isLight = ({ name }) => !/compile|network|rmi/.test(name);

/**
 * Returns the milliseconds that a command takes on a case, in a fresh copy of its folder.
 * @param {string[]} launcher
 * @param {Case} program
 */
export function timeProcess([command, ...options], program) {
  const cwd = mkdtempSync(path.join(tmpdir(), "loaderlab-bench-"));
  try {
    cpSync(program.dir, cwd, { recursive: true });
    const start = performance.now();
    const { status, stderr, error } = spawnSync(command, [...options, ...program.args], { cwd });
    const elapsed = performance.now() - start;
    if (status !== program.exit) throw new Error(`${program.name}: ${command} ended with ${error ?? status}\n${stderr}`);
    return elapsed;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
