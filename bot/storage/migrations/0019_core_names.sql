-- The core counts each time that the solver takes a game back, whichever contest allows that.
ALTER TABLE games RENAME COLUMN second_winds TO rewinds;
ALTER TABLE standings DROP COLUMN second_winds;

-- An admin who has changed any setting has found the setup.
UPDATE servers SET offered = 1 WHERE threads != 0 OR public_channels != ''
    OR REPLACE(REPLACE(daily_rotation, '-', ''), ' ', '') != ''
    OR COALESCE(daily_variant, language) IS NOT NULL
    OR COALESCE(daily_channel_id, league_role_id, log_channel_id) IS NOT NULL;
