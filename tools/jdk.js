import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

/** Returns where a tool of the JDK is. @param {string} name */
export function jdkPath(name) {
  const home = process.env.JDK25_HOME;
  if (!home) throw new Error("Set JDK25_HOME to a JDK 25, or use ./build.sh, which finds one.");
  return path.join(home, "bin", name);
}

/**
 * Runs a tool of the JDK.
 * @param {string} name
 * @param {string[]} args
 */
export const jdkTool = (name, args) => promisify(execFile)(jdkPath(name), ["-J-XX:TieredStopAtLevel=1", ...args]);
