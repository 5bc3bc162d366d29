// Builds each example: its folders named *.jar hold Java sources, and become jars of that name.
import { execFile } from "node:child_process";
import { copyFile, mkdir, mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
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

/** @param {string} out */
export async function buildExamples(out) {
  await rm(out, { recursive: true, force: true });
  for (const entry of await readdir(import.meta.dirname, { withFileTypes: true })) {
    if (entry.isDirectory()) await buildExample(path.join(import.meta.dirname, entry.name), path.join(out, entry.name));
  }
}

/**
 * @param {string} example
 * @param {string} out
 */
async function buildExample(example, out) {
  await mkdir(out, { recursive: true });
  const names = await readdir(example);
  const jars = names.filter((name) => name.endsWith(".jar"));
  const sourcePath = jars.map((jar) => path.join(example, jar)).join(path.delimiter);
  await Promise.all(
    names.map((name) => {
      const [from, to] = [path.join(example, name), path.join(out, name)];
      return jars.includes(name) ? buildJar(from, sourcePath, to) : copyFile(from, to);
    }),
  );
}

/**
 * @param {string} folder
 * @param {string} sourcePath Where the classes that it uses are.
 * @param {string} jar
 */
async function buildJar(folder, sourcePath, jar) {
  const files = await readdir(folder, { recursive: true });
  const sources = files.filter((file) => file.endsWith(".java")).map((file) => path.join(folder, file));
  const classes = await mkdtemp(path.join(tmpdir(), "loaderlab-example-"));
  try {
    // Release 8 keeps invokedynamic, and all that it loads, out of the trace.
    await jdkTool("javac", ["--release", "8", "-Xlint:-options", "-implicit:none", "-sourcepath", sourcePath, "-d", classes, ...sources]);
    await jdkTool("jar", ["--create", "--no-manifest", "--date=2025-01-01T00:00:00Z", "--file", jar, "-C", classes, "."]);
  } finally {
    await rm(classes, { recursive: true });
  }
}
