// Writing a page: it saves itself, and shows what others type in it.
import { openDialog } from "../dialog.js";
import { reasonOf, UNREACHABLE } from "../refusals.js";
import { autosaveFor, isSame, newId } from "./autosave.js";
import { offerLinks } from "./link_choices.js";
import { request } from "./requests.js";
import { insert, replaceText } from "./text_area.js";

/** @typedef {import("./autosave.js").Words} Words */

const UPLOAD_SECONDS = 300;
const STATES = {
  saving: "Saving…",
  saved: "Saved",
  offline: "Kept on this device until the table is back",
  refused: "Not saved, but kept on this device",
};

/** @type {Editor | null} */
let current = null;

class Editor {
  #isComposing = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    /** @type {(selector: string) => any} */
    const part = (selector) => root.querySelector(selector);
    /** @type {Record<"title" | "folder" | "file", HTMLInputElement>} */
    this.fields = {
      title: part("[name=title]"),
      folder: part("[name=folder]"),
      file: part("[type=file]"),
    };
    /** @type {HTMLTextAreaElement} */
    this.area = part("textarea");
    /** @type {HTMLElement} */
    this.state = part("#page-state span");
    /** @type {HTMLElement} */
    this.problem = part("#page-problem");
    this.isWritten = "written" in root.dataset;
    const drawn = this.#words("defaultValue");
    this.autosave = autosaveFor(root.dataset.page || newId(), drawn);
    this.autosave.editor = this;
    // On a slow network, typing can begin before this script has come.
    if (!isSame(drawn, this.#words())) this.autosave.type(this.#words());
    offerLinks(this.area, part("#link-choices"), this.#address("links"));
    this.#listen();
    this.#begin();
  }

  /** @param {string} name */
  #address(name) {
    return `${this.root.dataset[name]}?page=${this.autosave.page}`;
  }

  #begin() {
    const { title, folder, text } = this.autosave.typed;
    [this.fields.title.value, this.fields.folder.value, this.area.value] = [title, folder, text];
    if (this.autosave.isSaved) this.refresh();
    else this.autosave.save();
    this.area.setSelectionRange(text.length, text.length);
    (title ? this.area : this.fields.title).focus();
  }

  #listen() {
    const { root, area, fields } = this;
    root.addEventListener("input", ({ target }) => {
      if (target !== fields.file) this.autosave.type(this.#words());
    });
    area.addEventListener("compositionstart", () => {
      this.#isComposing = true;
    });
    area.addEventListener("compositionend", () => {
      this.#isComposing = false;
      this.refresh();
    });
    area.addEventListener("paste", (event) => {
      if (!event.clipboardData?.getData("text")) this.#takeFile(event, event.clipboardData);
    });
    area.addEventListener("drop", (event) => this.#takeFile(event, event.dataTransfer));
    fields.file.addEventListener("change", (event) => this.#takeFile(event, fields.file));
    root.addEventListener("click", ({ target }) => {
      const button = target instanceof Element ? target.closest("button") : null;
      if (button?.matches("[data-choose-picture]")) fields.file.click();
      if (button?.matches("[data-start-link]")) insert(area, "[[");
      if (button?.matches("[data-finish]")) this.#finish();
    });
  }

  /**
   * @param {"value" | "defaultValue"} value
   * @returns {Words}
   */
  #words(value = "value") {
    const { title, folder } = this.fields;
    return { title: title[value], folder: folder[value], text: this.area[value] };
  }

  /** @param {string} reason */
  #complain(reason) {
    this.problem.textContent = reason;
    this.problem.hidden = !reason;
    if (reason) this.problem.scrollIntoView({ block: "center" });
  }

  /**
   * @param {import("./autosave.js").State} state
   * @param {string} reason
   */
  show(state, reason = "") {
    if (this.state.textContent !== STATES[state]) this.state.textContent = STATES[state];
    if (state === "saved" || state === "refused") this.#complain(reason);
  }

  /** @param {Words} words The page as the server has it, while nothing here is unsaved. */
  take(words) {
    this.isWritten = true;
    if (this.#isComposing) return; // the keyboard would lose its half-made word
    for (const name of /** @type {const} */ (["title", "folder"])) {
      const field = this.fields[name];
      if (field.value && field !== document.activeElement) field.value = words[name];
    }
    replaceText(this.area, words.text);
    this.autosave.rest(this.#words());
  }

  async refresh() {
    const { typed, isSaved } = this.autosave;
    if (!isSaved) return;
    const response = await request(this.#address("words")).catch(() => null);
    const words = response?.status === 200 && (await response.json().catch(() => null));
    if (words && typed === this.autosave.typed && this.autosave.isSaved) this.take(words);
  }

  /**
   * @param {Event} event
   * @param {{ files: FileList | null } | null} source
   */
  async #takeFile(event, source) {
    const file = source?.files?.[0];
    if (!file) return;
    event.preventDefault();
    this.state.textContent = "Sending the picture…";
    const reason = await this.#upload(file).catch(() => UNREACHABLE);
    this.fields.file.value = "";
    if (!reason) return;
    this.state.textContent = "The picture was not added";
    this.#complain(reason);
  }

  /**
   * Resolves to why it was refused, if it was.
   * @param {File} file
   */
  async #upload(file) {
    if (!(this.isWritten || (await this.autosave.create()))) {
      return this.problem.textContent || UNREACHABLE;
    }
    this.state.textContent = "Sending the picture…";
    const body = new FormData();
    body.set("picture", file);
    const address = this.#address("addPicture");
    const response = await request(address, { body, seconds: UPLOAD_SECONDS });
    if (!response.ok) return reasonOf(response);
    const isMidLine = /[^\n]$/.test(this.area.value.slice(0, this.area.selectionEnd));
    insert(this.area, `${isMidLine ? "\n" : ""}${(await response.json()).markup}\n`);
    return "";
  }

  async #finish() {
    if (!(await this.autosave.save()) || current !== this) return;
    openDialog(this.isWritten ? `journal-page?page=${this.autosave.page}` : "journal");
  }

  leave() {
    this.autosave.editor = null;
    this.autosave.save();
  }
}

/** Call whenever the dialog has been drawn or closed. */
export function openEditor() {
  const root = document.querySelector("dialog[open] #page-editor");
  if (root === (current?.root ?? null)) return;
  current?.leave();
  current = root instanceof HTMLElement ? new Editor(root) : null;
}

document.getElementById("dialog")?.addEventListener("close", openEditor);
document.addEventListener("table:changed", () => current?.refresh());
