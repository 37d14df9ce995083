-- What sites are chosen and counted by. Older profiles get them when they are judged again.
ALTER TABLE profiles ADD COLUMN industry TEXT;  -- a NACE division
ALTER TABLE profiles ADD COLUMN names TEXT NOT NULL DEFAULT '';  -- aliases, and the owner's names and numbers

DROP INDEX profiles_for_selection;
DROP INDEX profiles_for_report;
CREATE INDEX profiles_for_selection ON profiles (site, scope, changed, pages, industry, names);
CREATE INDEX profiles_by_industry ON profiles (industry, site);
