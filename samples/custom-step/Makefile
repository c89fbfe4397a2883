# Builds the project's own plugin. rigmill finds it in plugins/.
RIGMILL_INCLUDE ?= ../../host/include
CFLAGS ?= -O2 -g -Wall

# On Windows, or with CC=x86_64-w64-mingw32-gcc, a plugin is a DLL.
SUFFIX = $(if $(filter Windows_NT,$(OS))$(findstring mingw,$(CC)),dll,so)

plugins/dye.$(SUFFIX): plugins/dye.c $(RIGMILL_INCLUDE)/rigmill_plugin.h
	$(CC) -std=c11 $(CFLAGS) -I$(RIGMILL_INCLUDE) -shared -fPIC -o $@ $< -lm
