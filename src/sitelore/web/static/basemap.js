// The ground of a map: outlines and city names from this server, or street tiles once they are asked for.
// It says where it is and what failed, and keeps its view.

import { element, latest, recall, remember, words } from "./shared.js";

const LAST_OUTLINE_ZOOM = 9; // closer in, the coarse coasts would put harbour towns at sea
const LAST_WIDE_ZOOM = 7; // farther out, the cities' names tell where the map is
const LAST_WORLD_ZOOM = 2;
const OSM = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors';

export function createMap(container) {
  const map = L.map(container, { minZoom: 1, maxZoom: 18, zoomControl: false, maxBounds: [[-70, -230], [85, 250]] });
  map.attributionControl.setPrefix(false);
  L.control.zoom({ zoomInTitle: words.zoom_in, zoomOutTitle: words.zoom_out }).addTo(map);
  // A wheel that is scrolling the page must not get caught in the map.
  map.scrollWheelZoom.disable();
  map.on("focus click", () => map.scrollWheelZoom.enable()).on("blur", () => map.scrollWheelZoom.disable());
  map.createPane("outlines").style.zIndex = 150;
  map.createPane("cities").style.zIndex = 160;
  addScale(map);
  addCaption(map);
  closeOnEscape(map);
  map.on("moveend", () => remember("view", { centre: map.getCenter(), zoom: map.getZoom() }));
  addOutlines(map);
  addCities(map);
  addStreetsButton(map, container.dataset.tiles);
  return map;
}

// On these bounds, unless the visitor has been here before.
export function openOn(map, bounds, maxZoom) {
  const view = recall("view");
  // Far out, a whole step of zoom may leave a small world in an empty sea.
  if (map.getBoundsZoom(bounds) <= LAST_WORLD_ZOOM) map.options.zoomSnap = 0.25;
  if (view) map.setView(view.centre, view.zoom, { animate: false });
  else map.fitBounds(bounds, { padding: [34, 34], maxZoom, animate: false });
  map.options.zoomSnap = 1;
}

// Like `latest`, with a failure shown on the map until the next success.
export function loader(map, path) {
  const load = latest(path, () => map.fire("trouble", { source: path, text: words.map_failed }));
  map.on("retry", () => map.fire("trouble", { source: path }));
  return async (query) => {
    const found = await load(query);
    if (found) map.fire("trouble", { source: path });
    return found;
  };
}

function addControl(map, position, content) {
  L.DomEvent.disableClickPropagation(content);
  Object.assign(L.control({ position }), { onAdd: () => content }).addTo(map);
}

function addScale(map) {
  const scale = L.control.scale({ imperial: false, position: "bottomright" });
  const update = scale._updateScale; // Leaflet has no option for the units' names
  scale._updateScale = (line, text, ratio) => update.call(scale, line, text.replace(/k?m/, (unit) => words[unit]), ratio);
  scale.addTo(map);
}

function addCaption(map) {
  const [where, hint] = [element("b", { className: "where" }), element("span", { className: "hint" }, words.no_streets)];
  const problem = element("span", { role: "alert" });
  const retry = element("button", { onclick: () => map.fire("retry") }, words.retry);
  const trouble = element("span", { className: "trouble", hidden: true }, problem, retry);
  const troubles = new Map();
  map.on("centre", ({ text }) => (where.textContent = text));
  map.on("trouble", ({ source, text }) => {
    troubles.set(source, text);
    problem.textContent = [...new Set(troubles.values())].filter(Boolean).join(" ");
    trouble.hidden = !problem.textContent;
  });
  addControl(map, "bottomleft", element("div", { className: "caption" }, trouble, hint, where));
}

// Leaflet hears Escape only while the map itself has the focus, and not from a marker or a popup.
function closeOnEscape(map) {
  const container = map.getContainer();
  let opener;
  map.on("popupopen", () => {
    opener = document.activeElement;
    container.classList.add("has-popup");
  });
  map.on("popupclose", () => container.classList.remove("has-popup"));
  const close = (event) => {
    if (event.key !== "Escape" || !container.classList.contains("has-popup")) return;
    map.closePopup();
    (opener.isConnected ? opener : container).focus({ preventScroll: true });
  };
  addEventListener("keydown", close, { capture: true });
}

function decode(steps) {
  const points = [];
  for (let i = 0, lat = 0, lon = 0; i < steps.length; i += 2) {
    points.push([(lat += steps[i]) / 100, (lon += steps[i + 1]) / 100]);
  }
  return points;
}

