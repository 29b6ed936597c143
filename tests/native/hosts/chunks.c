/* Does the jobs of test_same_bytes.py. */

#include <stdio.h>
#include <stdlib.h>

#include "pg_land.h"

#define AREA (PG_SIDE * PG_SIDE)

static FILE *next_file(void) {
    static int count;
    char name[32];
    snprintf(name, sizeof name, "out/%d", count++);
    return fopen(name, "wb");
}

static void write_chunk(pg_chunk made) {
    FILE *file = next_file();
    fwrite((double[]){made.left, made.top, made.spacing}, sizeof(double), 3, file);
    fwrite(made.heights, sizeof(float), AREA, file);
    fwrite(made.water, sizeof(float), AREA, file);
    fwrite(made.splat, PG_COVERS, AREA, file);
    fwrite(made.colours, 4, AREA, file);
    fwrite(made.biomes, 1, AREA, file);
    fwrite(made.objects, sizeof(pg_object), made.object_count, file);
    fwrite(made.entrances, sizeof(pg_entrance), made.entrance_count, file);
    fwrite(made.rivers, sizeof(pg_river), made.river_count, file);
    fclose(file);
}

int main(void) {
    static char name[32], settings[1 << 20];
    FILE *jobs = fopen("jobs.txt", "r");
    unsigned seed;
    double x, y;
    while (fscanf(jobs, "%31s %u %lf %lf", name, &seed, &x, &y) == 4) {
        size_t needed, size = fread(settings, 1, sizeof settings, fopen(name, "rb"));
        pg_land *land;
        pg_chunk made;
        float height;
        int column, row, level;
        if (pg_land_memory(settings, size, &needed)) return 1;
        void *memory = malloc(needed);
        if (pg_land_open(memory, needed, settings, size, seed, &land)) return 1;
        if (pg_land_height(land, x, y, &height)) return 1;
        FILE *file = next_file();
        fwrite(&height, sizeof height, 1, file);
        fclose(file);
        while (fgetc(jobs) == ' ' && fscanf(jobs, "%d %d %d", &column, &row, &level) == 3) {
            if (pg_land_chunk(land, column, row, level, &made)) return 1;
            write_chunk(made);
        }
        free(memory);
    }
    return 0;
}
