// Installs the command with "go install" from a git URL, and serves the playground with it.

import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { checkout, expectToWork, test } from "./sandbox";

const module = "github.com/lanewise/lanewise";

test("go install gives a command that builds the site once", async ({ sandbox, playground }) => {
  test.setTimeout(900_000);
  const goSetting = (name: string) => sandbox.run(["go", "env", name], checkout);
  // "go install" reads the go.mod of dependencies that a build of the checkout never fetches.
  await sandbox.run(["go", "mod", "graph"], checkout);
  Object.assign(sandbox.env, {
    // The caches of builds and packages are shared, and dependencies come from the usual one.
    GOCACHE: await goSetting("GOCACHE"),
    GOPROXY: pathToFileURL(`${await goSetting("GOMODCACHE")}/cache/download`).href,
    npm_config_cache: await sandbox.run(["npm", "config", "get", "cache"]),
    GOFLAGS: "-modcacherw -trimpath",
    GOMODCACHE: sandbox.path("modules"),
    GOBIN: sandbox.path("bin"),
    XDG_CACHE_HOME: sandbox.path("cache"),
  });
  // macOS finds the user's cache from HOME alone.
  if (process.platform === "darwin") sandbox.env.HOME = sandbox.directory;
  await sandbox.run(["go", "install", `${module}/cmd/lanewise@main`], sandbox.directory, {
    ...sandbox.env,
    GOPRIVATE: module,
    GOSUMDB: "off",
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${await sandbox.publish()}.insteadOf`,
    GIT_CONFIG_VALUE_0: `https://${module}`,
  });
  const serve = [sandbox.path("bin/lanewise"), "serve", "--data", "shares"];
  const withNoTools = { ...sandbox.env, PATH: "" };

  await expect(sandbox.start(serve, withNoTools)).rejects.toThrow(
    /status 2.*PATH lacks:\s+go .*node.*npm.*bash/s,
  );

  const first = await sandbox.start(serve);
  expect(first.progress).toMatch(/done once.*Installing npm packages.*Building the site/s);
  const site = first.progress.match(/playground into (.*)/)?.[1];
  expect(site).toContain(sandbox.directory);
  expect(readdirSync(`${site}/..`)).toHaveLength(1);

  const second = await sandbox.start(serve, withNoTools);
  expect(second.progress).toBe("");
  await expectToWork(playground, second.url);
});
