// What outlasts a reload: small values in localStorage, and large ones in IndexedDB. If the browser
// refuses either, the page works on from memory.

const PREFIX = "outflank.1."; // with the version of what is stored

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // The address still has the game.
  }
}

/** @type {(request: IDBRequest) => Promise<any>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @returns {Promise<IDBDatabase>} */
async function openDatabase() {
  const request = indexedDB.open("outflank", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("values");
  return resultOf(request);
}

const database = await openDatabase().catch(() => null);

/** @param {string} key */
export async function recallLarge(key) {
  const store = database?.transaction("values").objectStore("values");
  return store && resultOf(store.get(key)).catch(() => undefined);
}

/**
 * Reads, changes and writes a value in one transaction, so that no other tab's work is lost.
 * @param {string} key
 * @param {(stored: any) => unknown} change
 */
export function changeLarge(key, change) {
  const store = database?.transaction("values", "readwrite").objectStore("values");
  const request = store?.get(key);
  if (request) request.onsuccess = () => store?.put(change(request.result), key);
}
