CFLAGS ?= -O2 -g -Wall

# On Windows, or with CC=x86_64-w64-mingw32-gcc, a plugin is a DLL.
SUFFIX = $(if $(filter Windows_NT,$(OS))$(findstring mingw,$(CC)),dll,so)

example.$(SUFFIX): example.c rigmill_plugin.h
	$(CC) -std=c11 $(CFLAGS) -shared -fPIC -o $@ example.c
