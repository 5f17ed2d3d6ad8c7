CREATE TABLE compdb_internal.installation (
    id uuid DEFAULT gen_random_uuid() PRIMARY KEY,
    upgrade_unfinished boolean NOT NULL DEFAULT false
);
