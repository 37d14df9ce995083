-- Lets the report count sites without reading their profiles.
CREATE INDEX profiles_for_report ON profiles (site, scope, pages);
