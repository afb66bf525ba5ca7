// The folder that holds the database and its backups. Python sees files in Pyodide's in-memory file
// system, and this class mirrors them to a BlockStore. Only the blocks that were written are
// stored.

import { BLOCK_BYTES } from "./block-store.js";

export const DATA_FOLDER = "/data";

const blockOf = (position) => Math.floor(position / BLOCK_BYTES);

export class DataFolder {
  #fs;
  #blockStore;
  #generation = null;
  /** By file name: the file's `node` and `size` when it was last stored. */
  #stored = new Map();
  /** By node: the blocks written since the file was last stored. */
  #written = new Map();

  constructor(fs, blockStore) {
    this.#fs = fs;
    this.#blockStore = blockStore;
    fs.mkdirTree(DATA_FOLDER);
    this.#watchWrites();
  }

  /** Reloads the files if another tab has committed, or if this tab's last commit failed. */
  async reloadIfStale(closeFiles) {
    if (this.#generation === (await this.#blockStore.generation())) return;
    this.#generation = null;
    const { generation, files } = await this.#blockStore.load();
    closeFiles();
    for (const [name] of this.#nodes()) this.#fs.unlink(`${DATA_FOLDER}/${name}`);
    for (const [name, bytes] of files) {
      const path = `${DATA_FOLDER}/${name}`;
      this.#fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#fs.writeFile(path, bytes, { canOwn: true });
    }
    this.#markStored(generation);
  }

  /** Resolves to whether there was anything to store. */
  async persist() {
    const nodes = this.#nodesToStore();
    const blocks = nodes.flatMap(([name, node]) => {
      return this.#changedBlocks(name, node).map((index) => {
        const end = Math.min((index + 1) * BLOCK_BYTES, node.usedBytes);
        return [name, index, node.contents.slice(index * BLOCK_BYTES, end)];
      });
    });
    const isSame = ([name, node]) => this.#stored.get(name)?.size === node.usedBytes;
    const hasSameFiles = nodes.length === this.#stored.size && nodes.every(isSame);
    if (blocks.length === 0 && hasSameFiles) return false;
    const sizes = Object.fromEntries(nodes.map(([name, node]) => [name, node.usedBytes]));
    const basedOn = this.#generation;
    this.#generation = null;
    this.#markStored(await this.#blockStore.commit(basedOn, sizes, blocks));
    return true;
  }

  #changedBlocks(name, node) {
    const written = this.#stored.get(name)?.node === node && this.#written.get(node);
    if (written) return [...written];
    return Array.from({ length: Math.ceil(node.usedBytes / BLOCK_BYTES) }, (_, index) => index);
  }

  #markStored(generation) {
    const nodes = this.#nodesToStore();
    this.#generation = generation;
    this.#stored = new Map(nodes.map(([name, node]) => [name, { node, size: node.usedBytes }]));
    this.#written = new Map(nodes.map(([, node]) => [node, new Set()]));
  }

  /**
   * Skips the -shm file, which SQLite rebuilds, and empty files, as the write-ahead log nearly
   * always is.
   */
  #nodesToStore() {
    return this.#nodes().filter(([name, node]) => node.usedBytes > 0 && !name.endsWith("-shm"));
  }

  #nodes(folder = this.#fs.lookupPath(DATA_FOLDER).node, prefix = "") {
    return Object.entries(folder.contents).flatMap(([name, node]) => {
      const isFolder = this.#fs.isDir(node.mode);
      return isFolder ? this.#nodes(node, `${prefix}${name}/`) : [[prefix + name, node]];
    });
  }

  /** Hooks `write` and `setattr`, the only two operations that change an in-memory file. */
  #watchWrites() {
    const operations = this.#fs.filesystems.MEMFS.ops_table.file;
    const { write } = operations.stream;
    const { setattr } = operations.node;
    operations.stream.write = (stream, buffer, offset, length, position, canOwn) => {
      const written = this.#written.get(stream.node);
      // A write past the end also fills the gap before it.
      const first = blockOf(Math.min(position, stream.node.usedBytes));
      const last = length > 0 ? blockOf(position + length - 1) : -1;
      for (let index = first; written && index <= last; index += 1) written.add(index);
      return write(stream, buffer, offset, length, position, canOwn);
    };
    operations.node.setattr = (node, attributes) => {
      const isResized = attributes.size !== undefined && attributes.size !== node.usedBytes;
      if (isResized) this.#written.delete(node);
      setattr(node, attributes);
    };
  }
}
