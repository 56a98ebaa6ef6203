// Gives tests a WebGPU that runs on the processor, so that they need no GPU.

import type { Fixtures, PlaywrightWorkerOptions } from "@playwright/test";
import { test as base } from "./playground";

const args = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
  "--disable-quic",
];

export const withWebGPU: Fixtures<object, object, object, PlaywrightWorkerOptions> = {
  launchOptions: ({ launchOptions }, use) => use({ ...launchOptions, args }),
};

export const test = base.extend(withWebGPU);
