import { api } from "./api.js";
import { $, onSubmit } from "./dom.js";

onSubmit($("#login"), async (given) => {
  await api("POST", "login", given);
  location.replace("/");
});
