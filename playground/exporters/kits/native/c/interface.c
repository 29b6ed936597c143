/* pg_land.h, over the kernels of generators/endless/entries.py. */

#if defined(_WIN32)
#define PG_API __declspec(dllexport)
#else
#define PG_API __attribute__((visibility("default")))
#endif

#include "pg_land.h"

#define ALIGNMENT 64
#define ADDRESS(pointer) ((int64_t)(uintptr_t)(pointer))

/* A kernel returns its result through its first argument, and itself returns 0 unless it raised. */
#define KERNEL(name, ...) int32_t pg_kernel_##name(int64_t *result, void **raised, __VA_ARGS__)
KERNEL(memory_needed, int64_t settings, int64_t size);
KERNEL(open_land, int64_t room, int64_t room_size, int64_t settings, int64_t size, int64_t seed);
KERNEL(chunk_at, int64_t room, int64_t column, int64_t row, int64_t level, int64_t facts);
KERNEL(height_at, int64_t room, double x, double y, int64_t height);
KERNEL(find_start, int64_t room, double x, double y, int64_t place);

#define CODE_OF(name, ...) \
    (pg_kernel_##name(&result, &raised, __VA_ARGS__) ? PG_DAMAGED : result < 0 ? -result : PG_OK)

int32_t pg_land_memory(const void *settings, size_t settings_size, size_t *bytes) {
    int64_t result;
    void *raised;
    if (!settings || !bytes) return PG_NULL_POINTER;
    int32_t code = CODE_OF(memory_needed, ADDRESS(settings), settings_size);
    *bytes = code ? 0 : result + ALIGNMENT;
    return code;
}

int32_t pg_land_open(void *memory, size_t memory_size, const void *settings, size_t settings_size,
                     uint32_t seed, pg_land **land) {
    int64_t result;
    void *raised;
    if (!memory || !settings || !land) return PG_NULL_POINTER;
    char *room = (char *)memory + (-(uintptr_t)memory & (ALIGNMENT - 1));
    int64_t room_size = (int64_t)memory_size - ALIGNMENT;
    int32_t code =
        CODE_OF(open_land, ADDRESS(room), room_size, ADDRESS(settings), settings_size, seed);
    *land = code ? NULL : (pg_land *)room;
    return code;
}

int32_t pg_land_chunk(pg_land *land, int32_t column, int32_t row, int32_t level, pg_chunk *chunk) {
    int64_t result;
    void *raised;
    struct {
        double corner_and_spacing[3];
        int64_t addresses[8], counts[3];
    } facts;
    if (!land || !chunk) return PG_NULL_POINTER;
    int32_t code = CODE_OF(chunk_at, ADDRESS(land), column, row, level, ADDRESS(&facts));
    if (code) return code;
#define PART(number) (const void *)(uintptr_t)facts.addresses[number]
    const double *place = facts.corner_and_spacing;
    *chunk = (pg_chunk){place[0], place[1], place[2],
                        PART(0), PART(1), PART(2), PART(3), PART(4), PART(5), PART(6), PART(7),
                        facts.counts[0], facts.counts[1], facts.counts[2]};
    return PG_OK;
}

int32_t pg_land_height(pg_land *land, double x, double y, float *height) {
    int64_t result;
    void *raised;
    if (!land || !height) return PG_NULL_POINTER;
    return CODE_OF(height_at, ADDRESS(land), x, y, ADDRESS(height));
}

int32_t pg_land_find_start(pg_land *land, double *x, double *y) {
    int64_t result;
    void *raised;
    double place[2];
    if (!land || !x || !y) return PG_NULL_POINTER;
    int32_t code = CODE_OF(find_start, ADDRESS(land), *x, *y, ADDRESS(place));
    if (!code) *x = place[0], *y = place[1];
    return code;
}

const char *pg_land_message(int32_t code) {
    switch (code) {
    case PG_OK: return "All is well.";
    case PG_WRONG_VERSION: return "The settings are for another version of the library.";
    case PG_DAMAGED: return "The settings are damaged.";
    case PG_TOO_LITTLE_MEMORY: return "The generator was given too little memory.";
    case PG_OUT_OF_RANGE: return "The level is not 0 to 16, or the place is past the land's end.";
    case PG_NULL_POINTER: return "A pointer is null.";
    default: return "That is no code of this library.";
    }
}

/* The compiler may call these, and there is no C library. WebAssembly has instructions for them. */
#ifndef __wasm__
void *memset(void *target, int value, size_t count) {
    for (size_t at = 0; at < count; at++) ((char *)target)[at] = (char)value;
    return target;
}

void *memcpy(void *restrict target, const void *restrict source, size_t count) {
    for (size_t at = 0; at < count; at++) ((char *)target)[at] = ((const char *)source)[at];
    return target;
}

void *memmove(void *target, const void *source, size_t count) {
    char *to = target;
    const char *from = source;
    if (to < from) for (size_t at = 0; at < count; at++) to[at] = from[at];
    else while (count--) to[count] = from[count];
    return target;
}
#endif

#ifdef _WIN32
int _fltused;
int DllMainCRTStartup(void *module, uint32_t reason, void *reserved) { return 1; }
#endif
