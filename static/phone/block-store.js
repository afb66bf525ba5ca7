// Stores files in IndexedDB, as blocks. Each commit is one transaction and gets a new generation
// id. A tab that loaded an older generation cannot commit (optimistic locking).

export const BLOCK_BYTES = 16 * 1024;

const STORES = ["state", "blocks"];
const EMPTY = { generation: "", sizes: {} };

export class WriteConflictError extends Error {}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

const blocksFrom = (name, first) => IDBKeyRange.bound([name, first], [name, Infinity]);

export class BlockStore {
  #name;
  #database;

  constructor(name) {
    this.#name = name;
  }

  async generation() {
    // Safari drops the connection of a page that has been in the background.
    const read = async () => this.#state(await this.#begin("readonly"));
    const { generation } = await read().catch(() => {
      this.#close();
      return read();
    });
    return generation;
  }

  /** The generation, and each file's bytes by its name. */
  async load() {
    const transaction = await this.#begin("readonly");
    const { generation, sizes } = await this.#state(transaction);
    const files = Object.entries(sizes).map(async ([name, size]) => {
      const blocks = await resultOf(transaction.objectStore("blocks").getAll(blocksFrom(name, 0)));
      if (blocks.length !== Math.ceil(size / BLOCK_BYTES)) throw new Error(`${name} is not whole`);
      const bytes = new Uint8Array(size);
      for (const [index, block] of blocks.entries()) bytes.set(block, index * BLOCK_BYTES);
      return [name, bytes];
    });
    return { generation, files: await Promise.all(files) };
  }

  /** Resolves to the new generation once the data is on disk. `blocks` are [name, index, bytes]. */
  async commit(basedOn, sizes, blocks) {
    const transaction = await this.#begin("readwrite", { durability: "strict" });
    const before = await this.#state(transaction);
    if (before.generation !== basedOn) throw new WriteConflictError();
    const generation = crypto.randomUUID();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(generation);
      transaction.onabort = () => reject(transaction.error);
      try {
        const store = transaction.objectStore("blocks");
        for (const [name, size] of Object.entries(before.sizes)) {
          const now = sizes[name] ?? 0;
          if (now < size) store.delete(blocksFrom(name, Math.ceil(now / BLOCK_BYTES)));
        }
        for (const [name, index, bytes] of blocks) store.put(bytes, [name, index]);
        transaction.objectStore("state").put({ generation, sizes }, "files");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  async #state(transaction) {
    return (await resultOf(transaction.objectStore("state").get("files"))) ?? EMPTY;
  }

  async #begin(mode, options) {
    if (!this.#database) {
      const opening = indexedDB.open(this.#name);
      opening.onupgradeneeded = () => {
        for (const store of STORES) opening.result.createObjectStore(store);
      };
      this.#database = await resultOf(opening);
      this.#database.onversionchange = () => this.#close();
    }
    return this.#database.transaction(STORES, mode, options);
  }

  #close() {
    this.#database?.close();
    this.#database = undefined;
  }
}
