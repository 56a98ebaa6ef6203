// The explorer in the playground, which fetches this file when Passes or Types is first opened.

import type { CompilerClient } from "../compiler/client";
import type { Pointing } from "../editor/pointing";
import { PassesView } from "./passes";
import type { Exploration, Surroundings } from "./state";
import { adoptStyles } from "./styles";
import { TypesView } from "./types";

export function createExplorer(
  compiler: CompilerClient,
  pointing: Pointing,
  onChange: (exploration: Exploration) => void,
) {
  const around: Surroundings = {
    pointing,
    site: new URL(".", import.meta.url),
    locate: (place) => place,
  };
  adoptStyles(document);
  return {
    passes: new PassesView(compiler, around, onChange),
    types: new TypesView(compiler, around),
  };
}
