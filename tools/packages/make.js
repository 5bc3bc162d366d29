// Packs the built site, command and module. Its argument is the folder to write them into.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

const out = path.resolve(process.argv[2]);
process.chdir(path.join(import.meta.dirname, "../.."));
const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
const stage = mkdtempSync(path.join(tmpdir(), "loaderlab-packages-"));

/**
 * Starts a package's folder with its README, the licences and some files of the site.
 * @param {string} title
 * @param {string} readme
 * @param {string[]} files
 */
function gather(title, readme, files) {
  const folder = path.join(stage, title);
  for (const file of ["LICENSES.txt", "library/LICENSES.txt", ...["library/8/LICENSES.txt"].filter((file) => existsSync(`dist/${file}`)), ...files]) cpSync(`dist/${file}`, path.join(folder, file), { recursive: true });
  writeFileSync(path.join(folder, "README.md"), readFileSync(`tools/packages/${readme}`, "utf8").replaceAll("VERSION", version));
  return folder;
}

/** @param {string} folder */
function archive(folder) {
  const title = path.basename(folder);
  // The names are relative, as tar takes a drive letter for a host. COPYFILE_DISABLE keeps macOS's ._ files out.
  execFileSync("tar", ["-czf", `${title}.tar.gz`, title], { cwd: stage, env: { ...process.env, COPYFILE_DISABLE: "1" } });
  return `${title}.tar.gz`;
}

function packSite() {
  const folder = gather(`${name}-site-${version}`, "site.md", readdirSync("dist"));
  writeFileSync(path.join(folder, ".nojekyll"), "");
  return archive(folder);
}

function packCommand() {
  const [os, arch, suffix] = execFileSync("go", ["env", "GOOS", "GOARCH", "GOEXE"], { encoding: "utf8" }).split(/\r?\n/);
  const folder = gather(`${name}-${version}-${os}-${arch}`, "command.md", ["library"]);
  cpSync(`bin/${name}${suffix}`, path.join(folder, name + suffix));
  return archive(folder);
}

function packModule() {
  const assets = readFileSync("dist/loaderlab.js", "utf8").match(/(?<=")assets\/[^"]+/g) ?? [];
  const chunks = readdirSync("dist/library", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".zst")).map((file) => `library/${file}`);
  const folder = gather("module", "module.md", ["loaderlab.js", ...assets, ...chunks]);
  const types = path.join(stage, "types");
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tools/packages/declarations.json", "--outDir", types], { stdio: "inherit" });
  cpSync(path.join(types, "loaderlab.d.ts"), path.join(folder, "loaderlab.d.ts"));
  const description = "Runs Java programs and class loader scenarios on a JVM in the browser";
  const manifest = { name, version, description, type: "module", types: "./loaderlab.d.ts", exports: { ".": "./loaderlab.js", "./package.json": "./package.json" } };
  writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  return execSync("npm pack --silent ./module", { cwd: stage, encoding: "utf8" }).trim(); // by a shell, as npm is a script on Windows
}

try {
  mkdirSync(out, { recursive: true });
  for (const pack of [packSite, packCommand, packModule]) {
    const file = pack();
    cpSync(path.join(stage, file), path.join(out, file));
    console.log(path.relative(".", path.join(out, file)));
  }
} finally {
  rmSync(stage, { recursive: true });
}
