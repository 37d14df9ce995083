// The ground of a map: outlines and city names from this server, or street tiles once they are asked for.

import { element, latest, words } from "./shared.js";

const LAST_OUTLINE_ZOOM = 9; // closer in, the coarse coasts would put harbour towns at sea
const MARKER_REACH = 20; // pixels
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

export const viewOf = (map) => ({ bbox: map.getBounds().pad(0.1).toBBoxString() });

function decode(steps) {
  const points = [];
  for (let i = 0, lat = 0, lon = 0; i < steps.length; i += 2) {
    points.push([(lat += steps[i]) / 100, (lon += steps[i + 1]) / 100]);
  }
  return points;
}

async function addOutlines(map) {
  const { land, lakes, rivers } = await (await fetch("/static/outlines.json")).json();
  const drawn = { renderer: L.canvas({ pane: "outlines", padding: 0.5 }), interactive: false };
  const filled = { ...drawn, stroke: false, fillOpacity: 1 };
  const ground = L.polygon(land.map((ring) => [decode(ring)]), filled);
  const water = L.featureGroup([
    L.polygon(lakes.map((ring) => [decode(ring)]), filled),
    L.polyline(rivers.map(decode), { ...drawn, weight: 1.2 }),
  ]);
  const outlines = L.layerGroup([ground, water]);
  const paint = () => {
    const colours = getComputedStyle(map.getContainer());
    ground.setStyle({ color: colours.getPropertyValue("--land") });
    water.setStyle({ color: colours.getPropertyValue("--water") });
  };
  const fitZoom = () => {
    const isClose = map.getZoom() > LAST_OUTLINE_ZOOM;
    map.getContainer().classList.toggle("is-close", isClose);
    if (isClose) outlines.remove();
    else outlines.addTo(map);
  };
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", paint);
  map.on("zoomend", fitZoom);
  paint();
  fitZoom();
}

// Larger cities take their room first. A city under a marker has its name moved beside it.
function addCities(map) {
  const layer = L.layerGroup().addTo(map);
  const load = latest("/map/cities");
  let cities = [];
  const draw = () => {
    const frame = map.getContainer().getBoundingClientRect();
    const markers = [...map.getPane("markerPane").children].map((marker) => {
      const { left, top, width, height } = marker.getBoundingClientRect();
      return L.point(left + width / 2 - frame.left, top + height / 2 - frame.top);
    });
    const taken = [];
    layer.clearLayers();
    for (const city of cities) {
      const at = map.latLngToContainerPoint(city);
      const isMarked = markers.some((marker) => marker.distanceTo(at) < 6);
      const start = at.x + (isMarked ? MARKER_REACH + 1 : -4);
      const text = L.bounds([start, at.y - 6], [start + 7 * city.name.length + 10, at.y + 6]);
      const isCovered = markers.some((marker) => text.intersects([marker.subtract([14, 14]), marker.add([14, 14])]));
      if (isCovered || taken.some((room) => room.intersects(text))) continue;
      taken.push(L.bounds(text.min.subtract([14, 14]), text.max.add([14, 14])));
      const className = `city${isMarked || city.population > 1e6 ? " large" : ""}${isMarked ? " beside" : ""}`;
      const icon = L.divIcon({ className, html: element("span", {}, city.name), iconSize: [0, 0] });
      L.marker(city, { icon, pane: "cities", interactive: false, keyboard: false }).addTo(layer);
    }
  };
  map.on("markers", draw).on("moveend", async () => {
    cities = (await load(viewOf(map)))?.cities ?? cities;
    draw();
  });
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
