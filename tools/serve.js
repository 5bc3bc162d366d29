// Serves dist/ on loopback, at $PORT, else at 8080 or any free port.
import { serve } from "./static-server.js";

const server = process.env.PORT
  ? await serve("dist", { port: Number(process.env.PORT) })
  : await serve("dist", { port: 8080 }).catch(() => serve("dist"));
console.log(`Loaderlab is at ${server.url} (Ctrl-C stops it)`);
