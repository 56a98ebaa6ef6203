// The inside of the Share menu. A link can be longer than vugu can carry, so it lives here.

import { button, create } from "../dom";
import {
  encodeFragment,
  formatVersion,
  NoServerError,
  type SharedProgram,
  storeShare,
} from "../links";
import { site } from "./links";

const shortNote = "Anyone with this link can read the program as it is now.";
const longNote = "The program is packed into the link itself, and is stored nowhere else.";

export class ShareView {
  private readonly link = create("input", {
    readOnly: true,
    ariaLabel: "Link",
    className: "outlined",
  });
  private readonly copyButton = button("Copy", () => this.copy(), { className: "primary" });
  private readonly note = create("p", { role: "status", className: "hint" });
  readonly element = create("div", {}, this.link, this.copyButton, this.note);
  /** The JSON of the program that the link is for, or is being made for. */
  private shared = "";

  constructor() {
    this.link.onfocus = () => this.link.select();
    this.show("", "");
  }

  async share(unversioned: Omit<SharedProgram, "version">): Promise<void> {
    const program = { version: formatVersion, ...unversioned };
    const json = JSON.stringify(program);
    if (json === this.shared) return;
    this.shared = json;
    this.show("", "Making a link…");
    const { link, note, isFinal } = await makeLink(program);
    if (json !== this.shared) return;
    if (!isFinal) this.shared = "";
    this.show(link, note);
    this.link.focus();
  }

  showError(reason: string): void {
    this.shared = "";
    this.show("", reason);
  }

  private show(link: string, note: string): void {
    this.link.value = link;
    this.link.disabled = this.copyButton.disabled = link === "";
    this.copyButton.textContent = "Copy";
    this.note.textContent = note;
  }

  private async copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.link.value);
      this.copyButton.textContent = "Copied";
    } catch {
      this.note.textContent =
        "The browser keeps the clipboard shut. Copy the selected link by hand.";
      this.link.focus();
    }
  }
}

/** Only a short link is final: a server that has rejected may accept the next time. */
async function makeLink(program: SharedProgram) {
  try {
    return { link: (await storeShare(site, program)).href, note: shortNote, isFinal: true };
  } catch (error) {
    const rejection = error instanceof NoServerError ? "" : `${(error as Error).message} `;
    return encodeFragment(program).then(
      (fragment) => ({ link: site.href + fragment, note: rejection + longNote, isFinal: false }),
      (error: Error) => ({ link: "", note: error.message, isFinal: false }),
    );
  }
}
