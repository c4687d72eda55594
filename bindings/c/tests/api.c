// Tests of the C library. The argument is the folder `bindings/platforms/content`.

#include "expect.h"
#include <math.h>

static const GrVec3 CORNERS[] = {{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
static const GrEntity FIRST = {0, 0};

static GrLevel *level;
static GrContent *content;

static GrFrame run(GrStage *stage, int frames) {
    GrFrame frame = {0};
    for (int number = 0; number < frames; number++) {
        OK(gr_stage_step(stage, 1.0f / 60, &frame));
    }
    return frame;
}

// A stage whose entity [0, 0] is an innkeeper who stands still, and whose [1, 0] is a player.
static GrStage *inn(void) {
    GrStage *stage;
    OK(gr_stage_new(level, content, NULL, &stage));
    OK(gr_stage_send(stage, "spawn", "{\"archetype\": \"innkeeper\", \"name\": \"M\xc3\xa4rta\"}", NULL));
    OK(gr_stage_send(stage, "add", "{\"kind\": \"player\", \"position\": [0, 0, -3]}", NULL));
    run(stage, 2);
    return stage;
}

static double ask(GrStage *stage, const char *query, const char *arguments, const char *pointer) {
    GrBuffer json;
    double number;
    OK(gr_stage_query(stage, query, arguments, &json));
    OK(gr_json_number(json.data, pointer, &number));
    OK(gr_buffer_free(json));
    return number;
}

static uint64_t hash(GrStage *stage) {
    uint64_t value;
    OK(gr_stage_hash(stage, &value));
    return value;
}

static void null_is_an_error(void) {
    GrStage *stage = inn();
    GrLevel *baked = level;
    GrContent *loaded;
    GrFrame frame;
    GrBuffer buffer;
    FAILS(gr_stage_step(NULL, 0, &frame), GR_NULL, "`stage` is null");
    FAILS(gr_stage_step(stage, 1, NULL), GR_NULL, "result");
    EXPECT(ask(stage, "clock", NULL, "/frame") == 2);
    FAILS(gr_stage_send(stage, NULL, "{}", NULL), GR_NULL, "`command`");
    FAILS(gr_stage_send(stage, "spawn", NULL, NULL), GR_BAD_JSON, "null");
    FAILS(gr_stage_reload(stage, NULL), GR_NULL, "`content`");
    FAILS(gr_level_bake(NULL, 4, INDICES, 6, NULL, &baked), GR_NULL, "`vertices`");
    EXPECT(baked == NULL);
    FAILS(gr_content_from_files((GrFile[]){{NULL, "", 0}}, 1, &loaded), GR_NULL, "`name`");
    FAILS(gr_json_text(NULL, "", &buffer), GR_NULL, "`json`");
    EXPECT(buffer.size == 0 && buffer.data[0] == 0);
    OK(gr_buffer_free(buffer));
    OK(gr_stage_free(NULL));
    OK(gr_stage_free(stage));
}

static void a_stale_handle_is_an_error(void) {
    GrStage *stage = inn();
    GrCheckpoint *checkpoint;
    GrBuffer save;
    GrFrame frame;
    OK(gr_stage_checkpoint(stage, &checkpoint));
    OK(gr_checkpoint_free(checkpoint));
    FAILS(gr_stage_restore(stage, checkpoint), GR_STALE_HANDLE, "checkpoint has been freed");
    OK(gr_stage_save(stage, &save));
    OK(gr_buffer_free(save));
    FAILS(gr_buffer_free(save), GR_STALE_HANDLE, "buffer");
    OK(gr_stage_free(stage));
    GrStage *next = inn();
    FAILS(gr_stage_step(stage, 0, &frame), GR_STALE_HANDLE, "stage has been freed");
    FAILS(gr_stage_free(stage), GR_STALE_HANDLE, "stage");
    FAILS(gr_stage_step((GrStage *)level, 0, &frame), GR_STALE_HANDLE, "no stage's");
    FAILS(gr_stage_set_pose(next, (GrEntity){0, 1}, CORNERS[0], CORNERS[0]), GR_BAD_ENTITY, "0v1");
    OK(gr_stage_free(next));
}

static void bad_text_is_an_error(void) {
    GrStage *stage = inn();
    GrContent *loaded;
    GrBuffer buffer;
    FAILS(gr_stage_send(stage, "remove_focus", "\"M\xe4rta\"", NULL), GR_BAD_UTF8, "`arguments` isn't UTF-8, from byte 2");
    FAILS(gr_content_load("\xff", &loaded), GR_BAD_UTF8, "`path`");
    FAILS(gr_content_from_files((GrFile[]){{"a.toml", "\n# \xe4", 4}}, 1, &loaded), GR_BAD_UTF8, "a.toml: line 2");
    FAILS(gr_content_from_files((GrFile[]){{"a.toml", "\nfacts = 3", 10}}, 1, &loaded), GR_BAD_CONTENT, "a.toml:2");
    FAILS(gr_stage_send(stage, "spawn", "{\"archetype\": }", NULL), GR_BAD_JSON, "column 15");
    FAILS(gr_stage_send(stage, "spwan", "{}", NULL), GR_UNKNOWN_NAME, "`spawn`");
    FAILS(gr_stage_query(stage, "veiw", NULL, &buffer), GR_UNKNOWN_NAME, "`view`");
    FAILS(gr_stage_send(stage, "spawn", "{\"archetype\": \"gaurd\"}", NULL), GR_UNKNOWN_NAME, "`guard`");
    FAILS(gr_stage_send(stage, "set_level", "\"a.obj\"", NULL), GR_INVALID, "gr_stage_set_level");
    OK(gr_stage_free(stage));
}

static void a_misspelt_key_is_never_passed_over(void) {
    GrStage *stage = inn();
    GrStage *other;
    GrBuffer buffer;
    FAILS(gr_stage_send(stage, "spawn", "{\"archetype\": \"guard\", \"postion\": [1, 0, 1]}", NULL), GR_BAD_JSON, "`position`");
    FAILS(gr_stage_send(stage, "set_door", "{\"name\": \"d\", \"door\": {\"position\": [0, 0, 5], \"widht\": 2}}", NULL),
          GR_BAD_JSON, "`width`");
    FAILS(gr_stage_send(stage, "set_door", "{\"name\": \"d\", \"door\": {}}", NULL), GR_BAD_JSON, "missing field `position`");
    FAILS(gr_stage_query(stage, "near", "{\"centre\": [0, 0, 0], \"radius\": 1, \"kind\": 1}", &buffer), GR_BAD_JSON, "`kind`");
    FAILS(gr_stage_new(level, content, "{\"sead\": 1}", &other), GR_BAD_JSON, "`seed`");
    run(stage, 1);
    EXPECT(ask(stage, "bodies", NULL, "") == 2);
    OK(gr_stage_free(stage));
}

static void a_value_of_the_wrong_form_is_named(void) {
    GrStage *stage = inn();
    GrContent *loaded;
    FAILS(gr_stage_send(stage, "spawn", "{\"archetype\": \"guard\", \"facing\": [1, 0]}", NULL), GR_BAD_JSON, "`facing`");
    FAILS(gr_stage_send(stage, "add", "{\"kind\": \"prop\", \"size\": {\"radius\": 1}}", NULL), GR_BAD_JSON, "`height`");
    FAILS(gr_stage_send(stage, "set_size", "{\"entity\": [1, 0], \"size\": {}}", NULL), GR_BAD_JSON, "`radius`");
    FAILS(gr_content_from_files((GrFile[]){{"a.toml", "[facts]", sizeof "[facts]"}}, 1, &loaded), GR_BAD_UTF8, "`size`");
    OK(gr_stage_free(stage));
}

static void bad_numbers_are_errors(void) {
    GrStage *stage = inn();
    GrLevel *baked;
    GrFrame frame;
    GrBuffer buffer;
    FAILS(gr_stage_step(stage, NAN, &frame), GR_INVALID, "dt");
    FAILS(gr_stage_set_pose(stage, FIRST, (GrVec3){INFINITY, 0, 0}, CORNERS[0]), GR_INVALID, "finite");
    FAILS(gr_stage_send(stage, "spawn", "{\"archetype\": \"guard\", \"position\": [99, 0, 0]}", NULL), GR_OFF_MESH, "99");
    FAILS(gr_stage_query(stage, "near", "{\"centre\": [1e99, 0, 0], \"radius\": 1}", &buffer), GR_INVALID, "within");
    FAILS(gr_level_bake(CORNERS, 4, INDICES, 5, NULL, &baked), GR_INVALID, "5 indices");
    FAILS(gr_level_bake(CORNERS, 3, INDICES, 6, NULL, &baked), GR_BAD_LEVEL, "vertex 3");
    FAILS(gr_level_bake(CORNERS, (size_t)-1, INDICES, 6, NULL, &baked), GR_INVALID, "can't have");
    FAILS(gr_stage_finish(stage, &frame), GR_WRONG_TIME, "no frame");
    OK(gr_stage_begin(stage, 0.01f));
    FAILS(gr_stage_save(stage, &buffer), GR_WRONG_TIME, "in flight");
    OK(gr_stage_free(stage));
}

static void a_motion_has_each_field_in_its_place(void) {
    GrStage *stage = inn();
    OK(gr_stage_send(stage, "order", "{\"npc\": [0, 0], \"node\": {\"action\": \"move_to\", \"to\": [15, 0, 0], \"speed\": 1}}", NULL));
    const GrFrame frame = run(stage, 180);
    const GrMotion *motion = frame.motions;
    EXPECT(frame.number == 182 && frame.motion_count == 1 && frame.dt == 1.0f / 60 && fabs(frame.time - 182 / 60.0) < 1e-3);
    EXPECT(motion->position.x > 2 && motion->position.x < 3 && motion->facing.x > 0.99f);
    EXPECT(fabsf(motion->velocity.x - 1) < 0.05f && fabsf(motion->desired_velocity.x - 1) < 0.05f);
    EXPECT(motion->has_next_corner && fabsf(motion->next_corner.x - 15) < 0.05f && !motion->is_making_room);
    EXPECT(motion->has_stop_distance && fabsf(motion->stop_distance + motion->position.x - 15) < 0.3f);
    OK(gr_stage_free(stage));
}

static void an_event_with_no_fields_has_an_empty_object_and_no_npc(void) {
    GrStage *stage = inn();
    OK(gr_stage_send(stage, "skip_time", "{\"hours\": 0.1, \"frames\": 1}", NULL));
    const GrFrame frame = run(stage, 1);
    int found = 0;
    for (size_t i = 0; i < frame.event_count; i++) {
        const GrEvent *event = &frame.events[i];
        found += strcmp(event->kind, "skip_ended") == 0 && strcmp(event->json, "{}") == 0 && event->npc.index == GR_NOBODY;
    }
    EXPECT(found == 1);
    OK(gr_stage_free(stage));
}

static void what_a_player_types_stays_text(void) {
    const char *typed = "\"}, \\ %s \n \xc3\xa4";
    GrBuffer quoted, back;
    OK(gr_json_quote(typed, &quoted));
    OK(gr_json_text(quoted.data, "", &back));
    EXPECT(strcmp(back.data, typed) == 0 && back.size == strlen(typed));
    OK(gr_buffer_free(quoted));
    OK(gr_buffer_free(back));

    GrVec3 vector;
    GrEntity entity;
    OK(gr_json_vec3("{\"a\": [[1, 2, 3]]}", "/a/0", &vector));
    OK(gr_json_entity("{\"by\": null}", "/by", &entity));
    EXPECT(vector.z == 3 && entity.index == GR_NOBODY);
    FAILS(gr_json_entity("{\"by\": null}", "by", &entity), GR_UNKNOWN_NAME, "begins with `/`");
}

static void a_checkpoint_a_save_and_a_recording_all_lead_to_the_same_hash(void) {
    GrStage *stage = inn();
    GrStage *loaded, *replayed;
    GrCheckpoint *checkpoint;
    GrBuffer save, recording;
    OK(gr_stage_start_recording(stage));
    OK(gr_stage_send(stage, "spawn", "{\"archetype\": \"villager\", \"position\": [5, 0, 5]}", NULL));
    OK(gr_stage_checkpoint(stage, &checkpoint));
    OK(gr_stage_save(stage, &save));
    const uint64_t start = hash(stage);
    run(stage, 120);
    const uint64_t end = hash(stage);
    OK(gr_stage_finish_recording(stage, &recording));

    OK(gr_stage_restore(stage, checkpoint));
    EXPECT(hash(stage) == start && start != end);
    OK(gr_stage_load(level, content, NULL, save.data, save.size, &loaded));
    run(loaded, 120);
    OK(gr_stage_replay(level, content, NULL, recording.data, recording.size, &replayed));
    EXPECT(hash(loaded) == end && hash(replayed) == end);
    OK(gr_stage_free(loaded));
    FAILS(gr_stage_load(level, content, NULL, save.data, save.size - 1, &loaded), GR_BAD_FILE, "");
    FAILS(gr_stage_load(level, content, NULL, recording.data, recording.size, &loaded), GR_BAD_FILE, "recording");

    OK(gr_buffer_free(save));
    OK(gr_buffer_free(recording));
    OK(gr_checkpoint_free(checkpoint));
    OK(gr_stage_free(replayed));
    OK(gr_stage_free(stage));
}

static void a_warning_is_kept_until_it_is_taken(void) {
    const char giant[] = "archetypes.giant.size.radius = 2";
    GrContent *loaded;
    GrStage *stage;
    GrBuffer warnings;
    OK(gr_content_from_files((GrFile[]){{"giant.toml", giant, sizeof giant - 1}}, 1, &loaded));
    OK(gr_stage_new(level, loaded, NULL, &stage));
    OK(gr_content_free(loaded));
    OK(gr_take_warnings(&warnings));
    EXPECT(strstr(warnings.data, "`giant` fits no navmesh") != NULL);
    OK(gr_buffer_free(warnings));
    OK(gr_take_warnings(&warnings));
    EXPECT(warnings.size == 0);
    OK(gr_stage_free(stage));
}

int main(int argc, char **argv) {
    EXPECT(argc == 2 && strcmp(gr_version(), GR_VERSION) == 0);
    OK(gr_level_bake(CORNERS, 4, INDICES, 6, NULL, &level));
    OK(gr_content_load(argv[1], &content));

    null_is_an_error();
    a_stale_handle_is_an_error();
    bad_text_is_an_error();
    a_misspelt_key_is_never_passed_over();
    a_value_of_the_wrong_form_is_named();
    bad_numbers_are_errors();
    a_motion_has_each_field_in_its_place();
    an_event_with_no_fields_has_an_empty_object_and_no_npc();
    what_a_player_types_stays_text();
    a_checkpoint_a_save_and_a_recording_all_lead_to_the_same_hash();
    a_warning_is_kept_until_it_is_taken();

    OK(gr_content_free(content));
    OK(gr_level_free(level));
    puts("The C library's tests have passed.");
    return EXIT_SUCCESS;
}
