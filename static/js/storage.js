// localStorage, falling back to memory where the browser refuses it.

import { isPhoneEdition } from "./urls.js";

// One host may serve the phone edition from several folders.
const PREFIX = isPhoneEdition ? `jazz ${new URL(".", location).pathname} ` : "jazz ";
const inMemory = new Map();

export function read(key) {
  try {
    return inMemory.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    inMemory.delete(key);
  } catch {
    inMemory.set(key, value);
  }
}

export function remove(key) {
  inMemory.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Nothing was stored there.
  }
}

/** Whether every value would survive a reload. */
export const isAllPersisted = () => inMemory.size === 0;

export function keysStartingWith(prefix) {
  const keys = new Set(inMemory.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Without localStorage, only the keys in memory exist.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** Used in place of `crypto.randomUUID`, which needs https. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
