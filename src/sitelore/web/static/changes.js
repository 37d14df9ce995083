// The two forms that change the store: the scan box and the correction.

import { call, element, say, sitePath, words } from "./shared.js";

const POLL_MS = 300;

function send(form, method, path, body) {
  const headers = { "Content-Type": "application/json" };
  if (form.elements.token) {
    const token = form.elements.token.value;
    sessionStorage.token = token;
    // A header holds bytes, so a token that is not ASCII goes as UTF-8.
    headers.Authorization = `Bearer ${String.fromCharCode(...new TextEncoder().encode(token))}`;
  }
  return call(path, { method, headers, body: JSON.stringify(body) });
}

function tell(form, isBad, ...parts) {
  const status = form.querySelector(".status");
  status.className = isBad ? "status note bad" : "status";
  status.replaceChildren(...parts);
}

// `explain` gives the text and nodes for a 400, which means something else in each form.
function handle(form, work, explain) {
  if (form.elements.token) form.elements.token.value = sessionStorage.token ?? "";
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await work(form, event.submitter?.value);
    } catch (error) {
      const known = { 401: words.wrong_token, 429: words.busy, undefined: words.offline }[error.status];
      tell(form, true, ...(error.status === 400 ? explain(error, form) : [known ?? error.message]));
    } finally {
      form.ariaBusy = null;
    }
  });
}

function showProgress(form, job) {
  const count = job.pages.length;
  tell(form, false, say(count ? "reading" : "connecting", { site: job.site, count, most: job.max_pages }));
  if (count) Object.assign(form.querySelector("progress"), { max: job.max_pages, value: count });
  form.querySelector(".read").replaceChildren(...job.pages.map((url) => element("li", {}, url)));
}

async function scan(form) {
  const progress = form.querySelector("progress");
  let job = await send(form, "POST", "/scans", { url: form.elements.url.value });
  progress.removeAttribute("value");
  progress.hidden = false;
  try {
    while (job.state === "running") {
      showProgress(form, job);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await call(`/scans/${job.id}`);
    }
  } finally {
    progress.hidden = true;
  }
  if (job.state === "done") return location.assign(sitePath(job.site));
  const why = words.failure[job.outcome?.cause];
  const detail = why && job.outcome.detail ? ` (${job.outcome.detail})` : "";
  tell(form, true, `${say("failed", job)} ${why ?? job.error}${detail}`);
}

async function correct(form, action) {
  const path = `/corrections/${encodeURIComponent(form.dataset.site)}`;
  if (action === "undo") await send(form, "DELETE", path);
  else await send(form, "PUT", path, { place: action === "nowhere" ? null : form.elements.place.value });
  location.assign(location.pathname);
}

function offerPlaces(error, form) {
  if (!error.suggestions) return [error.message];
  const offers = error.suggestions.flatMap((name, index) => {
    const onclick = (event) => {
      event.preventDefault();
      form.elements.place.value = name;
      form.elements.place.focus();
    };
    return [index ? ", " : ` ${words.did_you_mean} `, element("a", { href: "#", onclick }, name)];
  });
  return [words.unknown_place, ...offers, offers.length ? "?" : ""];
}

const { scan: scanBox, correction } = document.forms;
if (scanBox) handle(scanBox, scan, () => [words.not_a_url]);
if (correction) handle(correction, correct, offerPlaces);
