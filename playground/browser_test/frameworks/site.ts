// What each framework's test site provides. The same module renders in Node and hydrates in a page.

export interface Site {
  renderHTML(): Promise<string>;
  /** Resolves when hydration has finished. */
  hydrate(container: Element): Promise<void>;
}

export function createProgram(name: string): string {
  return `export void main() { print("${name}"); }`;
}
