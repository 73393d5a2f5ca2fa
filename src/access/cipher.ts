import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { link, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { MadebookError, systemCodeOf } from "../model/errors.js";

const FORMAT = "v1";
const ALGORITHM = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts what the service must be able to read again: credentials and webhook secrets. */
export class Cipher {
  readonly #key: Buffer;
  readonly #olderKeys: readonly Buffer[];

  /** Older secrets only decrypt, so that the secret can be changed. */
  constructor(secret: string, olderSecrets: readonly string[] = []) {
    this.#key = keyFrom(secret);
    this.#olderKeys = olderSecrets.map(keyFrom);
  }

  encrypt(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.#key, nonce);
    const body = Buffer.concat([cipher.update(text, "utf8"), cipher.final()]);
    return `${FORMAT}.${Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64url")}`;
  }

  decrypt(stored: string): string {
    const bytes = Buffer.from(stored.slice(FORMAT.length + 1), "base64url");
    for (const key of [this.#key, ...this.#olderKeys]) {
      const text = decryptWith(key, bytes);
      if (text !== undefined) return text;
    }
    throw new MadebookError(
      "access-refused",
      "A stored secret was encrypted with another key. Give every server and worker the same MADEBOOK_SECRET_KEY, or set the secret again.",
    );
  }
}

function keyFrom(secret: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "", "madebook secrets at rest", 32));
}

function decryptWith(key: Buffer, bytes: Buffer): string | undefined {
  const bodyStart = NONCE_BYTES + TAG_BYTES;
  try {
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(ALGORITHM, key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, bodyStart));
    return Buffer.concat([decipher.update(bytes.subarray(bodyStart)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}

/** Makes the file on first use. Of several processes that start at once, one link wins. */
export async function readOrMakeSecret(path: string): Promise<string> {
  const draft = `${path}.${randomBytes(8).toString("hex")}`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, `${randomBytes(32).toString("hex")}\n`, { mode: 0o600, flush: true });
  try {
    await link(draft, path);
  } catch (error) {
    if (systemCodeOf(error) !== "EEXIST") throw error;
  } finally {
    await rm(draft);
  }
  return (await readFile(path, "utf8")).trim();
}
