// Saving a page as it is typed. The server merges, so each save says what it began from.
//
// Whatever is not saved yet is kept in the browser. It goes on being sent after the editor has
// closed, and after a reload as soon as the journal is opened.
import { openDialog } from "../dialog.js";
import * as storage from "../drafts/storage.js";
import { reasonOf, toast } from "../refusals.js";
import { route } from "../routes.js";
import { request } from "./requests.js";

/** @typedef {{ title: string, folder: string, text: string }} Words */
/** @typedef {{ key: string, words: Words }} Sending It is sent again, as it is, until answered. */
/** @typedef {{ base: Words, typed: Words, sending?: Sending }} Unsaved */
/** @typedef {"saving" | "saved" | "offline" | "refused"} State */
/** @typedef {{ show: (state: State, reason?: string) => void, take: (words: Words) => void }} Editor */

const SUBJECT = "journal";
const PAUSE_MS = 700;
const LONGEST_WAIT_MS = 4000;
const RETRY_MS = 3000;
const MALFORMED = 400;
const TOO_OFTEN = 429;

/** @type {Map<string, Autosave>} */
const pages = new Map();

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
// The server remembers the latest key of each sender, so that it takes no save twice.
const [SENDER] = crypto.getRandomValues(new Uint32Array(1));

/** @returns {Record<string, Unsaved>} By page. */
const stored = () => /** @type {any} */ (storage.load(SUBJECT) ?? {});

/**
 * @param {Words} one
 * @param {Words} other
 */
export const isSame = (one, other) =>
  one.title === other.title && one.folder === other.folder && one.text === other.text;

class Autosave {
  /** @type {Editor | null} */
  editor = null;
  /** @type {Promise<boolean> | null} */
  #underway = null;
  /** The status with which the latest save was refused, if it was. */
  refusal = 0;
  #timer = 0;
  #dueBy = Infinity;

  /**
   * @param {string} page
   * @param {Unsaved} unsaved
   */
  constructor(page, { base, typed, sending }) {
    this.page = page;
    this.base = base;
    this.typed = typed;
    this.sending = sending;
  }

  get isSaved() {
    return !this.sending && isSame(this.base, this.typed);
  }

  /** @param {Words} words What the editor holds, and the server too. */
  rest(words) {
    this.base = words;
    this.typed = words;
  }

  /** @param {Words} words */
  type(words) {
    this.typed = words;
    this.#store();
    this.editor?.show("saving");
    this.#dueBy = Math.min(this.#dueBy, Date.now() + LONGEST_WAIT_MS);
    this.#saveIn(Math.min(PAUSE_MS, this.#dueBy - Date.now()));
  }

  /** Makes what was typed a new page of this seat's own. Returns its id. */
  moveToNewPage() {
    const [page, { typed }] = [newId(), this];
    autosaveFor(page, { title: "", folder: "", text: "" }).type(typed);
    this.rest(typed);
    this.#store();
    return page;
  }

  /** Saves even a blank page, which a picture needs to belong to. */
  async create() {
    if (!(await this.save())) return false;
    this.#prepare();
    return this.save();
  }

  /** Resolves to whether everything typed so far is saved. */
  save() {
    this.#underway ??= this.#sendAll().finally(() => {
      this.#underway = null;
    });
    return this.#underway;
  }

  /** @param {number} ms */
  #saveIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), ms);
  }

  #store() {
    const { [this.page]: _, ...all } = stored();
    const { base, typed, sending } = this;
    if (!this.isSaved) all[this.page] = { base, typed, sending };
    if (Object.keys(all).length) storage.save(SUBJECT, /** @type {any} */ (all));
    else storage.remove(SUBJECT);
  }

  #prepare() {
    this.sending ??= { key: `${SENDER}-${newId()}`, words: this.typed };
    this.#store();
    return this.sending;
  }

  async #sendAll() {
    this.#dueBy = Infinity;
    while (!this.isSaved) {
      try {
        if (!(await this.#send(this.#prepare()))) return false;
      } catch {
        this.editor?.show("offline");
        this.#saveIn(RETRY_MS);
        return false;
      }
    }
    this.editor?.show("saved");
    return true;
  }

  /**
   * Resolves to whether it was taken, and rejects if that is not known.
   * @param {Sending} sending
   */
  async #send({ key, words }) {
    const body = new URLSearchParams({ page: this.page, key });
    for (const [part, some] of Object.entries({ base: this.base, words })) {
      for (const [name, value] of Object.entries(some)) body.set(`${part}.${name}`, value);
    }
    const response = await request(route("journal-save"), { body });
    if (response.status >= 500 || response.status === TOO_OFTEN) throw new Error("Try again");
    const answer = await (response.ok ? response.json() : reasonOf(response));
    this.sending = undefined;
    this.refusal = response.ok ? 0 : response.status;
    if (response.ok) this.base = words;
    this.#store();
    if (!response.ok && this.editor) this.editor.show("refused", answer);
    else if (!response.ok) toast(`“${words.title || "A page"}” is not saved. ${answer}`);
    else if (this.isSaved) this.editor?.take(answer);
    return response.ok;
  }
}

/**
 * The one that is at work on a page, if it has anything unsaved.
 * @param {string} page
 * @param {Words} words As the server last had them.
 */
export function autosaveFor(page, words) {
  const [known, left] = [pages.get(page), stored()[page]];
  const unsaved = left ?? { base: words, typed: words };
  const autosave = known && !known.isSaved ? known : new Autosave(page, unsaved);
  pages.set(page, autosave);
  return autosave;
}

/** What its page no longer takes, as when that was deleted meanwhile, is put before its writer. */
export async function saveWhatWasLeft() {
  for (const [page, { base }] of Object.entries(stored())) {
    const autosave = autosaveFor(page, base);
    if ((await autosave.save()) || !autosave.refusal || autosave.editor) continue;
    const place = autosave.refusal === MALFORMED ? page : autosave.moveToNewPage();
    await openDialog(`journal-edit?page=${place}`);
    if (place !== page) toast("That page did not take what you wrote, so here is your own copy.");
    return;
  }
}

function saveAll() {
  for (const autosave of pages.values()) if (!autosave.isSaved) autosave.save();
}

addEventListener("online", saveAll);
document.addEventListener("visibilitychange", saveAll);
