-- The map reads these two indexes alone: by place when it is far out, by point when it is close.
CREATE INDEX site_places_far ON site_places (geonameid, lat, lon);
CREATE INDEX site_places_close ON site_places (lat, lon, geonameid);
