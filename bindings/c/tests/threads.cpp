// Tests of the C library as a C++ engine uses it: from several threads, and from the destructors of globals.

#include "expect.h"
#include <atomic>
#include <thread>
#include <vector>

static GrStage *new_stage() {
    const GrVec3 corners[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    GrLevel *level;
    GrContent *content;
    GrStage *stage;
    GrFrame frame;
    OK(gr_level_bake(corners, 4, indices, 6, nullptr, &level));
    OK(gr_content_from_files(nullptr, 0, &content));
    OK(gr_stage_new(level, content, R"({"threads": 2})", &stage));
    OK(gr_level_free(level));
    OK(gr_content_free(content));
    OK(gr_stage_send(stage, "spawn", R"({"archetype": "civilian"})", nullptr));
    OK(gr_stage_step(stage, 0.02f, &frame));
    return stage;
}

// Its destructor runs after those of the main thread's own variables.
static struct Global {
    GrStage *stage = nullptr;

    ~Global() {
        OK(gr_stage_free(stage));
        EXPECT(gr_stage_free(stage) == GR_STALE_HANDLE);
        puts("The C++ tests have passed.");
    }
} global;

static void a_stage_can_be_freed_while_other_threads_use_it() {
    GrStage *stage = new_stage();
    std::atomic<int> rounds(0);
    std::vector<std::thread> threads;
    for (int number = 0; number < 3; number++) {
        threads.emplace_back([&] {
            GrStatus status = GR_OK;
            GrFrame frame;
            while (status == GR_OK) {
                status = gr_stage_send(stage, "set_clock", "12", nullptr);
                status = status == GR_OK ? gr_stage_step(stage, 0.02f, &frame) : status;
                rounds++;
            }
            EXPECT(status == GR_STALE_HANDLE);
        });
    }
    while (rounds < 300) {
        std::this_thread::yield();
    }
    OK(gr_stage_free(stage));
    for (std::thread &thread : threads) {
        thread.join();
    }
}

static void each_thread_has_its_own_last_error() {
    EXPECT(gr_stage_begin(nullptr, 0) == GR_NULL);
    std::thread([] { FAILS(gr_json_quote("", nullptr), GR_NULL, "result"); }).join();
    EXPECT(strstr(gr_last_error(), "`stage`") != nullptr);
}

int main() {
    a_stage_can_be_freed_while_other_threads_use_it();
    each_thread_has_its_own_last_error();
    global.stage = new_stage();
}
