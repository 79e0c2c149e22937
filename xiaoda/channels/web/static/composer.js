// Where the visitor types, attaches a picture, or speaks.

import { element, iconButton, labelled, setText } from "./dom.js";
import { canRecord, record } from "./voice.js";

const PICTURE_TYPES = ["image/jpeg", "image/png", "image/webp", "image/gif", "image/bmp"];
const ONLY_PICTURES = "抱歉，暂时只能接收文字和图片（JPG、PNG、WebP、GIF），其他文件请用文字描述。";
// Safari ends a composition before its keydown, which then has only this code to show for it.
const IME_KEY = 229;

export const isComposing = (event) => event.isComposing || event.keyCode === IME_KEY;

export class Composer {
  #conversation;
  #limits;
  #say;
  #recording = null;
  #isListening = false;
  #hint = element("p", { class: "hint", role: "alert" });
  #send = iconButton("send", "发送", () => this.#submit(), "send");
  #microphone = iconButton("microphone", "语音输入", () => this.#listen());

  constructor(conversation, { limits, hasVoice }, say) {
    this.#conversation = conversation;
    this.#limits = limits;
    this.#say = say;
    this.input = element("textarea", {
      rows: "1",
      placeholder: "请输入您的问题…",
      "aria-label": "输入消息",
      enterkeyhint: "send",
      oninput: () => this.#fit(),
      onkeydown: (event) => this.#pressed(event),
      onpaste: (event) => this.#pasted(event),
    });
    const picker = element("input", { type: "file", accept: PICTURE_TYPES.join(), multiple: true });
    picker.hidden = true;
    picker.onchange = () => {
      this.attach([...picker.files]);
      picker.value = "";
    };
    const attach = iconButton("picture", "发送图片", () => picker.click());
    const controls = [this.input, attach, hasVoice && canRecord && this.#microphone, this.#send];
    this.box = element("fieldset", { class: "box" }, controls, picker);
    this.node = element("div", { class: "composer" }, this.#hint, this.box);
    this.#fit();
  }

  async attach(files) {
    const megabytes = this.#limits.pictureBytes / 2 ** 20;
    this.#tell("");
    for (const file of files) {
      if (!PICTURE_TYPES.includes(file.type)) this.#tell(ONLY_PICTURES);
      else if (file.size <= this.#limits.pictureBytes) await this.#say({ file });
      else this.#tell(`图片太大了，请发送 ${megabytes} MB 以内的图片。`);
    }
  }

  /** True if there was a recording to throw away. */
  cancelRecording() {
    const recording = this.#recording;
    this.#recording = null;
    recording?.stop();
    return Boolean(recording);
  }

  clear() {
    this.input.value = "";
    this.#fit();
  }

  #pressed(event) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    this.#submit();
  }

  #pasted(event) {
    // Cells copied from a spreadsheet come with a picture of themselves.
    const { files, types } = event.clipboardData;
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    this.attach([...files]);
  }

  #submit() {
    const [text, limit] = [this.input.value.trim(), this.#limits.characters];
    if ([...text].length > limit) return this.#tell(`消息太长了，请精简到 ${limit} 字以内再发。`);
    if (text) this.#say({ text });
    this.#tell("");
    this.clear();
    this.input.focus();
  }

  /** What was heard goes into the box, to be checked before it is sent. */
  async #listen() {
    if (this.#isListening) return this.#recording?.stop();
    this.#isListening = true;
    const { text = "", error = "" } = await this.#dictate();
    this.#isListening = false;
    this.#tell(error);
    if (!text) return;
    this.input.value += text;
    this.#fit();
    this.input.focus();
  }

  async #dictate() {
    const seconds = this.#limits.audioSeconds;
    try {
      this.#recording = await record(seconds);
    } catch {
      return { error: "无法使用麦克风，请在浏览器中允许后再试。" };
    }
    labelled(this.#microphone, "结束录音").classList.add("recording");
    this.#tell(`正在录音，再点一次麦克风结束（最长 ${seconds} 秒）。`, "calm");
    const audio = await this.#recording.audio;
    labelled(this.#microphone, "语音输入").classList.remove("recording");
    if (!this.cancelRecording()) return {};
    this.#tell("正在识别…", "calm");
    const answer = await this.#conversation.upload("chat/speech", audio);
    return answer ?? { error: "网络不太好，语音没有发出，请再试一次。" };
  }

  #fit() {
    this.#send.disabled = !this.input.value.trim();
    this.input.style.height = "";
    if (this.input.value) this.input.style.height = `${this.input.scrollHeight}px`;
  }

  #tell(text, mood = "") {
    setText(this.#hint, text);
    this.#hint.className = `hint ${mood}`;
  }
}
