# Builds the project's own plugin. rigmill finds it in plugins/.
RIGMILL_INCLUDE ?= ../../host/include
CFLAGS ?= -O2 -g -Wall

plugins/dye.so: plugins/dye.c $(RIGMILL_INCLUDE)/rigmill_plugin.h
	$(CC) -std=c11 $(CFLAGS) -I$(RIGMILL_INCLUDE) -shared -fPIC -o $@ $< -lm
