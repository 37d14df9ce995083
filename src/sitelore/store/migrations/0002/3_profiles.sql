-- The version of the judge that made a profile. One that another version made is judged again.
ALTER TABLE profiles ADD COLUMN judge TEXT NOT NULL DEFAULT '';
CREATE INDEX profiles_by_judge ON profiles (judge);

-- What the search index follows: see store/feed.py.
ALTER TABLE history RENAME TO journal;
-- The sites that lost their profile, each with the journal's entry for that.
CREATE TABLE dropped (site TEXT PRIMARY KEY, entry INTEGER NOT NULL) WITHOUT ROWID;
