// The chat window: its heading, banner, messages and composer.

import { Banner } from "./banner.js";
import { Composer, isComposing } from "./composer.js";
import { button, element, icon, iconButton, link } from "./dom.js";
import { Log } from "./log.js";

const ASK_FOR_A_PERSON = "转人工";
const hasKeyboard = () => matchMedia("(pointer: fine)").matches;

export class Panel {
  #conversation;
  #banner;
  #log;
  #person;
  #viewer = element("dialog", { "aria-label": "图片", onclick: () => this.#viewer.close() });

  /** A page has no `close`. */
  constructor(conversation, options, close) {
    const { name, shop, base } = options;
    const say = (text) => this.#choose(text);
    this.#conversation = conversation;
    this.#banner = new Banner(conversation, say);
    this.#person = button("person", () => say(ASK_FOR_A_PERSON), icon("person"), ASK_FOR_A_PERSON);
    this.composer = new Composer(conversation, options, (message) => this.#say(message));
    this.#log = new Log(conversation, {
      name,
      base,
      greeting: options.greeting || `您好，我是智能客服${name}。请问有什么可以帮您？`,
      say,
      thumb: (id, isUp) => conversation.thumb(id, isUp),
      enlarge: (url) => this.#enlarge(url),
    });
    const heading = element(
      "header",
      {},
      element("span", { class: "avatar" }, icon("robot")),
      element("div", {}, element("h2", {}, name), element("p", {}, `${shop} · 智能客服`)),
      this.#person,
      close && iconButton("close", "关闭", close),
    );
    const privacy = /^(https?:)?\//i.test(options.privacyUrl) && link(options.privacyUrl, "隐私声明");
    this.node = element(
      "section",
      {
        class: "panel",
        role: close ? "dialog" : "main",
        "aria-label": "在线客服",
        onkeydown: (event) => this.#pressed(event, close),
        ondragover: (event) => event.preventDefault(),
        ondrop: (event) => this.#dropped(event),
      },
      [heading, this.#banner.node, this.#log.node, this.composer.node],
      element("footer", {}, `${name}是智能客服，它的回复是自动给出的`, privacy),
      this.#viewer,
    );
  }

  show() {
    const { status, link, lines } = this.#conversation;
    this.#person.hidden = status.state !== "bot" || link === "refused";
    this.composer.box.disabled = link === "refused";
    if (!lines.length && this.#viewer.open) this.#viewer.close();
    this.#banner.show();
    this.#log.show();
  }

  /** On a phone, focus in the box would bring the keyboard up over the messages. */
  focus() {
    (hasKeyboard() ? this.composer.input : this.#log.scroller).focus({ preventScroll: true });
    this.#log.follow();
  }

  #say(message) {
    this.#log.follow();
    return this.#conversation.say(message);
  }

  #choose(text) {
    this.focus();
    this.#say({ text });
  }

  #enlarge(url) {
    const image = element("img", { src: url, alt: "图片", referrerpolicy: "no-referrer" });
    this.#viewer.replaceChildren(image, iconButton("close", "关闭图片", null));
    this.#viewer.showModal();
  }

  #dropped(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    this.composer.attach([...event.dataTransfer.files]);
  }

  #pressed(event, close) {
    if (event.key !== "Escape" || isComposing(event) || this.#viewer.open) return;
    if (!this.composer.cancelRecording()) close?.();
  }
}
