"""What runs in the browser, under Pyodide. Standard library only."""
