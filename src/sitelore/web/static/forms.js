// What the forms that change the store share: the token, a busy state, and a line for the answer.

import { call, say, words } from "./shared.js";

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// `body` goes as JSON, unless it is a file.
export function send(form, method, path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  if (form.elements.token) {
    const token = form.elements.token.value;
    sessionStorage.token = token;
    // A header holds bytes, so a token that is not ASCII goes as UTF-8.
    headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`;
  }
  return call(path, { method, headers, body: isFile ? body : JSON.stringify(body) });
}

export function upload(form, path, file, query = {}) {
  const limit = Number(form.dataset.maxBytes);
  if (file.size > limit) throw { text: say("too_large", { limit: limit / 2 ** 20 }) };
  tell(form, false, words.uploading);
  return send(form, "POST", `${path}?${new URLSearchParams({ name: file.name.slice(-200), ...query })}`, file);
}

export async function checkList(form, file) {
  location.assign(`/lists/${(await upload(form, "/lists", file)).id}`);
}

export const asList = (text) => new File([text], `${words.pasted}.txt`);

export function tell(form, isBad, ...parts) {
  const status = form.querySelector(".status");
  status.className = isBad ? "status note bad" : "status";
  status.replaceChildren(...parts);
}

// `advise` gives what follows the text of a refusal.
export async function attempt(form, work, advise = () => []) {
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    tell(form, true, error.text ?? (error.status ? words.refused : words.offline), ...advise(error, form));
  } finally {
    form.ariaBusy = null;
  }
}

// The buttons come disabled, since a page shows before its scripts have loaded.
export function handle(form, work, advise) {
  if (!form) return;
  if (form.elements.token) form.elements.token.value ||= sessionStorage.token ?? "";
  for (const button of form.querySelectorAll("button")) button.disabled = false;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(form, () => work(form, event.submitter?.value), advise);
  });
}
