import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";

/**
 * Runs a tool of the JDK.
 * @param {string} name
 * @param {string[]} args
 */
export function jdkTool(name, args) {
  const home = process.env.JDK25_HOME;
  if (!home) throw new Error("Set JDK25_HOME to a JDK 25, or use ./build.sh, which finds one.");
  return promisify(execFile)(path.join(home, "bin", name), ["-J-XX:TieredStopAtLevel=1", ...args]);
}
