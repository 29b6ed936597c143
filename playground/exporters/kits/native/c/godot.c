/* The class PgLand for Godot 4.2 and later, through GDExtension. generator.gd wraps it.
 *
 * Only the few parts of that interface which it needs are declared here.
 */

#include "pg_land.h"

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

enum { INT = 2, FLOAT = 3, NAME = 21, BYTES = 29 }; /* Variant types. */
enum { SCENE_LEVEL = 2, NORMAL_METHOD = 1, USUAL_PROPERTY = 6, MOST_ARGUMENTS = 3 };
enum { INVALID_ARGUMENT = 2, TOO_MANY_ARGUMENTS = 3, TOO_FEW_ARGUMENTS = 4 };
/* They identify the signatures of PackedByteArray's methods. */
static const int64_t SIZE_HASH = 3173160232, RESIZE_HASH = 848867239;

typedef union { int64_t whole; double number; void *handle[2]; } Value;
typedef struct { int32_t code, argument, expected; } CallError;
typedef void (*Builtin)(const void *self, const void *const *arguments, void *result, int32_t count);
typedef void (*Converter)(void *to, const void *from);
typedef void (*Destructor)(void *self);

typedef struct {
    int32_t type;
    Value *name, *class_name;
    uint32_t hint;
    Value *hint_text;
    uint32_t usage;
} PropertyInfo;

typedef struct {
    void *memory;
    pg_land *land;
    pg_chunk chunk;
} Instance;

typedef struct {
    const char *name;
    void (*run)(Instance *self, const Value *const *arguments, Value *result);
    int32_t result, count, arguments[MOST_ARGUMENTS];
} Method;

static struct {
    void *(*find)(const char *name);
    void *library;
    void *(*allocate)(size_t size);
    void (*release)(void *memory);
    Builtin size, resize;
    uint8_t *(*writable_byte)(Value *bytes, int64_t at);
    const uint8_t *(*byte)(const Value *bytes, int64_t at);
    Value class_name, parent_name;
} godot;

#define CALL(name, result, ...) ((result (*)(__VA_ARGS__))godot.find(name))

static Value name_of(const char *text) {
    Value name;
    CALL("string_name_new_with_latin1_chars", void, Value *, const char *, uint8_t)(&name, text, 0);
    return name;
}

static void destroy(int32_t type, Value *value) {
    CALL("variant_get_ptr_destructor", Destructor, int32_t)(type)(value);
}

static void forget_name(Value *name) { destroy(NAME, name); }

static void open_land(Instance *self, const Value *const *arguments, Value *result) {
    int64_t size;
    size_t needed;
    godot.size(arguments[0], NULL, &size, 0);
    const uint8_t *settings = size ? godot.byte(arguments[0], 0) : (const uint8_t *)"";
    if ((result->whole = pg_land_memory(settings, size, &needed))) return;
    if (self->memory) godot.release(self->memory);
    *self = (Instance){godot.allocate(needed)};
    uint32_t seed = (uint32_t)arguments[1]->whole;
    result->whole = self->memory
        ? pg_land_open(self->memory, needed, settings, size, seed, &self->land)
        : PG_TOO_LITTLE_MEMORY;
}

static void make_chunk(Instance *self, const Value *const *arguments, Value *result) {
    int64_t column = arguments[0]->whole, row = arguments[1]->whole, level = arguments[2]->whole;
    int fits = column == (int32_t)column && row == (int32_t)row && level == (int32_t)level;
    result->whole = fits ? pg_land_chunk(self->land, column, row, level, &self->chunk) : PG_OUT_OF_RANGE;
}

static void give(const void *content, int64_t size, Value *result) {
    int64_t status;
    godot.resize(result, (const void *[]){&size}, &status, 1);
    if (size && !status) __builtin_memcpy(godot.writable_byte(result, 0), content, size);
}

/* One of the last chunk's arrays, by its place in pg_chunk. The first is its three doubles. */
static void part(Instance *self, const Value *const *arguments, Value *result) {
    const pg_chunk *c = &self->chunk;
    const size_t area = PG_SIDE * PG_SIDE;
    const void *parts[] = {c, c->heights, c->water, c->splat, c->colours, c->biomes,
                           c->objects, c->entrances, c->rivers};
    size_t sizes[] = {3 * sizeof(double), 4 * area, 4 * area, PG_COVERS * area, 4 * area, area,
                      c->object_count * sizeof(pg_object), c->entrance_count * sizeof(pg_entrance),
                      c->river_count * sizeof(pg_river)};
    uint64_t at = arguments[0]->whole;
    if (c->heights && at < sizeof parts / sizeof *parts) give(parts[at], sizes[at], result);
}

static void height_at(Instance *self, const Value *const *arguments, Value *result) {
    float height;
    int32_t code = pg_land_height(self->land, arguments[0]->number, arguments[1]->number, &height);
    result->number = code ? __builtin_nan("") : height;
}

/* Two doubles, or nothing past the land's end. */
static void find_start(Instance *self, const Value *const *arguments, Value *result) {
    double place[] = {arguments[0]->number, arguments[1]->number};
    if (!pg_land_find_start(self->land, place, place + 1)) give(place, sizeof place, result);
}

static void message(Instance *self, const Value *const *arguments, Value *result) {
    const char *text = pg_land_message(arguments[0]->whole);
    int64_t size = 0;
    while (text[size]) size++;
    give(text, size, result);
}

