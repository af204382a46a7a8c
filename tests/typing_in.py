def type_over(field, text):
    """Replace what a field holds, key by key. `fill()` would pass where no reader can type."""
    field.click()
    field.press("ControlOrMeta+a")
    field.press_sequentially(text)
