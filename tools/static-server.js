// A bare static host on loopback: it gzips what a common host would, and does nothing else.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { once } from "node:events";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";

/** The types worth compressing. Anything else is sent as it is. @type {Record<string, string>} */
const compressible = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".map": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * @typedef {object} StaticServer
 * @property {string} url The site's address, ending in a slash.
 * @property {{name: string, bytes: number, trip: number}[]} sent The files sent so far, with their size on the wire.
 *   A file's trip is one more than that of the last file sent before it was asked for.
 * @property {() => Promise<void>} close
 */

/** @typedef {(name: string, body: Buffer, response: import("node:http").ServerResponse) => boolean} Intercept It returns true if it answers. */

/**
 * Serves a folder. Port 0 picks a free port. Each answer takes at least the latency, in milliseconds.
 * @param {string} root
 * @param {{port?: number, latency?: number, intercept?: Intercept}} [options]
 * @returns {Promise<StaticServer>}
 */
export async function serve(root, { port = 0, latency = 0, intercept } = {}) {
  /** @type {StaticServer["sent"]} */
  const sent = [];
  const server = createServer(async (request, response) => {
    const trip = 1 + (sent.at(-1)?.trip ?? 0);
    if (latency) await sleep(latency);
    let name, body;
    try {
      name = fileName(request.url ?? "/");
      body = await readFile(path.join(root, name));
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
      return;
    }
    const type = compressible[path.extname(name)];
    response.setHeader("Content-Type", type ?? "application/octet-stream");
    // Library chunks are named after their content.
    response.setHeader("Cache-Control", name.endsWith(".zst") ? "max-age=31536000, immutable" : "no-cache");
    response.setHeader("Vary", "Accept-Encoding");
    if (intercept?.(name, body, response)) return;
    if (type && request.headers["accept-encoding"]?.includes("gzip")) {
      body = await promisify(gzip)(body);
      response.setHeader("Content-Encoding", "gzip");
    }
    sent.push({ name, bytes: body.length, trip });
    response.end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}/`,
    sent,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

/**
 * Returns the file that a request names, as an absolute path with no way upwards.
 * @param {string} target
 */
function fileName(target) {
  const name = path.posix.normalize(decodeURIComponent(new URL(target, "http://localhost").pathname).replaceAll("\\", "/"));
  return name.endsWith("/") ? `${name}index.html` : name;
}
