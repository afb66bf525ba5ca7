// localStorage, with memory as a stand-in where the browser refuses it.

const PREFIX = "jazz ";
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

export function keysStartingWith(start) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Only those in memory, then.
  }
  return [...keys].filter((key) => key.startsWith(start));
}
