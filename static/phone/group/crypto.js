// A group's keys and encryption. A message is signed and then encrypted, so the relay sees only its
// size.

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };
const TOPIC_BYTES = 16;
const SECRET_BYTES = 32;
const NONCE_BYTES = 12;
const SIGNATURE_BYTES = 64;

const { subtle } = crypto;

const random = (length) => crypto.getRandomValues(new Uint8Array(length));
const toBase64 = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
const toBase64Url = (bytes) =>
  toBase64(bytes).replace(/\+/g, "-").replace(/\//g, "_").split("=")[0];
const fromBase64 = (text) => {
  return Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
};
const concat = (first, second) => Uint8Array.of(...first, ...new Uint8Array(second));

/** The topic, the secret, and the public and private halves of the signing key. */
export async function generateKeys() {
  const pair = await subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const publicKey = await subtle.exportKey("raw", pair.publicKey);
  const { d } = await subtle.exportKey("jwk", pair.privateKey);
  return [...[random(TOPIC_BYTES), random(SECRET_BYTES), publicKey].map(toBase64Url), d].join(" ");
}

/**
 * Returns `encrypt`, from one of Python's pieces to a relay message, and `decrypt`, the reverse.
 * All are base64.
 */
export async function createCipher(keys) {
  const usages = ["encrypt", "decrypt"];
  const secret = await subtle.importKey("raw", fromBase64(keys.secret), "AES-GCM", false, usages);
  const verifyKey = await subtle.importKey("raw", fromBase64(keys.public), CURVE, true, ["verify"]);
  const pair = {
    ...(await subtle.exportKey("jwk", verifyKey)),
    d: keys.private,
    key_ops: ["sign"],
  };
  const signKey = keys.private && (await subtle.importKey("jwk", pair, CURVE, false, ["sign"]));

  async function encrypt(piece) {
    const [bytes, iv] = [fromBase64(piece), random(NONCE_BYTES)];
    const signature = signKey ? await subtle.sign(SIGNING, signKey, bytes) : SIGNATURE_BYTES;
    const signed = concat(new Uint8Array(signature), bytes);
    return toBase64(concat(iv, await subtle.encrypt({ name: "AES-GCM", iv }, secret, signed)));
  }

  /** Returns null if the message was not encrypted with this group's secret. */
  async function decrypt(message) {
    try {
      const encrypted = fromBase64(message);
      const algorithm = { name: "AES-GCM", iv: encrypted.slice(0, NONCE_BYTES) };
      const signed = await subtle.decrypt(algorithm, secret, encrypted.slice(NONCE_BYTES));
      const [signature, bytes] = [signed.slice(0, SIGNATURE_BYTES), signed.slice(SIGNATURE_BYTES)];
      const isSigned = await subtle.verify(SIGNING, verifyKey, signature, bytes);
      return { is_signed: isSigned, piece: toBase64(bytes) };
    } catch {
      return null;
    }
  }

  return { encrypt, decrypt };
}
