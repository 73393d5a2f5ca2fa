// One thread of the server's pool.
import { parentPort } from "node:worker_threads";
import { COMPUTATIONS } from "../src/server/threads/computations.js";
import { answerOrders } from "../src/server/threads/thread.js";

answerOrders(parentPort!, COMPUTATIONS);
