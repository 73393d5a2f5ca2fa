import type { FastifyInstance, FastifyRequest } from "fastify";
import { operationAt } from "../../protocol/endpoints.js";
import { partsOf, successStatusOf } from "../../protocol/operation.js";
import type { Service } from "../service/service.js";
import { answererOf } from "./answer.js";
import { bearerToken, describeRequest, type Admitted, type Gate } from "./gate.js";
import { parseJson } from "./input.js";
import type { Route } from "./route.js";

export function mountRoute(app: FastifyInstance, service: Service, gate: Gate, route: Route): void {
  const callers = new WeakMap<FastifyRequest, Admitted>();
  const { settings } = service;
  const operation = operationAt(route.endpoint);
  const { method, path } = partsOf(operation.endpoint);
  const answer = answererOf(operation, route);
  app.route({
    method,
    url: path,
    bodyLimit: operation.isWebhook ? settings.webhookBytes : settings.requestBytes,
    async onRequest(request) {
      if (operation.access === "public") return gate.admitAnyone(request);
      callers.set(request, await gate.admit(request, operation.access, bearerToken(request)));
    },
    async handler(request, reply) {
      const bytes = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
      const run = (): Promise<unknown> =>
        answer(service, {
          description: describeRequest(request),
          caller: callers.get(request),
          headers: request.headers,
          bytes,
          params: request.params,
          query: request.query,
          readBody: () => parseJson(bytes),
        });
      const result = await (operation.isQueued ? service.admission.run(run) : run());
      reply.status(successStatusOf(operation)).header("cache-control", "no-store");
      if (operation.contentType) reply.type(operation.contentType);
      return reply.send(result);
    },
  });
}
