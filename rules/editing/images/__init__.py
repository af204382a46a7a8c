"""Make a source's facsimile from the images of its pages."""
