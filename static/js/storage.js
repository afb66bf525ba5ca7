// localStorage, with memory as a stand-in where the browser refuses it.

import { isOnPhone } from "./address.js";

// One host may serve the phone edition from several folders.
const PREFIX = isOnPhone ? `jazz ${new URL(".", location).pathname} ` : "jazz ";
const unstored = new Map();

export function read(key) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export function remove(key) {
  unstored.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Nothing was stored there.
  }
}

/** Whether all would outlast a reload. */
export const isAllStored = () => unstored.size === 0;

export function keysStartingWith(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
    }
  } catch {
    // Only those in memory, then.
  }
  return [...keys].filter((key) => key.startsWith(start));
}

/** `crypto.randomUUID` needs https. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
