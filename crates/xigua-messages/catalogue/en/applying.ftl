### Loading, saving and predicting: xigua::apply, and the writers of xigua-ingest.

write-io = { $cause }
write-too-many-rows = a workbook cannot hold more than 1,048,575 rows; write .csv or .parquet
write-too-many-columns = a workbook cannot hold more than 16,384 columns; write .csv or .parquet
write-cell-too-long = a workbook cannot hold a cell of more than 32,767 characters; write .csv or .parquet
write-format = the table cannot be written: { $cause }
write-mismatch = the added cells do not match the added columns and the batch's rows
