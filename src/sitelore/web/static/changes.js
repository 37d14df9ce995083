// The forms that change one site: its scan, its correction, its visits, and forgetting it.

import { asList, attempt, checkList, handle, pause, send, tell, upload } from "./forms.js";
import { call, element, recall, remember, say, sitePath, words } from "./shared.js";

const POLL_MS = 300;
const siteOf = (form) => encodeURIComponent(form.dataset.site);

function showProgress(form, job) {
  const count = job.pages.length;
  tell(form, false, say(count ? "reading" : "connecting", { site: job.site, count, most: job.max_pages }));
  if (count) Object.assign(form.querySelector("progress"), { max: job.max_pages, value: count });
  form.querySelector(".read").replaceChildren(...job.pages.map((url) => element("li", {}, url)));
}

async function scan(form) {
  const url = form.elements.url.value;
  try {
    await follow(form, await send(form, "POST", "/scans", { url, render: form.elements.render?.checked }));
  } catch (error) {
    if (error.code !== "several-sites") throw error;
    await checkList(form, asList(url.split(/[\s,;]+/).join("\n")));
  }
}

async function follow(form, job) {
  const progress = form.querySelector("progress");
  remember("scan", job.id);
  progress.removeAttribute("value");
  progress.hidden = false;
  try {
    while (job.state === "running") {
      showProgress(form, job);
      await pause(POLL_MS);
      job = await call(`/scans/${job.id}`);
    }
  } finally {
    progress.hidden = true;
  }
  remember("scan", null);
  if (job.state === "done") return location.assign(sitePath(job.site));
  const { cause, detail } = job.outcome ?? {};
  if (cause === "needs JavaScript") form.querySelector(".scripted").hidden = false;
  const particulars = detail ? `(${words.detail[detail] ?? detail})` : "";
  tell(form, true, [say("failed", job), words.failure[cause], particulars].filter(Boolean).join(" "));
}

async function correct(form, action) {
  const path = `/corrections/${siteOf(form)}`;
  if (action === "undo") await send(form, "DELETE", path);
  else await send(form, "PUT", path, { place: action === "nowhere" ? null : form.elements.place.value });
  location.assign(location.pathname);
}

function offerPlaces(error, form) {
  const offers = (error.suggestions ?? []).flatMap((name, index) => {
    const onclick = (event) => {
      event.preventDefault();
      form.elements.place.value = name;
      form.elements.place.focus();
    };
    return [index ? ", " : ` ${words.did_you_mean} `, element("a", { href: "#", onclick }, name)];
  });
  return offers.length ? [...offers, "?"] : [];
}

async function addVisits(form) {
  await upload(form, `/visits/${siteOf(form)}`, form.elements.file.files[0], { count: form.elements.count.value });
  location.reload();
}

async function forget(form) {
  await send(form, "DELETE", `/sites/${siteOf(form)}`);
  location.replace("/sites");
}

const { forms } = document;
handle(forms.scan, scan);
handle(forms.correction, correct, offerPlaces);
handle(forms.visits, addVisits);
handle(forms.forget, forget);
if (forms.scan && recall("scan")) attempt(forms.scan, async () => follow(forms.scan, await call(`/scans/${recall("scan")}`)));
