"""What runs in the browser's worker, under Pyodide."""
