### Reading data files: xigua-ingest.
