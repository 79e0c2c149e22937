// What every page does.

import { api } from "./api.js";
import { $, telling } from "./dom.js";

for (const button of document.querySelectorAll("[data-closes]")) {
  button.onclick = () => button.closest("dialog").close();
}

$("#log-out")?.addEventListener(
  "click",
  telling(async () => {
    await api("POST", "logout");
    sessionStorage.clear();
    location.assign("/login");
  }),
);
