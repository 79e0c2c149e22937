// The scrolling list of messages. Rows are only ever added, so focus and selection stay put.

import { greetingRow, lineRow, typingRow, unsentRow } from "./bubbles.js";
import { button, element, icon } from "./dom.js";
import { clockTime } from "./text.js";

const PAUSE_SECONDS = 300;
const NEAR_THE_END = 60;

export class Log {
  #conversation;
  #chat;
  #rows = new Map();
  #unsentRows = new Map();
  #isFollowing = true;
  #top = 0;
  #lastId = 0;
  #said = element("div", { role: "log", "aria-label": "聊天记录" });
  #unsent = element("div", { "aria-live": "polite" });
  #typing = typingRow();
  #earlier = button("plain earlier", () => this.#loadEarlier(), "查看更早的消息");
  #news = button("news", () => this.follow(), icon("down"), "有新消息");
  #greeting;

  constructor(conversation, chat) {
    this.#conversation = conversation;
    this.#chat = chat;
    this.#greeting = greetingRow(chat.name, chat.greeting);
    const parts = [this.#earlier, this.#greeting, this.#said, this.#unsent, this.#typing];
    const content = element("div", { class: "content" }, parts);
    const attributes = { class: "scroller", tabindex: "0", role: "region", "aria-label": "消息" };
    this.scroller = element("div", { ...attributes, onscroll: () => this.#scrolled() }, content);
    this.node = element("div", { class: "log" }, this.scroller, this.#news);
    this.#news.hidden = true;
    // Pictures that load, and a phone's keyboard, move the end too.
    const observer = new ResizeObserver(() => this.#isFollowing && this.follow());
    for (const node of [content, this.scroller]) observer.observe(node);
  }

  follow() {
    this.#isFollowing = this.#news.hidden = true;
    this.scroller.scrollTop = this.scroller.scrollHeight;
    this.#top = this.scroller.scrollTop;
  }

  show() {
    const { lines, unsent, hasEarlier, status, link, outbox } = this.#conversation;
    this.#earlier.hidden = !hasEarlier;
    this.#greeting.hidden = hasEarlier;
    this.#typing.hidden = !(status.is_typing && link === "online");
    place(this.#said, this.#rows, lines, ({ id }) => id, (line) => this.#entry(line));
    place(this.#unsent, this.#unsentRows, unsent, JSON.stringify, (one) => unsentRow(one, outbox));
    this.#refresh(lines, unsent.some((message) => !message.error));
    const lastId = lines[lines.length - 1]?.id ?? 0;
    if (lastId > this.#lastId && !this.#isFollowing) this.#news.hidden = false;
    this.#lastId = lastId;
  }

  #entry(line) {
    const time = element("time", {}, clockTime(line.sent_at));
    return element("div", { class: "entry" }, time, lineRow(line, this.#chat));
  }

  /** What depends on a line's neighbours: its time, its name, and whether its buttons still apply. */
  #refresh(lines, isAnswering) {
    const lastOf = (test) => lines.filter(test).pop()?.id ?? 0;
    const answered = isAnswering ? Infinity : lastOf((line) => line.author === "customer");
    const lastNotice = lastOf((line) => line.source === "handoff");
    lines.forEach((line, index) => {
      const [entry, previous] = [this.#rows.get(line.id), lines[index - 1]];
      const isSoon = previous ? line.sent_at - previous.sent_at < PAUSE_SECONDS : false;
      const isSameVoice = previous?.author === line.author && previous.source !== "handoff";
      entry.firstChild.hidden = isSoon;
      entry.lastChild.classList.toggle("continued", isSoon && isSameVoice);
      entry.querySelector(".up")?.setAttribute("aria-pressed", line.is_up === true);
      entry.querySelector(".down")?.setAttribute("aria-pressed", line.is_up === false);
      const isPast = line.id < answered || (line.source === "handoff" && line.id < lastNotice);
      for (const chips of entry.querySelectorAll(".chips")) chips.hidden = isPast;
      for (const card of entry.querySelectorAll(".fleeting")) card.disabled = isPast;
    });
  }

  /** Only a scroll upwards is the reader's own doing. */
  #scrolled() {
    const { scrollHeight, scrollTop, clientHeight } = this.scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) {
      this.#isFollowing = this.#news.hidden = true;
    } else if (scrollTop < this.#top) {
      this.#isFollowing = false;
    }
    this.#top = scrollTop;
  }

  async #loadEarlier() {
    const fromTheEnd = this.scroller.scrollHeight - this.scroller.scrollTop;
    this.#isFollowing = false;
    this.scroller.focus({ preventScroll: true });
    await this.#conversation.loadEarlier();
    this.scroller.scrollTop = this.scroller.scrollHeight - fromTheEnd;
  }
}

/** Make the list hold one node for each item, keeping those that it has in `nodes`. */
function place(list, nodes, items, keyOf, make) {
  const wanted = new Map(items.map((item) => [keyOf(item), item]));
  for (const [key, node] of nodes) {
    if (wanted.has(key)) continue;
    node.remove();
    nodes.delete(key);
  }
  let next = list.firstChild;
  for (const [key, item] of wanted) {
    if (nodes.has(key)) next = nodes.get(key).nextSibling;
    else nodes.set(key, list.insertBefore(make(item), next));
  }
}
