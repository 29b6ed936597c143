/* Endless land: the playground's own generator, as a library with no dependency.
 *
 * It allocates nothing, starts no thread and keeps no global state. A generator lives in memory
 * that you give it, and serves one thread at a time. For more threads, open more generators.
 *
 * x runs east, y south and z up, all in metres. Grids are in rows, with the north first.
 * example.c shows the calls in order.
 */

#ifndef PG_LAND_H
#define PG_LAND_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PG_API
#define PG_API
#endif

/* Samples across a chunk. Its last row and column are its neighbours' first. */
#define PG_SIDE 257
/* The splat weights of a sample: sand, grass, dry grass, rock and snow. */
#define PG_COVERS 5
#define PG_COARSEST_LEVEL 16

/* What the functions return. */
enum {
    PG_OK = 0,
    PG_WRONG_VERSION = 1,     /* The settings are for another version of this library. */
    PG_DAMAGED = 2,           /* They are cut short or changed, or are no settings at all. */
    PG_TOO_LITTLE_MEMORY = 3, /* It is less than pg_land_memory asks for. */
    PG_OUT_OF_RANGE = 4,      /* The level is not 0 to 16, or the place is past the land's end. */
    PG_NULL_POINTER = 5
};

typedef struct pg_land pg_land;

/* In these three, x and y are from the chunk's north-west corner, so they are precise anywhere. */

/* A tree or a prop, whose foot is at x, y and z. */
typedef struct {
    float x, y, z;
    float width, height;
    float turn;    /* In degrees. */
    uint32_t kind; /* A place in the list "kinds" of manifest.json. */
} pg_object;

typedef struct {
    float x, y, z;
    uint32_t seed; /* Of its dungeon. */
} pg_entrance;

/* A straight piece of a river that starts in the chunk. z is the water's surface. */
typedef struct {
    struct {
        float x, y, z, half_width;
    } upstream, downstream;
} pg_river;

/* Its pointers lead into the generator, and hold until that makes its next chunk. */
typedef struct {
    double left, top; /* Its north-west corner. */
    double spacing;   /* Between samples. It doubles with each level. */
    const float *heights;
    const float *water;     /* The surface of the sea, a lake or a river, where above the height. */
    const uint8_t *splat;   /* PG_COVERS for each sample, which add up to 255. */
    const uint8_t *colours; /* The bare ground's sRGB, and then how dense its woods are. */
    const int8_t *biomes;   /* A place in the list "biomes" of manifest.json, or -1. */
    const pg_object *objects;     /* Trees are in levels 0 to 2, and props in level 0. */
    const pg_entrance *entrances; /* They are in level 0. */
    const pg_river *rivers;       /* They are in levels 0 to 7. */
    uint32_t object_count, entrance_count, river_count;
} pg_chunk;

/* How many bytes a generator needs for these settings, which are the content of land.bytes.
 * Each further 6.7 MB keeps one more river basin, which helps when many places are in use. */
PG_API int32_t pg_land_memory(const void *settings, size_t settings_size, size_t *bytes);

/* Makes a generator in the memory, which may hold anything and have any alignment. The settings
 * are copied. There is nothing to close: free the memory, or open another generator in it. */
PG_API int32_t pg_land_open(void *memory, size_t memory_size, const void *settings,
                            size_t settings_size, uint32_t seed, pg_land **land);

/* A chunk of level n is 256 << n samples of level 0 wide. At level 0, columns and rows run from
 * -131,072 to 131,071. Its bytes depend on the settings, the seed and its place alone. */
PG_API int32_t pg_land_chunk(pg_land *land, int32_t column, int32_t row, int32_t level,
                             pg_chunk *chunk);

/* Between the samples of level 0. It costs a chunk, unless the last height was in the same one. */
PG_API int32_t pg_land_height(pg_land *land, double x, double y, float *height);

/* Moves x and y to the nearest dry land, and out of any woods there. With no land at all they stay.
 * It costs up to seven chunks, and leaves the last pg_chunk as it is. */
PG_API int32_t pg_land_find_start(pg_land *land, double *x, double *y);

/* A sentence in English for any of the codes. */
PG_API const char *pg_land_message(int32_t code);

#ifdef __cplusplus
}
#endif

#endif
