//! Reads CSV, Excel, ODS, ARFF and Parquet files, as people save them, into xigua datasets.
