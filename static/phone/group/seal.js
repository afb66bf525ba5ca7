// A group's keys. A message is signed and then encrypted, so the relay sees only its size.

const CURVE = { name: "ECDSA", namedCurve: "P-256" };
const SIGNING = { name: "ECDSA", hash: "SHA-256" };
const TOPIC_BYTES = 16;
const SECRET_BYTES = 32;
const NONCE_BYTES = 12;
const SIGNATURE_BYTES = 64;

const { subtle } = crypto;

const random = (length) => crypto.getRandomValues(new Uint8Array(length));
const toText = (bytes) => btoa(String.fromCharCode(...new Uint8Array(bytes)));
const toLinkText = (bytes) => toText(bytes).replace(/\+/g, "-").replace(/\//g, "_").split("=")[0];
const toBytes = (text) => {
  return Uint8Array.from(atob(text.replace(/-/g, "+").replace(/_/g, "/")), (c) => c.charCodeAt(0));
};
const joined = (first, second) => Uint8Array.of(...first, ...new Uint8Array(second));

/** The topic, the secret, and the public and private halves of the signing key. */
export async function freshKeys() {
  const pair = await subtle.generateKey(CURVE, true, ["sign", "verify"]);
  const shown = await subtle.exportKey("raw", pair.publicKey);
  const { d } = await subtle.exportKey("jwk", pair.privateKey);
  return [...[random(TOPIC_BYTES), random(SECRET_BYTES), shown].map(toLinkText), d].join(" ");
}

/** `seal` and `open`, between a piece of a letter and a relay's message, both in base64. */
export async function sealWith(keys) {
  const uses = ["encrypt", "decrypt"];
  const secret = await subtle.importKey("raw", toBytes(keys.secret), "AES-GCM", false, uses);
  const checker = await subtle.importKey("raw", toBytes(keys.public), CURVE, true, ["verify"]);
  const pair = { ...(await subtle.exportKey("jwk", checker)), d: keys.private, key_ops: ["sign"] };
  const signer = keys.private && (await subtle.importKey("jwk", pair, CURVE, false, ["sign"]));

  async function seal(piece) {
    const [bytes, iv] = [toBytes(piece), random(NONCE_BYTES)];
    const signature = signer ? await subtle.sign(SIGNING, signer, bytes) : SIGNATURE_BYTES;
    const signed = joined(new Uint8Array(signature), bytes);
    return toText(joined(iv, await subtle.encrypt({ name: "AES-GCM", iv }, secret, signed)));
  }

  /** Nothing, if the message was not made with this group's secret. */
  async function open(message) {
    try {
      const sealed = toBytes(message);
      const cipher = { name: "AES-GCM", iv: sealed.slice(0, NONCE_BYTES) };
      const signed = await subtle.decrypt(cipher, secret, sealed.slice(NONCE_BYTES));
      const [signature, bytes] = [signed.slice(0, SIGNATURE_BYTES), signed.slice(SIGNATURE_BYTES)];
      const isSigned = await subtle.verify(SIGNING, checker, signature, bytes);
      return { is_signed: isSigned, piece: toText(bytes) };
    } catch {
      return null;
    }
  }

  return { seal, open };
}
