// The events that TypeScript sends to Go, where `App.Handle` in ui/app.go receives them.

import type { DiffSettings } from "../diff/tab";
import type { Exploration } from "../explorer/state";
import type { ParsedFlags } from "../flags/parse";
import type { Result, SourceFile } from "../protocol";
import type { ControlValues } from "../runner/controls";
import type { RunState } from "../runner/runner";
import type { Link } from "./links";
import type { Archive } from "./opening";

export type PageEvent =
  | { kind: "edited" | "rewritten" | "opened"; files: SourceFile[]; archive?: Archive }
  | { kind: "flagsParsed"; flags: ParsedFlags & { text: string } }
  | { kind: "diffChanged"; diff: DiffSettings }
  | {
      kind: "compiled" | "translated";
      compiled: Result & { moduleBytes: number; milliseconds: number };
    }
  | { kind: "ran"; state: RunState; message?: string }
  | { kind: "declined"; message: string; isPermanent: boolean }
  | { kind: "explored"; explored: Exploration }
  | { kind: "controlsChanged"; controls: ControlValues }
  | { kind: "linked"; link: Link }
  | { kind: "notice" | "pointed" | "flagsEdited" | "panelRequested"; message: string }
  | { kind: "typingPaused" | "hidden" | "loading" | "loaded" | "run" | "stop" | "pause" };

export type Emit = (event: PageEvent) => void;
