// The ground of a map: outlines and city names from this server, or street tiles once they are asked for.

import { element, latest, words } from "./shared.js";

const LAST_OUTLINE_ZOOM = 9; // closer in, the coarse coasts would put harbour towns at sea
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
  addOutlines(map);
  addCities(map);
  addStreetsButton(map, container.dataset.tiles);
  return map;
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
  if (!layers) return; // the markers and names are still of use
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
  const load = latest("/map/cities");
  let marked = [];
  let cities = [];
  const draw = () => {
    const frame = L.bounds([0, 0], map.getSize());
    const taken = marked.map((place) => around(L.bounds([map.latLngToContainerPoint(place)]), 15));
    taken.push(L.bounds([0, 0], [48, 76]), L.bounds([frame.max.x - 90, 0], [frame.max.x, 48])); // the controls
    const named = new Set();
    const isFree = (room) => frame.contains(room) && !taken.some((other) => other.intersects(room));
    layer.clearLayers();
    for (const place of [...marked, ...cities]) {
      if (named.has(place.name)) continue;
      const rooms = roomsForName(map.latLngToContainerPoint(place), place.name, !place.population);
      const side = Object.keys(rooms).find((side) => isFree(rooms[side]));
      if (!side) continue;
      named.add(place.name);
      taken.push(around(rooms[side], place.population ? 20 : 4));
      const icon = L.divIcon({ className: `city ${side}`, html: element("span", {}, place.name), iconSize: [0, 0] });
      L.marker(place, { icon, pane: "cities", interactive: false, keyboard: false }).addTo(layer);
    }
  };
  map.on("markers", (event) => {
    marked = event.places;
    draw();
  });
  map.on("moveend", async () => {
    cities = (await load({ bbox: map.getBounds().toBBoxString() }))?.cities ?? cities;
    draw();
  });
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
  button.addEventListener("click", () => {
    if (map.hasLayer(tiles)) tiles.remove();
    else tiles.addTo(map);
    button.ariaPressed = map.hasLayer(tiles);
  });
  L.DomEvent.disableClickPropagation(button);
  Object.assign(L.control(), { onAdd: () => button }).addTo(map);
}
