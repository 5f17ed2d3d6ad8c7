CREATE TABLE compdb_internal.empty_labels (label text PRIMARY KEY);
