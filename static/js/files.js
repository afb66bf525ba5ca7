// Handing a file to the player.

const REVOKE_AFTER_MS = 60_000;

/** The share sheet on a phone that takes this type of file; otherwise a download. */
export async function saveOrShare(file, text) {
  const shared = { files: [file], ...(text && { text }) };
  if (matchMedia("(pointer: coarse)").matches && navigator.canShare?.(shared)) {
    try {
      return await navigator.share(shared);
    } catch (error) {
      if (error.name === "AbortError") return;
      // Refused after all: the type, or too long since the tap.
    }
  }
  download(file);
}

export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}

/** An answer from `request` as a file, named as its header says. */
export function fileOf({ bytes, headers, path, type }) {
  const header = headers.get("Content-Disposition") ?? "";
  const encoded = header.match(/filename\*=UTF-8''([^;]+)/i)?.[1];
  const plain = header.match(/filename="?([^";]+)/)?.[1] ?? path.split("?")[0].split("/").at(-1);
  return new File([bytes], encoded ? decodeURIComponent(encoded) : plain, { type });
}
