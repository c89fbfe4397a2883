/* Plays the other programs on a Windows machine.
 *
 *   actor hold FILE strict|sharing   keeps a file open until it is ended, as a game or a scanner
 * does actor echo WORD...               prints each word on a line actor note FILE WORD writes the
 * word in the file, as a browser's stand-in actor nest WORD                  starts itself with
 * `wait WORD`, and waits too actor wait WORD                  waits until it is ended */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static int hold(const char *path, const char *manner)
{
    DWORD sharing = FILE_SHARE_READ;
    if (strcmp(manner, "sharing") == 0)
        sharing |= FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    if (CreateFileA(path, GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL) ==
        INVALID_HANDLE_VALUE)
        return 1;
    puts("held");
    fflush(stdout);
    Sleep(INFINITE);
    return 0;
}

static int note(const char *path, const char *word)
{
    FILE *file = fopen(path, "wb");
    return !file || fputs(word, file) < 0 || fclose(file) != 0;
}

int main(int count, char **words)
{
    _setmode(fileno(stdout), _O_BINARY);
    if (strcmp(words[1], "hold") == 0)
        return hold(words[2], words[3]);
    if (strcmp(words[1], "note") == 0)
        return note(words[2], words[3]);
    if (strcmp(words[1], "echo") == 0) {
        for (int i = 2; i < count; i++)
            puts(words[i]);
        return 0;
    }
    if (strcmp(words[1], "nest") == 0)
        _spawnl(_P_NOWAIT, words[0], "actor", "wait", words[2], NULL);
    Sleep(INFINITE);
    return 0;
}
