// The folder that holds the database and its backups. Python sees it as files, which are only
// memory; this keeps them the same as the vault's. Only the blocks that were written are stored.

import { BLOCK_BYTES } from "./block-store.js";

export const DATA_FOLDER = "/data";

const blockOf = (position) => Math.floor(position / BLOCK_BYTES);

export class DataFolder {
  #fs;
  #blockStore;
  #generation = null;
  /** By name: the file's `node` and `size` as stored. */
  #stored = new Map();
  /** By node: the blocks written since, for the files that are stored. */
  #written = new Map();

  constructor(fs, blockStore) {
    this.#fs = fs;
    this.#blockStore = blockStore;
    fs.mkdirTree(DATA_FOLDER);
    this.#watchWrites();
  }

  /** Reads the files afresh if another tab has stored, or this one has failed to. */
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

  /** SQLite rebuilds its index of the log, and the log itself is nearly always empty. */
  #nodesToStore() {
    return this.#nodes().filter(([name, node]) => node.usedBytes > 0 && !name.endsWith("-shm"));
  }

  #nodes(folder = this.#fs.lookupPath(DATA_FOLDER).node, prefix = "") {
    return Object.entries(folder.contents).flatMap(([name, node]) => {
      const isFolder = this.#fs.isDir(node.mode);
      return isFolder ? this.#nodes(node, `${prefix}${name}/`) : [[prefix + name, node]];
    });
  }

  /** Every file in memory shares these two operations, and changes through no other. */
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