static const Method METHODS[] = {
    {"open", open_land, INT, 2, {BYTES, INT}},
    {"make_chunk", make_chunk, INT, 3, {INT, INT, INT}},
    {"part", part, BYTES, 1, {INT}},
    {"height_at", height_at, FLOAT, 2, {FLOAT, FLOAT}},
    {"find_start", find_start, BYTES, 2, {FLOAT, FLOAT}},
    {"message", message, BYTES, 1, {INT}},
};

static void call_typed(const Method *method, Instance *self, const Value *const *arguments, Value *result) {
    method->run(self, arguments, result);
}

static void call(const Method *method, Instance *self, const void *const *variants, int64_t count,
                 void *returned, CallError *error) {
    if (count != method->count) {
        *error = (CallError){count < method->count ? TOO_FEW_ARGUMENTS : TOO_MANY_ARGUMENTS, 0, method->count};
        return;
    }
    for (int32_t at = 0; at < count; at++) {
        if (CALL("variant_get_type", int32_t, const void *)(variants[at]) == method->arguments[at]) continue;
        *error = (CallError){INVALID_ARGUMENT, at, method->arguments[at]};
        return;
    }
    /* All zeros is an empty PackedByteArray. */
    Value values[MOST_ARGUMENTS], result = {.handle = {NULL, NULL}};
    const Value *arguments[MOST_ARGUMENTS] = {values, values + 1, values + 2};
    for (int32_t at = 0; at < count; at++)
        CALL("get_variant_to_type_constructor", Converter, int32_t)(method->arguments[at])(values + at, variants[at]);
    method->run(self, arguments, &result);
    CALL("get_variant_from_type_constructor", Converter, int32_t)(method->result)(returned, &result);
    for (int32_t at = 0; at < count; at++)
        if (method->arguments[at] == BYTES) destroy(BYTES, values + at);
    if (method->result == BYTES) destroy(BYTES, &result);
}

static void *create_instance(void *unused) {
    Instance *self = godot.allocate(sizeof(Instance));
    *self = (Instance){0};
    void *object = CALL("classdb_construct_object", void *, Value *)(&godot.parent_name);
    CALL("object_set_instance", void, void *, Value *, void *)(object, &godot.class_name, self);
    return object;
}

static void free_instance(void *unused, Instance *self) {
    if (self->memory) godot.release(self->memory);
    godot.release(self);
}

static void add_method(const Method *method) {
    /* All zeros is an empty name or text. */
    Value name = name_of(method->name), empty = {0};
    PropertyInfo types[1 + MOST_ARGUMENTS];
    int32_t metadata[MOST_ARGUMENTS] = {0};
    for (int32_t at = 0; at <= method->count; at++) {
        int32_t type = at ? method->arguments[at - 1] : method->result;
        types[at] = (PropertyInfo){type, &empty, &empty, 0, &empty, USUAL_PROPERTY};
    }
    struct {
        Value *name;
        const Method *method;
        void *call, *call_typed;
        uint32_t flags;
        uint8_t has_result;
        PropertyInfo *result;
        int32_t result_metadata;
        uint32_t count;
        PropertyInfo *arguments;
        int32_t *metadata;
        uint32_t default_count;
        void *defaults;
    } info = {&name, method, call, call_typed, NORMAL_METHOD, 1, types, 0, method->count, types + 1, metadata};
    CALL("classdb_register_extension_class_method", void, void *, Value *, void *)(godot.library, &godot.class_name, &info);
    forget_name(&name);
}

static Builtin method_of_bytes(const char *text, int64_t hash) {
    Value name = name_of(text);
    Builtin found = CALL("variant_get_ptr_builtin_method", Builtin, int32_t, Value *, int64_t)(BYTES, &name, hash);
    forget_name(&name);
    return found;
}

static void start(void *unused, int32_t level) {
    if (level != SCENE_LEVEL) return;
    godot.allocate = godot.find("mem_alloc");
    godot.release = godot.find("mem_free");
    godot.writable_byte = godot.find("packed_byte_array_operator_index");
    godot.byte = godot.find("packed_byte_array_operator_index_const");
    godot.size = method_of_bytes("size", SIZE_HASH);
    godot.resize = method_of_bytes("resize", RESIZE_HASH);
    godot.class_name = name_of("PgLand");
    godot.parent_name = name_of("RefCounted");
    struct {
        uint8_t is_virtual, is_abstract, is_exposed;
        void *unused_hooks[11], *create, *free, *later_hooks[6];
    } info = {.is_exposed = 1, .create = create_instance, .free = free_instance};
    CALL("classdb_register_extension_class2", void, void *, Value *, Value *, void *)(
        godot.library, &godot.class_name, &godot.parent_name, &info);
    for (size_t at = 0; at < sizeof METHODS / sizeof *METHODS; at++) add_method(METHODS + at);
}

static void stop(void *unused, int32_t level) {
    if (level != SCENE_LEVEL) return;
    CALL("classdb_unregister_extension_class", void, void *, Value *)(godot.library, &godot.class_name);
    forget_name(&godot.class_name);
    forget_name(&godot.parent_name);
}

typedef struct {
    int32_t level;
    void *data, *start, *stop;
} Initialization;

EXPORTED uint8_t pg_land_godot(void *(*find)(const char *), void *library, Initialization *hooks) {
    godot.find = find;
    godot.library = library;
    *hooks = (Initialization){SCENE_LEVEL, NULL, start, stop};
    return 1;
}
