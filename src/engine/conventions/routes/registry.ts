import type { Convention } from "../convention.js";
import { ASPNET } from "./aspnet.js";
import { AXUM } from "./axum.js";
import { CLIENTS } from "./clients.js";
import { DJANGO_URLS } from "./django.js";
import { EXPRESS } from "./express.js";
import { FLASK } from "./flask.js";
import { GO_HTTP } from "./go.js";
import { KTOR } from "./ktor.js";
import { LARAVEL_ROUTES } from "./laravel.js";
import { NEST } from "./nest.js";
import { RAILS_PATHS } from "./rails.js";
import { SPRING } from "./spring.js";

export const HTTP_ROUTES: readonly Convention[] = [
  ASPNET,
  AXUM,
  CLIENTS,
  DJANGO_URLS,
  EXPRESS,
  FLASK,
  GO_HTTP,
  KTOR,
  LARAVEL_ROUTES,
  NEST,
  RAILS_PATHS,
  SPRING,
];
