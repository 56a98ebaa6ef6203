// The worker that reads or writes one file, makes one call or runs one benchmark. It is never reused.

import { checkBounds } from "./bounds";
import { readContents } from "./contents";
import { type Column, Rows } from "./element";
import { encodeFile } from "./export-file";
import type { Envelope, Job, Order, Outcome, Output, Report } from "./messages";
import { benchmark } from "./timing";
import { Trial } from "./trial";

const maxOutputs = 100;
const maxPlotted = 4;
const stretches = 500;

function report(message: Report, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

const tell = (text: string) => report({ kind: "news", text });

function call(job: Job): Outcome {
  const { outputs, failure } = new Trial(job, tell).observe();
  const warnings =
    outputs.length > maxOutputs ? [`Only the first ${maxOutputs} results are shown.`] : [];
  const summarize = (output: Output) => {
    const rows = new Rows(output.bytes, output.element);
    const plotted = output.element.columns.slice(0, maxPlotted);
    return { ...output, envelopes: plotted.map((column) => envelopeOf(rows, column)) };
  };
  return { outputs: outputs.slice(0, maxOutputs).map(summarize), warnings, failure };
}

function envelopeOf(rows: Rows, column: Column): Envelope {
  const length = Math.min(rows.count, stretches);
  return Array.from({ length }, (_, n) => {
    let [low, high] = [Infinity, -Infinity];
    const end = Math.floor(((n + 1) * rows.count) / length);
    for (let index = Math.floor((n * rows.count) / length); index < end; index++) {
      const value = Number(rows.value(index, column));
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    return { low, high };
  });
}

async function obey({ kind, input }: Order): Promise<void> {
  if (kind === "read") {
    const answer = await readContents(input.file, input.destination, input.reading);
    report({ kind: "done", answer }, [answer.bytes.buffer]);
  } else if (kind === "call") {
    const answer = call(input);
    const arrays = answer.outputs.flatMap(({ bytes, before }) =>
      before ? [bytes, before] : [bytes],
    );
    report(
      { kind: "done", answer },
      arrays.map(({ buffer }) => buffer),
    );
  } else if (kind === "check") {
    report({ kind: "done", answer: checkBounds(input, tell) });
  } else if (kind === "export") {
    const answer = encodeFile(input);
    report({ kind: "done", answer }, [answer.buffer]);
  } else {
    report({ kind: "done", answer: await benchmark(input, tell) });
  }
}

self.onmessage = (event: MessageEvent<Order>) =>
  obey(event.data).catch((error: Error) => report({ kind: "failed", message: error.message }));
