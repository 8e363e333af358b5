### Loading, saving and predicting: xigua::apply, and the writers of xigua-ingest.
