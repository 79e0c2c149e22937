import { api } from "./api.js";
import { $, ask, confirmed, fill, h, telling } from "./dom.js";
import { STATUSES } from "./words.js";

const me = Number($("main").dataset.me);
const editor = $("#editor");

async function load() {
  const { accounts } = await api("GET", "accounts");
  fill($("#records"), accounts.map(record));
}

function record(account) {
  const { name, login, role, status, is_disabled } = account;
  const action = (title, act) =>
    h("button", { onclick: telling(() => act(account)), ariaLabel: `${title} ${login}` }, title);
  const isMe = account.id === me;
  return h(
    "li",
    {},
    h("span.avatar", { ariaHidden: "true" }, [...name].at(-1)),
    h(
      "div.about",
      {},
      h("strong", {}, name, role === "admin" && h("span.tag.blue", {}, "管理员")),
      h("small", {}, `${login} · ${is_disabled ? "已停用" : STATUSES[status]}`),
    ),
    h(
      "div.actions",
      {},
      action("编辑", edit),
      !isMe && action("重置密码", reset),
      !isMe && action(is_disabled ? "启用" : "停用", toggle),
    ),
  );
}

function edit({ id, login, name, role }) {
  $("[name=login]", editor).disabled = true;
  ask(editor, "编辑账号", { login, name, role }, async (profile) => {
    await api("PUT", `accounts/${id}`, profile);
    if (id === me) location.assign(profile.role === "admin" ? "/accounts" : "/");
    else await load();
  });
}

async function reset({ id, login, name }) {
  if (await confirmed(`重置${name}的密码？`, "原来的密码会失效，对方需要重新登录。", "重置")) {
    reveal(login, await api("POST", `accounts/${id}/reset`));
  }
}

async function toggle({ id, name, is_disabled }) {
  const consequence = "对方会立即退出登录，正在接待的会话会退回队列。";
  if (is_disabled || (await confirmed(`停用${name}的账号？`, consequence, "停用"))) {
    await api("PUT", `accounts/${id}/disabled`, { is_disabled: !is_disabled });
    await load();
  }
}

function reveal(login, { password }) {
  $("#secret h2").textContent = `${login} 的密码`;
  $("#secret code").textContent = password;
  $("#secret").showModal();
}

$("#add").onclick = () => {
  $("[name=login]", editor).disabled = false;
  ask(editor, "添加账号", {}, async (given) => {
    const added = await api("POST", "accounts", given);
    editor.close();
    reveal(added.login, added);
    await load();
  });
};

telling(load)();
