// Keeps work in the browser. Each desk of a tab (the user's own, a lesson, a link) has a record, and holds a lock on it.
// A tab that finds the record locked starts from its content and writes a record of its own, so tabs never overwrite each other.
import { openDB } from "idb";

/** @typedef {[path: string, data: Uint8Array][]} Files */
/**
 * @typedef {object} Work
 * @property {string} id
 * @property {string} desk
 * @property {number} time
 * @property {string} title
 * @property {string} head All but the files, as Go wrote it.
 * @property {string[]} keys One for each jar or folder. Their files are stored apart, so that an edit writes little.
 */

/** The way out of work that crashes the page: with ?afresh, that is left among the earlier work. */
const afresh = location.search === "?afresh";
if (afresh) history.replaceState(null, "", location.pathname);

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opened;

async function database() {
  opened ??= openDB(`loaderlab ${new URL(".", location.href).pathname}`, 1, {
    upgrade(db) {
      db.createObjectStore("works", { keyPath: "id" });
      db.createObjectStore("files");
    },
    blocking: disconnect, // another tab is deleting or upgrading it
    terminated: disconnect,
  }).catch((error) => {
    opened = undefined;
    throw error;
  });
  return opened;
}

/** The storage may have been cleared by the time of the next save, which must therefore be given the files again. */
function disconnect() {
  opened?.then((db) => db.close(), () => {});
  opened = undefined;
  for (const record of held.values()) record.keys = [];
}

/** @template {"readonly" | "readwrite"} Mode @param {Mode} mode */
async function begin(mode) {
  const db = await database();
  try {
    return db.transaction(["works", "files"], mode);
  } catch (error) {
    disconnect(); // Safari closes the connection of a tab in the background, and raises no event
    throw error;
  }
}

/** @type {Map<string, {id: string, keys: string[], release: () => void}>} */
const held = new Map();

/** Which record a desk had before this tab was reloaded. @param {string} desk @param {string} [id] */
function remembered(desk, id) {
  const key = `loaderlab.work ${location.pathname} ${desk}`;
  try {
    if (id) sessionStorage.setItem(key, id);
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Resolves to the way to release a record, or to nothing if another tab has it.
 * @param {string} id
 * @returns {Promise<(() => void) | undefined>}
 */
function lock(id) {
  return new Promise((resolve) => {
    const hold = (/** @type {Lock | null} */ lock) => (lock ? new Promise((release) => resolve(() => release(undefined))) : resolve(undefined));
    if (navigator.locks) navigator.locks.request(`loaderlab ${id}`, { ifAvailable: true }, hold).catch(() => resolve(undefined));
    else resolve(undefined);
  });
}

/** Leaves a desk's record as it is. Its next save starts a new one. @param {string} desk */
export function detach(desk) {
  held.get(desk)?.release();
  held.delete(desk);
}

/** Returns all work, the latest first. @returns {Promise<Work[]>} */
async function all() {
  return (await (await begin("readonly")).objectStore("works").getAll()).sort((a, b) => b.time - a.time);
}

/** Returns the work that this tab does not have in hand. */
export async function earlier() {
  const inHand = Array.from(held.values(), ({ id }) => id);
  const when = (/** @type {number} */ time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (await all()).filter(({ id }) => !inHand.includes(id)).map(({ id, title, time }) => ({ id, title, when: when(time) }));
}

/**
 * Takes up a record for a desk: the one of that id, or else the desk's own or latest. It resolves to null if there is none.
 * @param {string} desk
 * @param {string} id
 */
export async function load(desk, id) {
  if (afresh && !id && desk === "") return null;
  const works = await all();
  const wanted = id || remembered(desk);
  const work = works.find((work) => work.id === wanted) ?? works.find((work) => !id && work.desk === desk);
  if (!work) return null;
  const store = (await begin("readonly")).objectStore("files");
  /** @type {(Files | undefined)[]} */
  const files = await Promise.all(work.keys.map((key) => store.get([work.id, key])));
  detach(desk);
  const release = work.desk !== desk ? undefined : navigator.locks ? await lock(work.id) : work.id === remembered(desk) ? () => {} : undefined;
  if (release) held.set(desk, { id: work.id, keys: work.keys.filter((_, i) => files[i]), release });
  if (release) remembered(desk, work.id);
  return { head: work.head, files: files.flatMap((content) => content ?? []) };
}

/** How many bytes of files a save has on their way at once. The browser holds a copy of them until they are written. */
const mostUnwritten = 16 << 20;

/**
 * Writes a desk's record whole, or not at all.
 * @param {Omit<Work, "id" | "time">} work
 * @param {(index: number, use: (files: Files) => void) => void} lend Shows the files of one of its keys for a moment.
 */
export async function save(work, lend) {
  let record = held.get(work.desk);
  if (!record) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const locked = lock(id); // not awaited: no other tab knows the id, and the page may be closing
    held.set(work.desk, (record = { id, keys: [], release: () => locked.then((release) => release?.()) }));
  }
  const { id, keys } = record;
  const transaction = await begin("readwrite");
  const files = transaction.objectStore("files");
  /** @type {Promise<unknown>[]} */
  const writes = [
    transaction.objectStore("works").put({ ...work, id, time: Date.now() }),
    ...keys.filter((key) => !work.keys.includes(key)).map((key) => files.delete([id, key])),
  ];
  const writeFiles = async () => {
    let unwritten = 0;
    for (const [index, key] of work.keys.entries()) {
      if (keys.includes(key)) continue;
      if (unwritten > mostUnwritten) unwritten = await Promise.all(writes).then(() => 0);
      lend(index, (content) => {
        writes.push(files.put(content, [id, key]));
        for (const [, data] of content) unwritten += data.length;
      });
    }
    transaction.commit(); // now, in case the page is closing
    await Promise.all(writes);
  };
  await Promise.all([writeFiles(), transaction.done]).catch((cause) => {
    throw transaction.error?.name === "QuotaExceededError" ? new Error("its storage is full", { cause }) : cause;
  });
  record.keys = work.keys;
  remembered(work.desk, id);
}

/** @param {string} id */
export async function forget(id) {
  const release = await lock(id);
  if (navigator.locks && !release) throw new Error("another tab has it open");
  const transaction = await begin("readwrite");
  await Promise.all([transaction.objectStore("works").delete(id), transaction.objectStore("files").delete(IDBKeyRange.bound([id], [id, []])), transaction.done]).finally(release);
}
