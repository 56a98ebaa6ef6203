// A view of compiler output whose lines light up with the source lines that they came from.

import type { Extension } from "@codemirror/state";
import type { Origins } from "../protocol";
import { LineOrigins, type Pointing } from "./pointing";
import { Viewer } from "./viewer";

export class Listing extends Viewer {
  private origins = new LineOrigins();

  constructor(label: string, language: Extension, pointing: Pointing) {
    const link: { origins?: () => LineOrigins } = {};
    super(label, [language, pointing.link(() => link.origins?.() ?? new LineOrigins())]);
    link.origins = () => this.origins;
  }

  show(text: string, origins?: Origins): void {
    this.origins = LineOrigins.decode(origins);
    this.setText(text);
  }
}
