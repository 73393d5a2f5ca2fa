import { startNotifying, stopNotifying } from "../../platform/notifications/outbox.js";
import type { Service } from "./service.js";

/** Only a worker can tell that nobody will send, so a server without the setting changes nothing. */
export async function applyNotifySetting(
  { database, settings, log }: Service,
  isWorker: boolean,
  serverUrl: string | undefined,
): Promise<void> {
  if (settings.notifyUrl !== undefined) {
    const url = serverUrl?.replace(/\/\/(0\.0\.0\.0|\[::\]):/, "//localhost:");
    await startNotifying(database, settings.publicUrl ?? url);
    if (url !== undefined && settings.publicUrl === undefined)
      log.warn(
        `Notifications link to ${url}. Set MADEBOOK_PUBLIC_URL if people use another address.`,
      );
  } else if (isWorker && (await stopNotifying(database))) {
    log.warn("MADEBOOK_NOTIFY_URL is not set here, so notifications are now off.");
  }
}
