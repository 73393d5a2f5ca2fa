import { expect, test } from "vitest";
import { defaultApiUrl, projectPath } from "../../src/forges/forge.js";
import { parseLocation, type RemoteLocation } from "../../src/sources/location.js";

test.each([
  ["github", "https://github.com/acme/shop.git", "https://api.github.com", "acme/shop"],
  ["github", "https://git.example:8443/acme/shop", "https://git.example:8443/api/v3", "acme/shop"],
  ["gitlab", "git@gitlab.com:acme/web/shop.git", "https://gitlab.com/api/v4", "acme/web/shop"],
  ["gitea", "ssh://git@git.example:2222/acme/shop.git", "https://git.example/api/v1", "acme/shop"],
  [
    "bitbucket",
    "https://bitbucket.org/acme/shop.git",
    "https://api.bitbucket.org/2.0",
    "acme/shop",
  ],
] as const)("%s at %s", (forge, url, api, path) => {
  expect(defaultApiUrl(forge, parseLocation(url) as RemoteLocation)).toBe(api);
  expect(projectPath(forge, url)).toBe(path);
});
