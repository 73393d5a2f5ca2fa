import { Refusal } from "../../platform/control/refusal.js";
import type { ServiceSettings } from "../../platform/settings/service.js";

const RETRY_SECONDS = 1;

/**
 * Bounds the requests that wait for a thread. It decides before a request has done anything, and one
 * that it lets in is never refused later, so a refusal leaves nothing half done.
 */
export class Admission {
  #underWay = 0;

  constructor(private readonly settings: Pick<ServiceSettings, "threads" | "queueLength">) {}

  /** Requests that are computed, or wait to be. */
  get underWay(): number {
    return this.#underWay;
  }

  async run<Reply>(answer: () => Promise<Reply>): Promise<Reply> {
    const { threads, queueLength } = this.settings;
    if (this.#underWay >= threads + queueLength) {
      throw new Refusal(
        "busy",
        `The server is busy: its queue of ${queueLength} is full (MADEBOOK_QUEUE_LENGTH). Nothing was done. Try again in ${RETRY_SECONDS} s.`,
        { retry_after: RETRY_SECONDS },
      );
    }
    this.#underWay++;
    try {
      return await answer();
    } finally {
      this.#underWay--;
    }
  }
}
