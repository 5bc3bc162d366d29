/**
 * Fetches a file of the site, which lies beside the bundled scripts.
 * @param {string} name
 * @param {(bytes: number, total: number) => void} [onBytes] Gets the size of each piece, and of all (0 if not known).
 */
export async function download(name, onBytes) {
  const response = await fetch(new URL(name, import.meta.url)).catch((cause) => {
    throw new Error(`${name} could not be fetched: check the connection`, { cause });
  });
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${name}`);
  const total = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  if (!onBytes) return response.body;
  return response.body.pipeThrough(
    new TransformStream({
      transform(piece, controller) {
        onBytes(piece.length, total);
        controller.enqueue(piece);
      },
    }),
  );
}

/** @param {Parameters<typeof download>} args */
export async function downloadBytes(...args) {
  return new Uint8Array(await new Response(await download(...args)).arrayBuffer());
}

/** @param {string} name */
export async function downloadText(name) {
  return new Response(await download(name)).text();
}
