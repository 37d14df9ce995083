// The markers of a map: the points that the page lists, or else all sites, clustered by the server.

import { createMap } from "./basemap.js";
import { element, latest, say, sitePath } from "./shared.js";

const WORLD = [-100, 20, 140, 65];
const VAGUE_METRES = { street: 300, city: 6000, region: 80000 };

L.Popup.mergeOptions({ maxWidth: 220 }); // for a phone

const boundsOf = ([west, south, east, north]) => L.latLngBounds([south, west], [north, east]);
const isEnter = (event) => event.originalEvent.key === "Enter";

function pin(text, className, size = 30) {
  const html = element("span", {}, text);
  return L.divIcon({ html, className: `pin ${className}`, iconSize: [size, size], popupAnchor: [0, -10] });
}

function showPoints(map, points) {
  const group = L.markerClusterGroup({
    maxClusterRadius: 34,
    showCoverageOnHover: false,
    spiderfyDistanceMultiplier: 1.3,
    iconCreateFunction: (cluster) => {
      const isNear = cluster.getAllChildMarkers().some((marker) => marker.options.isNear);
      return pin(`×${cluster.getChildCount()}`, `group${isNear ? " is-near" : ""}`, 34);
    },
  });
  const markers = points.map((point) => {
    const icon = pin(point.number ?? "", point.near ? "is-near" : "");
    const marker = L.marker(point, { icon, title: point.title, isNear: point.near, place: point.place }).addTo(group);
    const title = point.link ? element("a", { href: point.link }, point.title) : element("b", {}, point.title);
    marker.bindPopup(element("div", {}, title, element("span", {}, point.note)));
    showPrecision(map, marker, point.precision);
    linkToRow(group, marker, document.getElementById(`point-${point.number}`));
    return marker;
  });
  map.fitBounds(L.latLngBounds(points), { padding: [40, 40], maxZoom: 6, animate: false });
  const nameMarkers = () => {
    const shown = new Map(markers.map((marker) => [group.getVisibleParent(marker), marker.options.place]).reverse());
    shown.delete(null);
    map.fire("markers", { places: [...shown].map(([marker, name]) => ({ ...marker.getLatLng(), name })) });
  };
  group.on("clusterkeypress", (event) => isEnter(event) && event.layer.fire("click", {}, true));
  group.on("animationend", nameMarkers).addTo(map);
  map.on("moveend", nameMarkers);
  nameMarkers();
}

// While its popup is open, a point that is not a house has a circle to show how rough it is.
function showPrecision(map, marker, precision) {
  if (!VAGUE_METRES[precision]) return;
  const style = { radius: VAGUE_METRES[precision], className: "vague", weight: 1, interactive: false };
  const circle = L.circle(marker.getLatLng(), style);
  marker.on("popupopen", () => circle.addTo(map)).on("popupclose", () => circle.remove());
}

function linkToRow(group, marker, row) {
  if (!row) return;
  const light = (isOn) => () => {
    row.classList.toggle("lit", isOn);
    group.getVisibleParent(marker)?.getElement()?.classList.toggle("lit", isOn);
  };
  for (const type of ["mouseenter", "focusin"]) row.addEventListener(type, light(true));
  for (const type of ["mouseleave", "focusout"]) row.addEventListener(type, light(false));
  marker.on("mouseover popupopen", light(true)).on("mouseout popupclose", light(false));
}

function showAllSites(map, box) {
  const layer = L.layerGroup().addTo(map);
  const load = latest("/map/clusters");
  map.on("moveend", async () => {
    const found = await load({ bbox: map.getBounds().pad(0.1).toBBoxString(), zoom: Math.round(map.getZoom()) });
    if (!found) return;
    layer.clearLayers();
    const places = found.clusters.map((cluster) => ({ ...cluster, name: found.names[cluster.geonameid] }));
    for (const place of places) clusterMarker(map, place, place.name).addTo(layer);
    map.fire("markers", { places });
  });
  map.fitBounds(boundsOf(box ?? WORLD), { padding: [30, 30], maxZoom: 6 });
}

function clusterMarker(map, cluster, place) {
  const text = cluster.sites < 1000 ? cluster.sites : `${Math.round(cluster.sites / 1000)}k`;
  const icon = pin(text, "cluster", Math.round(26 + 3.5 * Math.log10(cluster.sites)));
  const marker = L.marker(cluster, { icon, title: say("cluster", { place, count: cluster.sites }) });
  const open = () => {
    const bounds = boundsOf(cluster.box);
    if (cluster.places === 1 || map.getZoom() === map.getMaxZoom()) listSites(map, cluster, place);
    else map.setView(bounds.getCenter(), Math.max(map.getZoom() + 2, map.getBoundsZoom(bounds, false, [90, 90])));
  };
  return marker.on("click", open).on("keypress", (event) => isEnter(event) && open());
}

const loadSites = latest("/map/sites");

async function listSites(map, cluster, place) {
  const found = await loadSites({ bbox: cluster.box });
  if (!found) return;
  const links = found.sites.map((site) => element("a", { href: sitePath(site) }, site));
  const all = element("a", { href: `/sites?place=${cluster.geonameid}`, className: "all" }, say("all_here", { place }));
  map.openPopup(element("div", {}, element("b", {}, place), ...links, all), cluster, { offset: [0, -8] });
  links[0]?.focus({ preventScroll: true });
}

for (const container of document.querySelectorAll(".map")) {
  const map = createMap(container);
  const points = JSON.parse(container.dataset.points);
  if (points) showPoints(map, points);
  else showAllSites(map, JSON.parse(container.dataset.box));
}
