/* Writes a chunk's heights to stdout as little-endian float32. Run it in this folder:
 *   cc example.c lib/linux-x86_64/libpg_land.so -Wl,-rpath,lib/linux-x86_64 -o example
 *   ./example SEED COLUMN ROW > heights.bin
 */

#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "pg_land.h"

#define USAGE "Usage: example SEED COLUMN ROW"

static void require(int is_true, const char *otherwise) {
    if (is_true) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

static void check(int32_t code) { require(code == PG_OK, pg_land_message(code)); }

static long long whole(const char *text, long long low, long long high) {
    char *end;
    long long value = strtoll(text, &end, 10);
    require(end != text && !*end && low <= value && value <= high, USAGE);
    return value;
}

int main(int count, char **arguments) {
    require(count == 4, USAGE);
    uint32_t seed = whole(arguments[1], 0, UINT32_MAX);
    int32_t column = whole(arguments[2], INT32_MIN, INT32_MAX);
    int32_t row = whole(arguments[3], INT32_MIN, INT32_MAX);
    FILE *file = fopen("land.bytes", "rb");
    require(file && !fseek(file, 0, SEEK_END), "land.bytes is not in this folder.");
    size_t size = (size_t)ftell(file), needed;
    void *settings = malloc(size);
    rewind(file);
    check(pg_land_memory(settings, fread(settings, 1, size, file), &needed));

    pg_land *land;
    pg_chunk chunk;
    check(pg_land_open(malloc(needed), needed, settings, size, seed, &land));
    check(pg_land_chunk(land, column, row, 0, &chunk));
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    fwrite(chunk.heights, sizeof(float), PG_SIDE * PG_SIDE, stdout);
    return 0;
}