async function addOutlines(map) {
  const layers = await fetch("/static/outlines.json").then((answer) => answer.json()).catch(() => null);
  map.fire("trouble", { source: "outlines", text: layers ? null : words.map_failed });
  if (!layers) return map.once("retry", () => addOutlines(map));
  const { land, lakes, rivers } = layers;
  const drawn = { renderer: L.canvas({ pane: "outlines", padding: 0.5 }), interactive: false };
  const filled = { ...drawn, stroke: false, fillOpacity: 1 };
  const ground = L.polygon(land.map((ring) => [decode(ring)]), filled);
  const waters = [
    L.polygon(lakes.map((ring) => [decode(ring)]), filled),
    L.polyline(rivers.map(decode), drawn),
  ];
  const outlines = L.layerGroup([ground, ...waters]);
  const paint = () => {
    const colours = getComputedStyle(map.getContainer());
    ground.setStyle({ color: colours.getPropertyValue("--land") });
    for (const water of waters) water.setStyle({ color: colours.getPropertyValue("--water") });
  };
  const fitZoom = () => {
    const isClose = map.getZoom() > LAST_OUTLINE_ZOOM;
    map.getContainer().classList.toggle("is-close", isClose);
    for (const water of waters) water.setStyle({ weight: map.getZoom() / 4 });
    if (isClose) outlines.remove();
    else outlines.addTo(map);
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
  map.on("zoomend", fitZoom);
  paint();
  fitZoom();
}

// The "markers" event gives the places that have a marker. They are named first, then the cities by size.
function addCities(map) {
  const layer = L.layerGroup().addTo(map);
  const load = loader(map, "/map/cities");
  let marked = [];
  let cities = [];
  const draw = () => {
    const frame = L.bounds([0, 0], map.getSize());
    const taken = marked.map((place) => around(L.bounds([map.latLngToContainerPoint(place)]), 15));
    taken.push(...controlsOf(map));
    const named = new Set();
    const isFree = (room) => frame.contains(room) && !taken.some((other) => other.intersects(room));
    layer.clearLayers();
    for (const place of [...marked, ...cities]) {
      if (named.has(place.city ?? place.name)) continue;
      const isMarked = marked.includes(place);
      const rooms = roomsForName(map.latLngToContainerPoint(place), place.name, isMarked);
      const side = Object.keys(rooms).find((side) => isFree(rooms[side]));
      if (!side) continue;
      named.add(place.city ?? place.name);
      taken.push(around(rooms[side], isMarked ? 4 : 20));
      const icon = L.divIcon({ className: `city ${side}`, html: element("span", {}, place.name), iconSize: [0, 0] });
      L.marker(place, { icon, pane: "cities", interactive: false, keyboard: false }).addTo(layer);
    }
  };
  map.on("markers", (event) => {
    marked = event.places;
    draw();
  });
  map.on("moveend retry", async () => {
    const found = await load({ bbox: map.getBounds().toBBoxString() });
    cities = found?.cities ?? cities;
    map.fire("centre", { text: map.getZoom() > LAST_WIDE_ZOOM ? found?.centre : "" });
    draw();
  });
}

function controlsOf(map) {
  const { x, y } = map.getContainer().getBoundingClientRect();
  const boxes = [...map.getContainer().querySelectorAll(".leaflet-control:not(.caption), .caption > *")].map((each) => each.getBoundingClientRect());
  return boxes.map((box) => L.bounds([box.left - x, box.top - y], [box.right - x, box.bottom - y]));
}

const around = (room, margin) => L.bounds(room.min.subtract([margin, margin]), room.max.add([margin, margin]));

// Where a name may stand, by the class in map.css that puts it there.
function roomsForName({ x, y }, name, isMarked) {
  const width = (isMarked ? 8 : 7) * name.length;
  const room = (left, top) => L.bounds([x + left, y + top], [x + left + width, y + top + 14]);
  if (!isMarked) return { dotted: room(0, -7) };
  return { right: room(21, -7), below: room(-width / 2, 19), above: room(-width / 2, -33), left: room(-21 - width, -7) };
}

function addStreetsButton(map, server) {
  // OpenStreetMap refuses requests that have no Referer.
  const tiles = L.tileLayer(`${server}/{z}/{x}/{y}.png`, { attribution: OSM, referrerPolicy: "origin" });
  const button = element("button", { className: "streets", title: words.streets_hint, ariaPressed: false }, words.streets);
  const show = (isOn) => {
    if (isOn) tiles.addTo(map);
    else tiles.remove();
    button.ariaPressed = isOn;
    map.getContainer().classList.toggle("has-streets", isOn);
    map.fire("trouble", { source: "tiles" });
    remember("streets", isOn);
  };
  button.addEventListener("click", () => show(!map.hasLayer(tiles)));
  tiles.on("loading", () => map.fire("trouble", { source: "tiles" }));
  tiles.on("tileerror", () => map.fire("trouble", { source: "tiles", text: words.tiles_failed }));
  map.on("retry", () => tiles.redraw());
  addControl(map, "topright", button);
  if (recall("streets")) show(true);
}
