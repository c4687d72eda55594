// An inn in C. The player rents a room, a maid sweeps, the game is saved and loaded, and the player then aims at the innkeeper.
// With a number as its argument it plays that many times, which is how the tests look for leaks.

#include <greenroom.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char CONTENT[] = "declare.game_actions = ['sweep']\n"
                              "facts.coins = 0\n"
                              "archetypes.innkeeper = { extends = 'civilian', facts.conversation = 'inn', brain.wait = 60 }\n"
                              "archetypes.maid.brain.sequence = [{ action = 'move_to', to = [3, 0, 3] }, 'sweep', { wait = 60 }]\n";

static const char DIALOGUE[] = "actor marta: Marta\n"
                               "=== inn\n"
                               "marta: What will it be?\n"
                               "* A room, please.\n"
                               "    do target.coins -= 5\n"
                               "    marta: Up the stairs.\n"
                               "* Nothing.\n"
                               "    -> end\n";

static void check(GrStatus status) {
    if (status != GR_OK) {
        fprintf(stderr, "%s\n", gr_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_field(const char *label, const GrEvent *event, const char *pointer) {
    GrBuffer text;
    check(gr_json_text(event->json, pointer, &text));
    printf("%s %s\n", label, text.data);
    check(gr_buffer_free(text));
}

// Sends a command whose arguments hold one field of an event, in place of the format's %s.
static void answer(GrStage *stage, const GrEvent *event, const char *pointer, const char *command, const char *format) {
    GrBuffer field;
    char arguments[256];
    check(gr_json_text(event->json, pointer, &field));
    snprintf(arguments, sizeof arguments, format, field.data);
    check(gr_stage_send(stage, command, arguments, NULL));
    check(gr_buffer_free(field));
}

static void handle(GrStage *stage, const GrEvent *event) {
    if (strcmp(event->kind, "line") == 0) {
        print_field("Show the line:", event, "/text");
        answer(stage, event, "/cue", "advance", "%s");
    } else if (strcmp(event->kind, "menu") == 0) {
        print_field("Choose:", event, "/choices/0/label");
        answer(stage, event, "/cue", "choose", "{\"cue\": %s, \"index\": 0}");
    } else if (strcmp(event->kind, "game_action") == 0) {
        print_field("Play the animation", event, "/action");
        answer(stage, event, "/ticket", "finish_action", "{\"ticket\": %s, \"succeeded\": true}");
    } else if (strcmp(event->kind, "reflex") == 0) {
        print_field("Play the pose", event, "/variant");
    }
}

// `positions` stands for the game's models, and has one for each entity's index.
static void run(GrStage *stage, int frames, GrVec3 *positions) {
    for (int number = 0; number < frames; number++) {
        GrFrame frame;
        check(gr_stage_step(stage, 1.0f / 30, &frame));
        for (size_t i = 0; i < frame.motion_count; i++) {
            positions[frame.motions[i].npc.index] = frame.motions[i].position;
        }
        for (size_t i = 0; i < frame.event_count; i++) {
            handle(stage, &frame.events[i]);
        }
    }
}

static void play(const GrLevel *level, const GrContent *content) {
    GrStage *stage;
    GrEntity player, marta, maid;
    GrVec3 positions[3] = {{0, 0, 0}};
    char talk[128];
    check(gr_stage_new(level, content, "{\"seed\": 7}", &stage));
    check(gr_stage_send(stage, "add", "{\"kind\": \"player\", \"facts\": [[\"coins\", {\"number\": 6}]]}", &player));
    check(gr_stage_send(stage, "spawn", "{\"archetype\": \"innkeeper\", \"position\": [0, 0, 2]}", &marta));
    check(gr_stage_send(stage, "spawn", "{\"archetype\": \"maid\", \"position\": [3, 0, 1]}", &maid));
    snprintf(talk, sizeof talk, "{\"npc\": [%u, %u], \"with\": [%u, %u]}", marta.index, marta.generation, player.index,
             player.generation);
    check(gr_stage_send(stage, "talk", talk, NULL));
    run(stage, 20, positions);

    GrBuffer save;
    check(gr_stage_save(stage, &save));
    check(gr_stage_free(stage));
    check(gr_stage_load(level, content, NULL, save.data, save.size, &stage));
    check(gr_buffer_free(save));
    run(stage, 60, positions);
    printf("The maid is at %.0f, %.0f\n", positions[maid.index].x, positions[maid.index].z);

    check(gr_stage_aim(stage, player, (GrVec3){0, 1.6f, 0}, (GrVec3){0, 0, 1}, NULL));
    run(stage, 2, positions);
    check(gr_stage_free(stage));
}

int main(int argc, char **argv) {
    const GrVec3 corners[] = {{-6, 0, -6}, {-6, 0, 6}, {6, 0, 6}, {6, 0, -6}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const GrFile files[] = {{"inn.toml", CONTENT, sizeof CONTENT - 1}, {"inn.talk", DIALOGUE, sizeof DIALOGUE - 1}};
    GrLevel *level;
    GrContent *content;
    check(gr_level_bake(corners, 4, indices, 6, NULL, &level));
    check(gr_content_from_files(files, 2, &content));

    const int times = argc > 1 ? atoi(argv[1]) : 1;
    for (int time = 0; time < times; time++) {
        play(level, content);
    }

    check(gr_content_free(content));
    check(gr_level_free(level));
    return EXIT_SUCCESS;
}
