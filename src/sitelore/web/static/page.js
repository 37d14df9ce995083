// Small helps on every page: place suggestions, copying, and keys.

import "./changes.js";
import { element, latest, words } from "./shared.js";

for (const input of document.querySelectorAll("input[list]")) {
  const suggest = latest("/places");
  input.addEventListener("input", async () => {
    const found = await suggest({ q: input.value });
    const options = found?.places.map((each) => element("option", { value: each.text, label: each.where }));
    if (options) input.list.replaceChildren(...options);
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const source = document.getElementById(button.dataset.copies);
  const label = button.textContent;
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
  if (event.key === "/" && box && !event.target.matches("input, select") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    box.focus();
    box.select();
  }
});
