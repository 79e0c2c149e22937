// The strip that says who has the conversation, or why nobody can be reached.

import { button, element, setText } from "./dom.js";

export class Banner {
  #conversation;
  #say;
  #act;
  #words = element("span", { role: "status" });
  #action = button("plain", () => this.#act());
  node = element("div", { class: "banner" }, this.#words, this.#action);

  constructor(conversation, say) {
    this.#conversation = conversation;
    this.#say = say;
  }

  show() {
    const { mood = "empty", words = "", action = "", act } = this.#news();
    this.node.className = `banner ${mood}`;
    setText(this.#words, words);
    setText(this.#action, action);
    this.#action.hidden = !action;
    this.#act = act ?? (() => this.#say(action));
  }

  #news() {
    const { link, refusal, status, lines, canBeGuest } = this.#conversation;
    if (link === "refused") {
      const action = canBeGuest ? "以访客身份咨询" : "";
      return { mood: "trouble", words: refusal, action, act: () => this.#conversation.identify() };
    }
    if (link === "offline") return { mood: "trouble", words: "正在重新连接，消息会在恢复后自动发出…" };
    if (status.state === "agent") {
      const name = lines.filter((line) => line.agent).pop()?.agent ?? "";
      return { mood: "served", words: `人工客服${name}正在为您服务` };
    }
    if (status.state !== "waiting") return {};
    return status.place
      ? { mood: "queued", words: `正在排队，您排在第 ${status.place} 位`, action: "退出排队" }
      : { mood: "queued", words: "已留言，客服上线后会在这里回复", action: "取消留言" };
  }
}
