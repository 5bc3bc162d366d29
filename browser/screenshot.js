// Retakes docs/images/page.png from the built site: the example, run to its end.
import path from "node:path";
import { startSite } from "./lab.js";

const site = await startSite();
try {
  const lab = await site.open(undefined, { reducedMotion: "reduce" });
  await lab.run();
  await lab.page.mouse.move(0, 0);
  await lab.page.screenshot({ path: path.join(import.meta.dirname, "../docs/images/page.png") });
  await lab.close();
} finally {
  await site.close();
}
