// What the other scripts share. Text reaches the page only as text nodes, never as HTML.

export const words = JSON.parse(document.getElementById("words").textContent);
export const language = document.documentElement.lang;

export const say = (key, values) => words[key].replace(/{(\w+)}/g, (_, name) => values[name]);
export const sitePath = (site) => `/sites/${encodeURIComponent(site)}`;

// Kept with this entry of the browser's history, so it outlasts a reload and comes back with Back.
export const recall = (key) => history.state?.[key];
export const remember = (key, value) => history.replaceState({ ...history.state, [key]: value }, "");

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Calls the API. A refusal is thrown as an Error that has its status and its fields.
export async function call(path, options) {
  const response = await fetch(`/api${path}`, options);
  const body = response.status === 204 ? null : await response.json();
  if (!response.ok) throw Object.assign(new Error(body.error), body, { status: response.status });
  return body;
}

// Gives a function that GETs `path`. Each call drops the one before it; a dropped or failed call gives null.
export function latest(path, onFailure = () => {}) {
  let running;
  return (query) => {
    running?.abort();
    running = new AbortController();
    const parameters = new URLSearchParams({ ...query, lang: language });
    return call(`${path}?${parameters}`, { signal: running.signal }).catch((error) => {
      if (error.name !== "AbortError") onFailure();
      return null;
    });
  };
}
