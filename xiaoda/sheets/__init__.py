"""Tables as people save them: workbooks, CSV files and JSON."""
