// How one message looks.

import { button, element, icon, iconButton, labelled } from "./dom.js";
import { withLinks, withoutOptions } from "./text.js";
import { canReadAloud, readAloud } from "./voice.js";

function row(author, name, ...content) {
  const isOwn = author === "customer";
  return element(
    "div",
    { class: `row ${author}` },
    !isOwn && element("span", { class: "avatar" }, icon(author === "agent" ? "person" : "robot")),
    element("div", { class: "stack" }, element("span", { class: "name" }, name), content),
  );
}

const bubble = (text) => text && element("p", { class: "bubble" }, withLinks(text));

function picture(url, enlarge) {
  const onerror = () => frame.replaceWith(element("p", { class: "remark" }, "图片加载失败"));
  const image = element("img", { src: url, alt: "图片", referrerpolicy: "no-referrer", onerror });
  const frame = labelled(button("picture", () => enlarge(url), image), "查看大图");
  return frame;
}

function options(cards, say) {
  const card = ({ number, title, payload, own }) =>
    button(
      // "The second one" would mean something else later, whereas a question stays the same.
      own?.title === title ? "card" : "card fleeting",
      () => say(payload),
      element("span", { class: "number" }, `${number}`),
      element("span", { class: "title" }, title),
      icon("next"),
    );
  return element("div", { class: "cards", role: "group", "aria-label": "选项" }, cards.map(card));
}

/** `text` is all that is read aloud, options included. */
function spokenBubble(shown, text) {
  const speaker = iconButton("speaker", "朗读", () => readAloud(text, speaker), "small");
  return shown && element("div", { class: "spoken" }, bubble(shown), canReadAloud && speaker);
}

function thumbs(line, thumb) {
  const vote = (isUp, label) => {
    const toggle = () => thumb(line.id, node.getAttribute("aria-pressed") === "true" ? null : isUp);
    const node = iconButton("thumb", label, toggle, isUp ? "small up" : "small down");
    return node;
  };
  return element("div", { class: "thumbs" }, vote(true, "有帮助"), vote(false, "没帮助"));
}

/** `chat` has the assistant's `name`, the server's `base`, and `say`, `thumb` and `enlarge`. */
export function lineRow(line, chat) {
  const pictures = line.images.map((url) =>
    picture(/^https?:/i.test(url) ? url : chat.base + url, chat.enlarge),
  );
  if (line.author === "customer") return row("customer", "我", ...pictures, bubble(line.text));
  const { before, cards, after, chips } = withoutOptions(line.text, line.buttons);
  const chip = ({ title, payload }) => button("chip", () => chat.say(payload ?? title), title);
  return row(
    line.author,
    line.author === "agent" ? `人工客服 ${line.agent}` : chat.name,
    spokenBubble(before, line.text),
    cards.length && options(cards, chat.say),
    bubble(after),
    ...pictures,
    chips.length && element("div", { class: "chips" }, chips.map(chip)),
    line.is_answer && thumbs(line, chat.thumb),
  );
}

export function unsentRow(message, outbox) {
  const preview = message.isPicture && element("img", { class: "picture", alt: "待发送的图片" });
  if (preview) {
    preview.onload = () => URL.revokeObjectURL(preview.src);
    preview.onerror = () => preview.remove();
    outbox.fileOf(message).then((file) => (preview.src = file ? URL.createObjectURL(file) : ""));
  }
  const remark = message.error
    ? element(
        "p",
        { class: "remark failure" },
        message.error,
        button("plain", () => outbox.retry(message), "重试"),
        button("plain", () => outbox.remove(message.id), "删除"),
      )
    : element("p", { class: "remark sending" }, message.delay ? "正在排队发送，请稍候…" : "发送中…");
  const node = row("customer", "我", preview, bubble(message.text), remark);
  node.classList.add("unsent");
  return node;
}

export function greetingRow(name, greeting) {
  const node = row("assistant", name, bubble(greeting));
  node.classList.add("greeting");
  return node;
}

export function typingRow() {
  const dots = [1, 2, 3].map(() => element("i"));
  const mark = element("p", { class: "dots", role: "img", "aria-label": "正在输入" }, dots);
  const node = row("assistant", "", mark);
  node.classList.add("typing");
  return node;
}
