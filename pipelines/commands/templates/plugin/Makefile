CFLAGS ?= -O2 -g -Wall

example.so: example.c rigmill_plugin.h
	$(CC) -std=c11 $(CFLAGS) -shared -fPIC -o $@ example.c
