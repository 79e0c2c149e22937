// Putting the chat on a page, in a shadow root: as a launcher with a window, or as the whole page.

import { Conversation } from "./conversation.js";
import { button, element, icon, labelled, setText } from "./dom.js";
import { Panel } from "./panel.js";
import { stopReading } from "./voice.js";

const DEFAULT_COLOUR = "#1668dc";

export async function mount(options) {
  const isPage = options.layout === "page";
  const conversation = new Conversation(options.base, show);
  const panel = new Panel(conversation, options, isPage ? null : close);
  const badge = element("span", { class: "badge", "aria-hidden": "true" });
  const toggle = () => (isOpen ? close() : open());
  const launcher = button("launcher", toggle, icon("chat"), icon("down"), badge);
  const classes = `root ${isPage ? "page" : "floating"} ${options.side === "left" ? "left" : ""}`;
  const root = element("div", { class: classes, lang: "zh-CN" }, !isPage && launcher, panel.node);
  const title = document.title;
  let isOpen = false;

  function show() {
    if (isOpen && !document.hidden) conversation.markRead();
    const { unread } = conversation;
    root.classList.toggle("open", isOpen);
    setText(badge, unread > 99 ? "99+" : `${unread || ""}`);
    labelled(launcher, unread ? `在线客服，${unread} 条未读消息` : "在线客服");
    launcher.setAttribute("aria-expanded", isOpen);
    if (isPage) document.title = unread ? `(${unread}) ${title}` : title;
    panel.show();
  }

  function open() {
    isOpen = true;
    conversation.want();
    show();
    panel.focus();
  }

  function close() {
    isOpen = isPage;
    panel.composer.cancelRecording();
    stopReading();
    show();
    launcher.focus();
  }

  function identify(token) {
    if (conversation.identify(token)) panel.composer.clear();
  }

  paint(root, options.colour);
  fitAboveTheKeyboard(root);
  // The host's keyboard shortcuts cannot see that these keys went to a text box.
  for (const type of ["keydown", "keypress", "keyup", "paste"]) {
    root.addEventListener(type, (event) => event.stopPropagation());
  }
  await attach(root, `${options.base}chat/static/widget.css`);
  document.addEventListener("visibilitychange", show);
  identify(options.customerToken);
  if (isPage) open();
  return { open, close, identify };
}

async function attach(root, stylesheet) {
  const host = element("xiaoda-chat");
  const shadow = host.attachShadow({ mode: "open" });
  await new Promise((onload, onerror) => {
    shadow.append(element("link", { rel: "stylesheet", href: stylesheet, onload, onerror }));
    // Beside the body, it is out of reach of the body's layout and transforms.
    document.documentElement.append(host);
  });
  shadow.append(root);
}

/** Dark words go on a light colour, and a light colour is darkened where it is used for words. */
function paint(root, given) {
  const pen = element("canvas").getContext("2d");
  pen.fillStyle = DEFAULT_COLOUR;
  pen.fillStyle = given;
  const colour = pen.fillStyle.startsWith("#") ? pen.fillStyle : DEFAULT_COLOUR;
  const parts = colour.match(/\w\w/g).map((part) => parseInt(part, 16));
  const [red, green, blue] = parts.map((part) => (part / 255) ** 2.2);
  const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  const dimming = Math.min(1, (0.16 / luminance) ** (1 / 2.2));
  root.style.setProperty("--brand", colour);
  root.style.setProperty("--on-brand", luminance > 0.3 ? "#1c2029" : "#fff");
  root.style.setProperty("--accent", `rgb(${parts.map((part) => Math.round(part * dimming))})`);
  root.style.setProperty("--tint", `${colour}14`);
}

/** A phone's keyboard covers the page without making it shorter. */
function fitAboveTheKeyboard(root) {
  const fit = () => {
    const { height, offsetTop, scale } = visualViewport;
    root.style.setProperty("--height", scale > 1.01 ? "100%" : `${height}px`);
    root.style.setProperty("--top", scale > 1.01 ? "0" : `${offsetTop}px`);
  };
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, fit);
  fit();
}
