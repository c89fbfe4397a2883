# The sample is only a drawing. This cuts it, which writes the rig beside it.
RIGMILL ?= ../../build/release/rigmill

scout.rig.lua: scout.png
	"$(RIGMILL)" cut scout.png -o .
