-- A daily or a duel that was dealt before this keeps its rule of time. `plays` is null in its games,
-- as in every game that is not ranked by plays.
ALTER TABLE dailies ADD COLUMN by_plays INTEGER NOT NULL DEFAULT 0;
ALTER TABLE duels ADD COLUMN by_plays INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN plays INTEGER;
ALTER TABLE games ADD COLUMN peak_plays INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN second_winds INTEGER DEFAULT 0;
ALTER TABLE standings ADD COLUMN second_winds INTEGER DEFAULT 0;
ALTER TABLE pars ADD COLUMN plays INTEGER;
