import { join } from "node:path";
import { pino, destination, type Logger } from "pino";
import { Cipher, readOrMakeSecret } from "../access/cipher.js";
import type { Database } from "../control/database.js";
import { openDatabase } from "../control/open.js";
import { InProcessDispatcher } from "../queue/in-process.js";
import { Queue } from "../queue/queue.js";
import type { ServiceSettings } from "../settings/service.js";

/** What one process of the service holds open. */
export interface Service {
  readonly settings: ServiceSettings;
  readonly database: Database;
  readonly queue: Queue;
  readonly cipher: Cipher;
  readonly log: Logger;
  close(): Promise<void>;
}

export async function openService(settings: ServiceSettings): Promise<Service> {
  const log = pino({ level: settings.logLevel }, destination({ fd: 2, sync: true }));
  const [key, ...olderKeys] = settings.secretKeys;
  const keyFile = join(settings.home, "service", "secret.key");
  const cipher = new Cipher(key ?? (await readOrMakeSecret(keyFile)), olderKeys);
  const database = await openDatabase(settings.database);
  const queue = new Queue(new InProcessDispatcher(), log);
  return {
    settings,
    database,
    queue,
    cipher,
    log,
    async close() {
      await queue.dispatcher.close();
      await database.destroy();
    },
  };
}
