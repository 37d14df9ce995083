-- Let a filter or a count be answered without reading the profiles, which are wide.
CREATE INDEX profiles_for_selection ON profiles (site, scope, changed);
CREATE INDEX site_places_by_country ON site_places (country, confidence);
