// The markers of a map: the points that the page lists, or else all sites, clustered by the server.

import { createMap, loader, openOn } from "./basemap.js";
import { element, say, sitePath } from "./shared.js";

const WORLD = [-100, 20, 140, 65];
const VAGUE_METRES = { street: 300, city: 6000, region: 80000 };
const AROUND_METRES = { city: 60000, region: 400000 };

L.Popup.mergeOptions({ maxWidth: 220, autoPanPaddingTopLeft: [50, 50] }); // for a phone
// A pan would draw the markers anew under the focus, and Tab would start again from the first.
L.Marker.mergeOptions({ autoPanOnFocus: false });

const boundsOf = ([west, south, east, north]) => L.latLngBounds([south, west], [north, east]);
const surroundings = (place) => L.latLng(place).toBounds(AROUND_METRES[place.level]);
const isEnter = (event) => event.originalEvent.key === "Enter";

function pin(text, className, size = 30) {
  const html = element("span", {}, text);
  return L.divIcon({ html, className: `pin ${className}`, iconSize: [size, size], popupAnchor: [0, -10] });
}

// With the searcher's place, it opens on that, the hits that are near it and the first hit.
function showPoints(map, points, near) {
  const group = L.markerClusterGroup({
    maxClusterRadius: 34,
    showCoverageOnHover: false,
    spiderfyDistanceMultiplier: 1.3,
    iconCreateFunction: (cluster) => {
      const held = cluster.getAllChildMarkers().map((marker) => marker.options);
      const first = Math.min(...held.map((each) => each.number ?? Infinity));
      const text = first < Infinity ? `${first}…` : `×${held.length}`;
      return pin(text, `group${held.some((each) => each.isNear) ? " is-near" : ""}`, 34);
    },
  });
  const markers = points.map((point) => {
    const { number, title, place } = point;
    const icon = pin(number ?? "", point.near ? "is-near" : "");
    const marker = L.marker(point, { icon, title, place, number, isNear: point.near }).addTo(group);
    const heading = point.link ? element("a", { href: point.link }, title) : element("b", {}, title);
    marker.bindPopup(element("div", {}, heading, ...point.notes.map((note) => element("span", {}, note))));
    showPrecision(map, marker, point.precision);
    linkToRow(group, marker, document.getElementById(`point-${number}`));
    return marker;
  });
  const bounds = L.latLngBounds(near ? points.filter((point, rank) => point.near || !rank) : points);
  openOn(map, near ? bounds.extend(surroundings(near)) : bounds, near ? 8 : 6);
  const nameMarkers = () => {
    const shown = new Map(markers.map((marker) => [group.getVisibleParent(marker), marker.options.place]).reverse());
    shown.delete(null);
    const places = [...shown].map(([marker, city]) => {
      const hasOthers = marker.getAllChildMarkers?.().some((each) => each.options.place !== city);
      return { ...marker.getLatLng(), city, name: hasOthers ? say("and_others", { place: city }) : city };
    });
    map.fire("markers", { places: near ? [near, ...places] : places });
  };
  group.on("clusterkeypress", (event) => {
    if (!isEnter(event)) return;
    map.getContainer().focus({ preventScroll: true }); // the cluster's own marker is about to go
    event.layer.fire("click", {}, true);
  });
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

function showAllSites(map, { box, near, industry }) {
  const [loadClusters, loadSites] = [loader(map, "/map/clusters"), loader(map, "/map/sites")];
  let shown = new Map(); // a marker that stays the same is kept, and with it the focus
  map.on("moveend retry", async () => {
    const found = await loadClusters({ bbox: map.getBounds().toBBoxString(), zoom: Math.round(map.getZoom()), industry });
    if (!found) return;
    const before = shown;
    const places = found.clusters.map((cluster) => {
      const city = found.names[cluster.geonameid];
      return { ...cluster, city, name: cluster.places > 1 ? say("and_others", { place: city }) : city };
    });
    shown = new Map();
    for (const place of places) {
      const key = JSON.stringify(place);
      shown.set(key, before.get(key) ?? clusterMarker(map, place, () => listSites(place)).addTo(map));
      before.delete(key);
    }
    for (const marker of before.values()) marker.remove();
    map.fire("markers", { places: near ? [...places, near] : places });
  });

  async function listSites(cluster) {
    const found = await loadSites({ bbox: cluster.box, industry });
    if (!found) return;
    const rows = found.sites.flatMap((site) => [
      element("a", { href: sitePath(site) }, site),
      ...(found.industries[site] ? [element("span", { className: "sub" }, found.industries[site])] : []),
    ]);
    const href = `/sites?${new URLSearchParams({ place: cluster.geonameid, industry })}`;
    const all = element("a", { href, className: "all" }, say("all_here", { place: cluster.city }));
    const content = element("div", {}, element("b", {}, cluster.city), ...rows, all);
    map.openPopup(content, cluster, { offset: [0, -8], maxHeight: map.getSize().y - 100 });
    rows[0]?.focus({ preventScroll: true });
  }

  openOn(map, near ? surroundings(near) : boundsOf(box ?? WORLD), near ? 10 : 6);
}

function clusterMarker(map, cluster, listSites) {
  const { sites: count, places, city: place } = cluster;
  const icon = pin(count < 1000 ? count : `${Math.round(count / 1000)}k`, "cluster", Math.round(26 + 3.5 * Math.log10(count)));
  const title = say(places > 1 ? "clusters" : "cluster", { place, count, others: places - 1 });
  const open = () => {
    if (places === 1 || map.getZoom() === map.getMaxZoom()) return listSites();
    // The city that it stands on stays in the middle, and the other places spread around it.
    const [west, south, east, north] = cluster.box;
    const mirrored = [2 * cluster.lon - east, 2 * cluster.lat - north, 2 * cluster.lon - west, 2 * cluster.lat - south];
    const fitting = map.getBoundsZoom(boundsOf(cluster.box).extend(boundsOf(mirrored)), false, [60, 60]);
    map.getContainer().focus({ preventScroll: true });
    map.setView(cluster, Math.max(map.getZoom() + 2, fitting));
  };
  return L.marker(cluster, { icon, title }).on("click", open).on("keypress", (event) => isEnter(event) && open());
}

for (const container of document.querySelectorAll(".map")) {
  const map = createMap(container);
  const shown = JSON.parse(container.dataset.shown);
  if (shown.near) {
    const icon = L.divIcon({ className: "searcher", iconSize: [40, 40] });
    L.marker(shown.near, { icon, interactive: false, keyboard: false, zIndexOffset: -1000 }).addTo(map);
  }
  if (shown.points) showPoints(map, shown.points, shown.near);
  else showAllSites(map, shown);
}
