// Building elements. Nothing is parsed as HTML, so text always stays text.

const ICONS = {
  chat: "M7 4h10a4 4 0 0 1 4 4v6a4 4 0 0 1-4 4h-5l-5 3.5V18a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zM8.5 11.5q3.5 3.5 7 0",
  robot: "M8 8h8a4 4 0 0 1 4 4v3a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4v-3a4 4 0 0 1 4-4zM12 8V4M9 12.5v2M15 12.5v2",
  person: "M4 14v-2a8 8 0 0 1 16 0v5a4 4 0 0 1-4 4h-3M4 13h3v5H5a1 1 0 0 1-1-1zM20 13h-3v5h3",
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  next: "M9 6l6 6-6 6",
  send: "M12 19V5M6 11l6-6 6 6",
  picture: "M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM3 16l5-5 5 5 3-3 5 5M15.5 8.5h.01",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  speaker: "M4 9h4l5-4v14l-5-4H4zM16.5 9a4 4 0 0 1 0 6M19 6.5a8 8 0 0 1 0 11",
  thumb: "M7 11v9H3v-9zM7 11l4-8a2.5 2.5 0 0 1 3 3l-.5 3H19a2 2 0 0 1 2 2.4l-1.5 7A2 2 0 0 1 17.5 20H7",
};

/** Attributes that begin with "on" are listeners. Falsy attributes and children are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export function button(className, onclick, ...children) {
  return element("button", { type: "button", class: className, onclick }, ...children);
}

export function iconButton(name, label, onclick, className = "") {
  return labelled(button(`tool ${className}`, onclick, icon(name)), label);
}

export function labelled(node, label) {
  node.setAttribute("aria-label", label);
  node.title = label;
  return node;
}

/** A live region is announced again at every write, even of the same words. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function link(url, text = url) {
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}
