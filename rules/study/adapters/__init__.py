"""The games in the forms that researchers use. `openspiel` and `pettingzoo` each need an extra."""
