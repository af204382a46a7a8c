"""A program that sets one piece. Typst keeps its cache for as long as its process lives.

It is run by its path, with the Typst file, the project's root, the PDF to write, and "whole" or
"piece". For a piece it also writes where its labels fell, as JSON beside the PDF.
"""

import sys
from pathlib import Path

import typst

if __name__ == "__main__":
    template, root, pdf, kind = sys.argv[1:]
    compiler = typst.Compiler(template, root=root)
    try:
        compiler.compile(output=pdf, format="pdf", pdf_tags=kind == "whole")
        if kind == "piece":
            Path(pdf).with_suffix(".json").write_text(
                compiler.query("<report>", field="value", one=True), "utf-8"
            )
    except typst.TypstError as error:
        sys.exit(error.message)
