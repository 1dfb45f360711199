-- Autoplay is now on for a member with no row here. Whoever has played keeps the settings that
-- they had without one: guides, and nothing else. Player 0 is a channel's own table.
INSERT INTO players (id, settings)
SELECT DISTINCT player_id, 1 FROM games
WHERE player_id <> 0 AND player_id NOT IN (SELECT id FROM players);

ALTER TABLE players DROP COLUMN knows_autoplay;
