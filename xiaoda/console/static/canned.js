import { api } from "./api.js";
import { $, ask, confirmed, fill, h, telling } from "./dom.js";

async function load() {
  const { replies } = await api("GET", "canned");
  fill($("#records"), replies.map(record));
}

function record({ id, title, text }) {
  const edit = () => write("编辑快捷回复", { title, text }, "PUT", `canned/${id}`);
  const remove = telling(async () => {
    if (await confirmed(`删除“${title}”？`, "删除后不能恢复。", "删除")) {
      await api("DELETE", `canned/${id}`);
      await load();
    }
  });
  return h(
    "li",
    {},
    h("div.about", {}, h("strong", {}, title), h("p.muted", {}, text)),
    h(
      "div.actions",
      {},
      h("button", { onclick: edit, ariaLabel: `编辑 ${title}` }, "编辑"),
      h("button", { onclick: remove, ariaLabel: `删除 ${title}` }, "删除"),
    ),
  );
}

function write(heading, values, method, path) {
  ask($("#editor"), heading, values, async (given) => {
    await api(method, path, given);
    await load();
  });
}

$("#add").onclick = () => write("添加快捷回复", {}, "POST", "canned");

telling(load)();
