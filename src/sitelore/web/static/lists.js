// Checking a list: its upload, the choice of its columns, and its progress.

import { asList, checkList, handle, pause, send } from "./forms.js";
import { call, element, language, say, words } from "./shared.js";

const POLL_MS = 700;
const { upload, check } = document.forms;
const number = new Intl.NumberFormat(language).format;

function add(form) {
  const [file] = form.elements.file.files;
  const pasted = form.elements.pasted.value;
  if (!file && !pasted.trim()) throw { text: words.no_list };
  return checkList(form, file ?? asList(pasted));
}

// Nobody is told of a wrong token here: it may be half typed, and the form says so when it is sent.
async function showEarlier(form) {
  const { lists } = await send(form, "GET", "/lists").catch(() => ({ lists: [] }));
  const section = document.getElementById("earlier");
  const date = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" }).format;
  section.hidden = !lists.length;
  section.querySelector("ul").replaceChildren(
    ...lists.map((list) =>
      element(
        "li",
        {},
        element("a", { href: `/lists/${list.id}` }, list.name),
        element("span", { className: "muted small" }, date(1000 * list.created)),
        element("span", { className: "tag" }, words.list_state[list.state]),
      ),
    ),
  );
}

async function act(form, action) {
  const path = `/lists/${form.dataset.id}`;
  if (action === "remove") {
    await send(form, "DELETE", path);
    return location.replace("/lists");
  }
  const selects = [...form.querySelectorAll("select")];
  const chosen = selects.filter((each) => each.value).map((each) => [each.dataset.column, each.value]);
  const columns = selects.length ? Object.fromEntries(chosen) : null;
  const fetchAgain = action === "again" || Boolean(form.elements.again?.checked);
  const choices = { columns, fetch_again: fetchAgain, render: form.elements.render?.checked };
  await send(form, "POST", `${path}/${action === "stop" ? "stop" : "start"}`, choices);
  location.replace(location.pathname);
}

// It goes on asking while the server is away, since the check outlasts a restart.
async function follow(form, progress) {
  for (; ; await pause(POLL_MS)) {
    const list = await call(`/lists/${form.dataset.id}`).catch((error) => (error.status === 404 ? {} : null));
    if (list && list.state !== form.dataset.state) return location.reload();
    form.querySelector(".away").hidden = Boolean(list);
    if (!list) continue;
    Object.assign(progress, { max: list.sites, value: list.finished });
    form.querySelector(".done").textContent = say("sites_done", { done: number(list.finished), total: number(list.sites) });
  }
}

if (upload) {
  handle(upload, add);
  showEarlier(upload);
  upload.elements.token?.addEventListener("change", () => showEarlier(upload));
}
if (check) {
  handle(check, act);
  const progress = check.querySelector("progress");
  if (progress) follow(check, progress);
}
