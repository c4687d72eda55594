// Runs one check through the C library, on the files in the current folder, as `check-platform` does in Rust.

#include "expect.h"
#include <inttypes.h>
#include <time.h>

enum { MAX_FILE = 64 << 20, WARM_FRAMES = 300, TIMED_FRAMES = 900 };

static char bytes[MAX_FILE];
static GrLevel *level;
static GrContent *content;

static size_t read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    const size_t size = fread(bytes, 1, MAX_FILE, file);
    EXPECT(feof(file) && fclose(file) == 0);
    return size;
}

static uint64_t hash_and_free(GrStage *stage) {
    uint64_t hash;
    OK(gr_stage_hash(stage, &hash));
    OK(gr_stage_free(stage));
    return hash;
}

static void replay(const char *name) {
    GrStage *stage;
    GrBuffer save;
    char path[256];
    OK(gr_stage_replay(level, content, NULL, bytes, read_file("game.rec"), &stage));
    OK(gr_stage_save(stage, &save));
    snprintf(path, sizeof path, "%s.sav", name);
    FILE *file = fopen(path, "wb");
    EXPECT(file != NULL && fwrite(save.data, 1, save.size, file) == save.size && fclose(file) == 0);
    OK(gr_buffer_free(save));
    printf("hash %s %016" PRIx64 "\n", name, hash_and_free(stage));
}

static void go_on(const char *path) {
    GrStage *stage;
    GrBuffer misfits;
    GrFrame frame;
    OK(gr_stage_load(level, content, NULL, bytes, read_file(path), &stage));
    OK(gr_stage_query(stage, "misfits", NULL, &misfits));
    EXPECT(strcmp(misfits.data, "[]") == 0);
    OK(gr_buffer_free(misfits));
    for (int number = 0; number < 120; number++) {
        OK(gr_stage_step(stage, 1.0f / 60, &frame));
    }
    printf("%016" PRIx64 "\n", hash_and_free(stage));
}

static double microseconds(void) {
    struct timespec now;
    EXPECT(clock_gettime(CLOCK_MONOTONIC, &now) == 0);
    return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static void time_frames(void) {
    GrStage *stage;
    double sum = 0;
    size_t events = 0;
    double start = 0;
    OK(gr_stage_load(level, content, "{\"threads\": 1}", bytes, read_file("crowd.sav"), &stage));
    for (int number = 0; number < WARM_FRAMES + TIMED_FRAMES; number++) {
        GrFrame frame;
        start = number == WARM_FRAMES ? microseconds() : start;
        OK(gr_stage_step(stage, 1.0f / 60, &frame));
        for (size_t i = 0; i < frame.motion_count; i++) {
            sum += frame.motions[i].position.x + frame.motions[i].facing.z + frame.motions[i].velocity.x;
        }
        events += frame.event_count;
    }
    printf("%.1f %.0f %zu\n", (microseconds() - start) / TIMED_FRAMES, sum, events);
    OK(gr_stage_free(stage));
}

int main(int argc, char **argv) {
    EXPECT(argc > 1);
    const bool is_timed = strcmp(argv[1], "time") == 0;
    OK(gr_level_load(is_timed ? "crowd.level" : "level.glb", NULL, &level));
    OK(gr_content_load("content", &content));
    if (is_timed) {
        time_frames();
    } else if (strcmp(argv[1], "replay") == 0 && argc == 3) {
        replay(argv[2]);
    } else {
        EXPECT(strcmp(argv[1], "load") == 0);
        for (int i = 2; i < argc; i++) {
            go_on(argv[i]);
        }
    }
    return EXIT_SUCCESS;
}
