-- The latest revision that a public game's message is known to show, or -1 if it never had one.
ALTER TABLE games ADD COLUMN shown_revision INTEGER NOT NULL DEFAULT -1;
UPDATE games SET shown_revision = revision;
CREATE INDEX games_ahead_of_chat ON games (id) WHERE private = 0 AND shown_revision < revision;
