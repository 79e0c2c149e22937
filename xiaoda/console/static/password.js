import { api, Failure } from "./api.js";
import { $, onSubmit, toast } from "./dom.js";

const form = $("#password");

onSubmit(form, async ({ again, ...change }) => {
  if (again !== change.new) throw new Failure("两次输入的新密码不一样。");
  await api("POST", "password", change);
  form.reset();
  toast("密码已修改。");
});
