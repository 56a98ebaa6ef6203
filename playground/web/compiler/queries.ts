// Sends the editor's queries. They have a worker of their own, so that none delays a compile.

import type { Answer, Query, Request, Result } from "../protocol";
import type { CompilerClient } from "./client";

interface Waiting {
  request: Request;
  resolve(result?: Result): void;
}

export class QueryClient {
  private readonly client: CompilerClient;
  /** The newest query of each kind that has not been sent. */
  private readonly waiting = new Map<string, Waiting>();
  private busy = false;

  constructor(compiler: CompilerClient) {
    this.client = compiler.fork();
  }

  /** Resolves to undefined if a newer query of the same kind arrives before this one is sent. */
  run(program: Request, query: Query): Promise<Result | undefined> {
    return new Promise((resolve) => {
      this.waiting.get(query.kind)?.resolve();
      this.waiting.set(query.kind, { request: { ...program, query }, resolve });
      if (!this.busy) this.sendNext();
    });
  }

  async getAnswer(program: Request, query: Query): Promise<Answer | undefined> {
    return (await this.run(program, query))?.answer;
  }

  private sendNext(): void {
    const [next] = this.waiting;
    this.busy = next !== undefined;
    if (!next) return;
    const [kind, { request, resolve }] = next;
    this.waiting.delete(kind);
    void this.client.compileAside(request).then(({ result }) => {
      resolve(result);
      this.sendNext();
    });
  }
}
