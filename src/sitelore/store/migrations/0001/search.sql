-- What lets the search index follow the store, and notice that the store is not the one it followed.

-- A random token for each of the latest profile ids. A copy that went its own way has other tokens.
CREATE TABLE history (
    profile INTEGER PRIMARY KEY,
    token   INTEGER NOT NULL
);
CREATE TRIGGER note_profile AFTER INSERT ON profiles BEGIN
    INSERT INTO history VALUES (NEW.id, random());
    DELETE FROM history WHERE profile BETWEEN 1 AND NEW.id - 100000;
END;

-- The token of id 0 changes when pages are forgotten. REPLACE fires no trigger.
INSERT INTO history VALUES (0, random());
CREATE TRIGGER note_forgetting AFTER DELETE ON pages BEGIN
    UPDATE history SET token = random() WHERE profile = 0;
END;
