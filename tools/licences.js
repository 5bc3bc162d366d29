// Gathers the licences of the libraries that the site and the command are built from. The JDK's are in the library's folder.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** @type {(args: string[], env?: Record<string, string>) => string[]} */
const go = (args, env) => execFileSync("go", args, { encoding: "utf8", env: { ...process.env, ...env } }).split("\n").filter(Boolean);

/** @param {Iterable<string>} bundled The files that went into the scripts. */
export function licences(bundled) {
  const modules = ["list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}"];
  const folders = new Map([["Go", go(["env", "GOROOT"])[0]]]);
  for (const line of [...go([...modules, "./cmd/loaderlab"]), ...go([...modules, "./wasm"], { GOOS: "js", GOARCH: "wasm" })].sort()) {
    folders.set(line.split("\t")[0], line.split("\t")[1]);
  }
  for (const file of [...bundled].sort()) {
    const [folder, name] = /^.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(file) ?? [];
    if (folder) folders.set(name, folder);
  }
  const sections = Array.from(folders, ([name, folder]) => {
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|patents)/i.test(file));
    // Some systems keep Go's elsewhere.
    if (files.length === 0 && name !== "Go") throw new Error(`${name} has no licence file in ${folder}`);
    return `======== ${name} ========\n\n${files.map((file) => readFileSync(path.join(folder, file), "utf8")).join("\n") || "See https://go.dev/LICENSE\n"}`;
  });
  return ["Loaderlab is built from the libraries below. The licences of the Java class library are in library/LICENSES.txt.\n", ...sections].join("\n");
}
