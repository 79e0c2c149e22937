// One visitor's conversation, kept in step with the server and with the other tabs.

import { Outbox } from "./outbox.js";
import { Shelf } from "./shelf.js";
import { Socket } from "./socket.js";

const GUEST = "guest";
const SOMEONE_ELSE = "登录状态已变化，请刷新页面后继续。";
const UPLOAD_PATIENCE = 180000;

export class Conversation {
  /** "idle" until it is needed; then "connecting", "online", "offline" or "refused". */
  link = "idle";
  refusal = "";
  lines = [];
  status = { state: "bot" };
  hasEarlier = false;

  #base;
  #onChange;
  #shelf;
  #owner;
  #token;
  #socket = null;
  #ticket = null;
  #isWanted = false;

  constructor(base, onChange) {
    this.#base = base;
    this.#onChange = onChange;
    this.#shelf = new Shelf(base, (name) => this.#followOtherTab(name));
    this.outbox = new Outbox(this.#shelf, (...sent) => this.#deliver(...sent), onChange);
    addEventListener("online", () => this.#socket?.hurry());
    addEventListener("offline", () => this.#socket?.drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#restart());
    document.addEventListener("visibilitychange", () => this.#socket?.hurry());
  }

  /** True if the user changed. All that the last one left in the browser is then forgotten. */
  identify(token) {
    const last = this.#owner;
    this.#token = token || null;
    this.#owner = token ? `customer ${String(token).split(":").slice(0, -2).join(":")}` : GUEST;
    if (!this.#isOwner) {
      this.#shelf.clear();
      this.#shelf.set("owner", this.#owner);
    }
    this.#restart();
    return last !== this.#owner;
  }

  /** A visitor who never opens the chat is given no identity, and holds no connection. */
  want() {
    this.#isWanted = true;
    if (this.link === "idle") this.#restart();
  }

  /** After a refused token; not after another user has logged in. */
  get canBeGuest() {
    return this.#isOwner;
  }

  get unread() {
    const read = this.#shelf.get("read") ?? Infinity;
    return this.lines.filter((line) => line.author !== "customer" && line.id > read).length;
  }

  markRead() {
    if (this.unread) this.#shelf.set("read", this.lines[this.lines.length - 1].id);
  }

  get unsent() {
    if (!this.#isOwner) return [];
    const arrived = new Set(this.lines.map((line) => line.message_id));
    return this.outbox.messages.filter(({ id }) => !arrived.has(id));
  }

  say(message) {
    return this.#isOwner && this.outbox.add(message);
  }

  thumb(id, isUp) {
    return this.#socket?.ask("thumb", { id, is_up: isUp });
  }

  async loadEarlier() {
    const page = await this.#socket?.ask("history", { before: this.lines[0].id });
    if (!page?.lines) return;
    this.hasEarlier = page.has_earlier;
    this.#add(page.lines);
  }

  /** The server's answer, or null if there was none. */
  async upload(path, file, query = {}) {
    if (!this.#ticket) return null;
    const url = `${this.#base}${path}?${new URLSearchParams({ ...query, ticket: this.#ticket })}`;
    // A body with no type needs no preflight request.
    const request = { method: "POST", body: new Blob([file]), credentials: "omit" };
    try {
      const reply = await fetch(url, { ...request, signal: AbortSignal.timeout?.(UPLOAD_PATIENCE) });
      return reply.status === 413 ? { error: "文件太大了，无法发送。" } : await reply.json();
    } catch {
      return null;
    }
  }

  get #isOwner() {
    return (this.#shelf.get("owner") ?? GUEST) === this.#owner;
  }

  #restart() {
    this.#stop("idle");
    this.#update({ lines: [], status: { state: "bot" }, hasEarlier: false });
    if (!this.#isOwner) return this.#stop("refused", SOMEONE_ELSE);
    if (!(this.#isWanted || this.#token || this.#shelf.get("session"))) return;
    this.#socket = new Socket(this.#base, {
      connect: () => this.#join(),
      disconnect: () => {
        this.#ticket = null;
        this.#update({ link: "offline" });
      },
      lines: (lines) => this.#add(lines),
      status: (status) => this.#update({ status }),
      thumb: ({ id, is_up }) => this.#add(this.lines.filter((l) => l.id === id), { is_up }),
    });
    this.#update({ link: "connecting" });
  }

  #stop(link, refusal = "") {
    this.#socket?.close();
    this.#socket = this.#ticket = null;
    this.#update({ link, refusal });
  }

  async #join() {
    const [session, after] = [this.#shelf.get("session"), this.lines[this.lines.length - 1]?.id];
    const who = this.#token ? { customer_token: this.#token } : { session_id: session };
    const answer = await this.#socket.ask("session_request", { ...who, after, transcript: true });
    if (!answer) return;
    if (answer.try_again) return this.#socket.drop();
    if (answer.error) return this.#stop("refused", answer.error);
    // More than a page was said and read elsewhere while this tab was away.
    if (after < answer.after) return this.#restart();
    if (!this.#token && answer.session_id !== session) {
      // Of two tabs that began together, the slower takes the quicker's identity.
      if (this.#shelf.get("session") !== session) return this.#restart();
      this.#shelf.set("session", answer.session_id);
      this.#shelf.remove("read");
      if (after) return this.#restart();
    }
    if (this.#shelf.get("read") === null) this.#shelf.set("read", answer.delivered);
    this.#ticket = answer.ticket;
    this.#update({ link: "online", hasEarlier: after ? this.hasEarlier : answer.has_earlier });
    this.outbox.flush();
  }

  #deliver({ id, text }, file) {
    if (!(this.#ticket && this.#isOwner)) return null;
    if (file) return this.upload("chat/pictures", file, { message_id: id });
    return this.#socket.ask("user_uttered", { message: text, message_id: id });
  }

  #add(lines, changes = {}) {
    const all = [...this.lines, ...lines.map((line) => ({ ...line, ...changes }))];
    const byId = new Map(all.map((line) => [line.id, line]));
    this.#update({ lines: [...byId.values()].sort((one, other) => one.id - other.id) });
  }

  #followOtherTab(name) {
    if (name === "owner" || name === "session") return this.#restart();
    this.#onChange();
    this.outbox.flush();
  }

  #update(fields) {
    Object.assign(this, fields);
    this.#onChange();
  }
}
