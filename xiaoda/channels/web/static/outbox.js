// The visitor's messages, kept until the server has them. Any tab may send one, and send it again:
// the server knows it by its id.

const PENDING = "pending ";
const PICTURE_GONE = "图片没有发出，请重新选择。";
const RETRY_PAUSE = 2000;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  #shelf;
  #deliver;
  #onChange;
  #isSending = false;
  #timer;

  /** `deliver(message, file)` gives the server's answer, or null if there was none. */
  constructor(shelf, deliver, onChange) {
    this.#shelf = shelf;
    this.#deliver = deliver;
    this.#onChange = onChange;
  }

  /** Oldest first. One with an `error` waits for the visitor to retry or discard it. */
  get messages() {
    const names = this.#shelf.names().filter((name) => name.startsWith(PENDING));
    const found = names.map((name) => this.#shelf.get(name)).filter(Boolean);
    return found.sort((one, other) => one.order - other.order);
  }

  async add({ text = "", file }) {
    const id = newId();
    if (file) await this.#shelf.setFile(PENDING + id, file);
    const order = Math.max(Date.now(), ...this.messages.map((each) => each.order + 1));
    this.#put({ id, order, text, isPicture: Boolean(file) });
  }

  fileOf({ id }) {
    return this.#shelf.getFile(PENDING + id);
  }

  retry(message) {
    this.#put({ ...message, error: undefined });
  }

  remove(id) {
    this.#shelf.remove(PENDING + id);
    this.#onChange();
  }

  /** One at a time, so that they arrive in order. */
  async flush() {
    if (this.#isSending) return;
    this.#isSending = true;
    clearTimeout(this.#timer);
    let message;
    while ((message = this.messages.find((each) => !each.error))) {
      const file = message.isPicture && (await this.fileOf(message));
      const isLost = message.isPicture && !file;
      const answer = isLost ? { error: PICTURE_GONE } : await this.#deliver(message, file);
      if (answer && !answer.error) {
        this.remove(message.id);
      } else if (answer && !answer.try_again) {
        this.#amend(message, { error: answer.error });
      } else {
        if (answer) this.#amend(message, { delay: answer.error });
        this.#timer = setTimeout(() => this.flush(), RETRY_PAUSE);
        break;
      }
    }
    this.#isSending = false;
  }

  /** Unless another tab has sent it meanwhile. */
  #amend(message, fields) {
    if (this.#shelf.get(PENDING + message.id)) this.#put({ ...message, ...fields });
  }

  #put(message) {
    this.#shelf.set(PENDING + message.id, message);
    this.#onChange();
    this.flush();
  }
}
