import type { Plugin } from "vite";
import type { PluginOptions } from "./index.js";

/** Compiles each imported .ispc or .slang file to its JavaScript binding. */
export default function lanewise(options?: PluginOptions): Plugin;
