import { CARGO } from "./cargo.js";
import { CMAKE } from "./cmake.js";
import { COMPOSE, DOCKERFILE } from "./docker.js";
import type { ManifestFormat } from "./format.js";
import { GO_MOD, GO_WORK } from "./go.js";
import { GRADLE, GRADLE_CATALOG, GRADLE_SETTINGS } from "./gradle.js";
import { MAKE } from "./make.js";
import { MAVEN } from "./maven.js";
import { MSBUILD } from "./msbuild.js";

export const COMPILED_FORMATS: readonly ManifestFormat[] = [
  GO_MOD,
  GO_WORK,
  CARGO,
  MAVEN,
  GRADLE,
  GRADLE_SETTINGS,
  GRADLE_CATALOG,
  MSBUILD,
  CMAKE,
  MAKE,
  DOCKERFILE,
  COMPOSE,
];
