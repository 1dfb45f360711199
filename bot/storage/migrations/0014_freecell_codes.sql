-- A FreeCell number from 2^31 up, or a code such as ms617, now deals other cards than these games had.
UPDATE games SET code = NULL WHERE variant = 'freecell' AND (
    (SUBSTR(code, 1, 2) = 'ms' AND code != 'ms' AND LTRIM(SUBSTR(code, 3), '0123456789') = '')
    OR (LTRIM(code, '0123456789') = '' AND (
        LENGTH(LTRIM(code, '0')) > 10
        OR (LENGTH(LTRIM(code, '0')) = 10 AND LTRIM(code, '0') >= '2147483648')
    ))
);
