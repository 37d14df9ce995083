// Small helps on every page: countries' names, place suggestions, copying, and keys.

import "./changes.js";
import "./lists.js";
import { element, language, latest, words } from "./shared.js";

const countries = new Intl.DisplayNames(language, { type: "region" });
for (const code of document.querySelectorAll(".country")) code.textContent = countries.of(code.textContent);

function option({ text, region, place }) {
  return element("option", { value: text, label: [region, countries.of(place.country)].filter(Boolean).join(", ") });
}

for (const input of document.querySelectorAll("input[list]")) {
  const suggest = latest("/places");
  input.addEventListener("input", async () => {
    const found = await suggest({ q: input.value });
    if (found) input.list.replaceChildren(...found.places.map(option));
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const source = document.getElementById(button.dataset.copies);
  const label = button.textContent;
  button.disabled = false;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = words.copied;
    } catch {
      // Plain HTTP on another interface has no clipboard.
      getSelection().selectAllChildren(source);
      button.textContent = words.select_and_copy;
    }
    setTimeout(() => (button.textContent = label), 2500);
  });
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

addEventListener("click", (event) => closeMenus(event.target));
addEventListener("keydown", (event) => {
  const box = document.querySelector("input[type=search]");
  if (event.key === "Escape") closeMenus(null);
  if (event.key === "/" && box && !event.target.matches("input, select, textarea") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});
