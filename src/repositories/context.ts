import type { Logger } from "pino";
import type { AddressGuard } from "../access/addresses.js";
import type { Cipher } from "../access/cipher.js";
import type { Database } from "../control/database.js";
import type { Queue } from "../queue/queue.js";
import type { ServiceSettings } from "../settings/service.js";
import type { Storage } from "./storage.js";

/** What work on repositories needs of the running service. */
export interface RepositoryContext {
  readonly settings: ServiceSettings;
  readonly database: Database;
  readonly queue: Queue;
  readonly cipher: Cipher;
  readonly addresses: AddressGuard;
  readonly storage: Storage;
  readonly log: Logger;
}
