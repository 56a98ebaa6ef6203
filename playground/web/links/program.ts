// A program as a link carries it. The server's end of the format is playground/share/format.go.

/** Rises when an older page could misread a share. */
export const formatVersion = 1;

/** The most that a share's JSON may take, on the server or unpacked from a link. */
export const maxProgramBytes = 512 * 1024;

export interface SharedProgram {
  version: number;
  /** The text of each file, by name. */
  files: Record<string, string>;
  main: string;
  /** The `lanes`, the image's `width` and `height`, and the values of its `controls`. */
  options?: Record<string, unknown>;
  /** What was open: the `file` in the editor, the results `panel`, the order of the `tabs`. */
  view?: Record<string, unknown>;
}

/** Reads a share's JSON. An error's message is a sentence for the visitor. */
export function parseProgram(json: string): SharedProgram {
  const program = parseObject(json);
  const { version = formatVersion, files, main } = program;
  if (version !== formatVersion) throw new Error("It needs a newer version of Lanewise.");
  const hasMain = isObject(files) && typeof main === "string" && Object.hasOwn(files, main);
  if (!hasMain || Object.values(files).some((text) => typeof text !== "string")) {
    throw new Error("It does not hold a program.");
  }
  return {
    version,
    files: files as Record<string, string>,
    main,
    ...(isObject(program.options) && { options: program.options }),
    ...(isObject(program.view) && { view: program.view }),
  };
}

function parseObject(json: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
