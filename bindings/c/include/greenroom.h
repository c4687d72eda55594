// Greenroom's C interface, for C99 and C++. docs/c.md is its manual. This file is generated, so don't edit it.
// It is under the MIT licence or the Apache License 2.0, at your option.
//
// - A function that can fail returns a GrStatus, and its result is its last argument. After a failure the result is empty, and
//   gr_last_error says why.
// - A pointer to a level, content, a stage or a checkpoint is a handle. One that is null or has been freed gives an error. Freeing a
//   null handle does nothing.
// - Strings are UTF-8, paths too, and end in a zero. An array must have as many items as its count says. Nothing that you pass is kept
//   after the call.
// - Any thread may call any function. Commands never wait for a frame, and other calls on one stage take turns.

#ifndef GREENROOM_H
#define GREENROOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GR_VERSION "0.2.0"

// The index and the generation of a GrEntity that stands for no entity.
#define GR_NOBODY UINT32_MAX

// How a call has ended. After any status but `GR_OK`, `gr_last_error` says more.
typedef enum GrStatus {
    // The call has succeeded.
    GR_OK = 0,
    // A pointer or a handle is null.
    GR_NULL = 1,
    // A handle has been freed, or is of another kind.
    GR_STALE_HANDLE = 2,
    // A string isn't UTF-8.
    GR_BAD_UTF8 = 3,
    // A string isn't JSON, or its JSON has the wrong form.
    GR_BAD_JSON = 4,
    // An argument is out of range, or doesn't fit the stage.
    GR_INVALID = 5,
    // Nothing has a name that was given.
    GR_UNKNOWN_NAME = 6,
    // An entity has been despawned, is away, or isn't the living NPC that the call needs.
    GR_BAD_ENTITY = 7,
    // An NPC can't stand at that position.
    GR_OFF_MESH = 8,
    // A level can't be read or baked.
    GR_BAD_LEVEL = 9,
    // Content can't be read, or has mistakes.
    GR_BAD_CONTENT = 10,
    // A save, a recording or a trace can't be read or written.
    GR_BAD_FILE = 11,
    // A frame is in flight and mustn't be, or the other way round.
    GR_WRONG_TIME = 12,
    // A replay has parted from its recording.
    GR_DIVERGED = 13,
    // The operating system has refused something, or the stage hangs.
    GR_SYSTEM = 14,
    // Greenroom has a bug. Free the objects that the call was given.
    GR_PANIC = 15,
} GrStatus;

// The memory behind a `GrBuffer`.
typedef struct GrBufferData GrBufferData;

// A copy of a stage's whole state in memory.
typedef struct GrCheckpoint GrCheckpoint;

// Archetypes, trees, conversations and the rest, checked and ready for any number of stages. It can be freed while they run.
typedef struct GrContent GrContent;

// Triangles with their navmesh. Any number of stages can share one, and it can be freed while they do.
typedef struct GrLevel GrLevel;

// A level with NPCs on it.
typedef struct GrStage GrStage;

// Text or bytes that the caller owns, and gives back with `gr_buffer_free`. A zero follows the last byte.
typedef struct GrBuffer {
    const char *data;
    // The number of bytes, without that zero.
    size_t size;
    // Only Greenroom uses this.
    const struct GrBufferData *handle;
} GrBuffer;

// A position or a direction. Metres, right-handed, with Y up. In JSON it is `[x, y, z]`.
typedef struct GrVec3 {
    float x;
    float y;
    float z;
} GrVec3;

// UTF-8 text that ends in a zero.
typedef const char *GrText;

// A file that is in memory.
typedef struct GrFile {
    // The name that errors use. One that ends in `.talk`, `.csv`, `.tsv`, `.gsb` or `manifest.json` is dialogue, and any other is
    // TOML or JSON.
    GrText name;
    const void *data;
    size_t size;
} GrFile;

// An NPC, a player or a prop. In JSON it is `[index, generation]`. Both are `GR_NOBODY` where there is no entity.
typedef struct GrEntity {
    // The entity's slot. Slots are dense, so this can index the game's own arrays.
    uint32_t index;
    // How many entities had this slot before.
    uint32_t generation;
} GrEntity;

// An NPC's new pose. A last one with no velocity follows when it stops.
typedef struct GrMotion {
    struct GrEntity npc;
    // Where the NPC's feet are. When the game moves the NPC, this is where the game last put it.
    struct GrVec3 position;
    // The way that the NPC faces, as a horizontal unit vector.
    struct GrVec3 facing;
    // Metres a second. When the game moves the NPC, this is the velocity that it wants.
    struct GrVec3 velocity;
    // How the velocity is changing, as seen from above, for leaning. Metres a second squared.
    struct GrVec3 acceleration;
    // The velocity that the NPC would have with nobody in its way and no need to speed up.
    struct GrVec3 desired_velocity;
    // The next turn of the NPC's path, or its end, if `has_next_corner`.
    struct GrVec3 next_corner;
    // How fast the NPC is turning, anticlockwise as seen from above. Degrees a second.
    float turn_rate;
    // How far the NPC walks before it stops, if `has_stop_distance`. Metres.
    float stop_distance;
    bool has_next_corner;
    bool has_stop_distance;
    // Whether the NPC keeps out of others' way, goes back to its place after that, or waits in a queue.
    bool is_making_room;
} GrMotion;

// Something that the game may want to show or act on.
typedef struct GrEvent {
    // The event's name, such as `bark` or `game_action`.
    const char *kind;
    // The event's fields, as a JSON object.
    const char *json;
    // The NPC that it happened to, if it happened to one.
    struct GrEntity npc;
} GrEvent;

// What one step did. Its arrays and their text last until the stage gives another frame, or is freed.
typedef struct GrFrame {
    // How many frames the stage has run.
    uint64_t number;
    // Simulated time. Seconds.
    double time;
    // The NPCs that moved, turned or stopped, each once, in the order of their indices.
    const struct GrMotion *motions;
    size_t motion_count;
    const struct GrEvent *events;
    size_t event_count;
    // How much time was simulated. Seconds.
    float dt;
} GrFrame;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Frees a buffer.
enum GrStatus gr_buffer_free(struct GrBuffer buffer);

// The library's version, which must be the header's `GR_VERSION`.
const char *gr_version(void);

// Why the last call that failed on this thread did. The text lasts until the next one fails.
const char *gr_last_error(void);

// The warnings of all stages and levels since the last call, as lines of text. The latest 256 are kept.
enum GrStatus gr_take_warnings(struct GrBuffer *text);

// The names of all `commands`, `events` and `queries`, as a JSON object with those three lists.
enum GrStatus gr_names(struct GrBuffer *json);

// Bakes a level from triangles, with three indices for each. A floor's corners run counter-clockwise when seen from above.
// `settings` is the JSON of a `BakeSettings`, or null.
enum GrStatus gr_level_bake(const struct GrVec3 *vertices,
                            size_t vertex_count,
                            const uint32_t *indices,
                            size_t index_count,
                            GrText settings,
                            struct GrLevel **level);

// A level with no ground, for a world that is all chunks. `settings` is the JSON of the `BakeSettings` that the chunks have, or null.
enum GrStatus gr_level_empty(GrText settings,
                             struct GrLevel **level);

// Reads a level of any kind, such as glTF, OBJ, a grid or a baked file, and bakes it if need be.
// `settings` is the JSON of a `LoadOptions`, or null.
enum GrStatus gr_level_load(GrText path, GrText settings, struct GrLevel **level);

// Like `gr_level_load`, for a file that is in memory. The ending of its `name` says what kind it is.
enum GrStatus gr_level_from_bytes(GrText name, const void *data, size_t size, GrText settings, struct GrLevel **level);

// The bytes of a baked file, which loads without baking.
enum GrStatus gr_level_to_bytes(const struct GrLevel *level, struct GrBuffer *bytes);

// Frees a level.
enum GrStatus gr_level_free(struct GrLevel *level);

// Reads a TOML or JSON file, or all of them under a folder, with the conversations in its `dialogue` folder.
enum GrStatus gr_content_load(GrText path, struct GrContent **content);

// Reads files that are in memory. With none, there is only the standard content, whose archetype is `civilian`.
enum GrStatus gr_content_from_files(const struct GrFile *files, size_t count, struct GrContent **content);

// Frees content.
enum GrStatus gr_content_free(struct GrContent *content);

// Makes an empty stage. `settings` is null, or JSON with any of `seed`, `threads`, `budget`, `aim_range` and `path_budget`.
enum GrStatus gr_stage_new(const struct GrLevel *level,
                           const struct GrContent *content,
                           GrText settings,
                           struct GrStage **stage);

// Stops every NPC, ends the stage's threads and frees it. It is freed even if this fails, as when a trace couldn't be written in full.
enum GrStatus gr_stage_free(struct GrStage *stage);

// Runs a frame of `dt` seconds.
enum GrStatus gr_stage_step(struct GrStage *stage, float dt, struct GrFrame *frame);

// Starts a frame on another thread and returns at once, so that it overlaps the game's rendering.
enum GrStatus gr_stage_begin(struct GrStage *stage, float dt);

// Waits for the frame that `gr_stage_begin` has started.
enum GrStatus gr_stage_finish(struct GrStage *stage, struct GrFrame *frame);

// Sends any command, such as `spawn`, with its arguments as JSON. `entity` may be null, and gets the entity that the command creates.
enum GrStatus gr_stage_send(struct GrStage *stage,
                            GrText command,
                            GrText arguments,
                            struct GrEntity *entity);

// Asks any question, such as `view`. `arguments` is JSON, or null for a query that has none, and the answer is JSON too.
enum GrStatus gr_stage_query(const struct GrStage *stage,
                             GrText query,
                             GrText arguments,
                             struct GrBuffer *json);

// Moves an entity. It is the command `set_pose` without the JSON.
enum GrStatus gr_stage_set_pose(struct GrStage *stage,
                                struct GrEntity entity,
                                struct GrVec3 position,
                                struct GrVec3 facing);

// Aims along a ray, in each frame that the player aims. It is the command `aim` without the JSON.
// `npc` may be null, and gets the NPC that is threatened.
enum GrStatus gr_stage_aim(struct GrStage *stage,
                           struct GrEntity by,
                           struct GrVec3 origin,
                           struct GrVec3 direction,
                           struct GrEntity *npc);

// Replaces the content under the running NPCs.
enum GrStatus gr_stage_reload(struct GrStage *stage, const struct GrContent *content);

// Replaces the whole level.
enum GrStatus gr_stage_set_level(struct GrStage *stage, const struct GrLevel *level);

// Adds a chunk, or replaces or moves the one of that name. Its level must be baked with the setting `chunk`. `yaw` is in degrees.
enum GrStatus gr_stage_set_chunk(struct GrStage *stage,
                                 GrText name,
                                 const struct GrLevel *level,
                                 struct GrVec3 position,
                                 float yaw);

// Adds the navmesh of a level that was baked for another size of NPC, or replaces the one of that name.
enum GrStatus gr_stage_set_navmesh(struct GrStage *stage, GrText name, const struct GrLevel *level);

// Saves a stage between two frames.
enum GrStatus gr_stage_save(const struct GrStage *stage, struct GrBuffer *bytes);

// Makes a stage that goes on from a save. Of the `settings` only `threads` counts, since the save has the rest.
// The query `misfits` lists what no longer fitted the level or the content.
enum GrStatus gr_stage_load(const struct GrLevel *level,
                            const struct GrContent *content,
                            GrText settings,
                            const void *data,
                            size_t size,
                            struct GrStage **stage);

// A hash of the stage's state. The same seed and commands give the same hash on every platform.
enum GrStatus gr_stage_hash(const struct GrStage *stage, uint64_t *hash);

// Takes a checkpoint, which is quick enough to do in every frame.
enum GrStatus gr_stage_checkpoint(const struct GrStage *stage, struct GrCheckpoint **checkpoint);

// Goes back to one of this stage's checkpoints, which can be used again.
enum GrStatus gr_stage_restore(struct GrStage *stage, const struct GrCheckpoint *checkpoint);

// Frees a checkpoint.
enum GrStatus gr_checkpoint_free(struct GrCheckpoint *checkpoint);

// Starts recording every command and step, in memory.
enum GrStatus gr_stage_start_recording(struct GrStage *stage);

// Ends the recording.
enum GrStatus gr_stage_finish_recording(struct GrStage *stage, struct GrBuffer *bytes);

// Plays a whole recording, checks that it goes as it did, and gives the stage as it is at the end.
enum GrStatus gr_stage_replay(const struct GrLevel *level,
                              const struct GrContent *content,
                              GrText settings,
                              const void *data,
                              size_t size,
                              struct GrStage **stage);

// Takes one NPC off the stage, with all that it knows, for `gr_stage_bring_back` here or on another stage.
enum GrStatus gr_stage_take_out(struct GrStage *stage, struct GrEntity npc, struct GrBuffer *bytes);

// Puts an NPC that was taken out on this stage. With a null `position` it comes back where it left.
enum GrStatus gr_stage_bring_back(struct GrStage *stage,
                                  const void *data,
                                  size_t size,
                                  const struct GrVec3 *position,
                                  struct GrEntity *npc);

// Takes one NPC off the stage, but keeps it there and in its saves, among those that are stranded.
enum GrStatus gr_stage_set_aside(struct GrStage *stage, struct GrEntity npc);

// Brings back one of the NPCs that the query `stranded` lists. With a null `position` it comes back where it left.
enum GrStatus gr_stage_bring_back_stranded(struct GrStage *stage, struct GrEntity npc, const struct GrVec3 *position);

// Has a language model write the NPCs' lines. `settings` is JSON with a `model`, and with any of `backend`, `address`, `api_key`,
// `cache`, `block`, `nudges` and `timeout`.
enum GrStatus gr_stage_plug_in_llm(struct GrStage *stage,
                                   GrText settings);

// Keeps the latest `count` records of the trace, for the console's `why` and the queries `records` and `why`.
enum GrStatus gr_stage_keep_trace(struct GrStage *stage, size_t count);

// Writes the trace to a file from now on. If the disk can't keep up, a `lossless` trace has the frames wait, and any other drops records.
enum GrStatus gr_stage_write_trace(struct GrStage *stage,
                                   GrText path,
                                   bool lossless);

// Serves the inspector's page on this machine until the stage is freed, and gives its address. With a `port` of 0 any free one is used.
// A later call gives the same address.
enum GrStatus gr_stage_inspect(struct GrStage *stage,
                               uint16_t port,
                               bool open_browser,
                               struct GrBuffer *url);

// Runs a line of the debugging console, such as `why baker` or `help`, and gives the text to show.
enum GrStatus gr_stage_console(struct GrStage *stage, GrText line, struct GrBuffer *text);

// Reloads the content whenever a file under `path` changes, in place of any path that was watched before. A mistake becomes a warning.
enum GrStatus gr_stage_watch(struct GrStage *stage,
                             GrText path);

// Reads the value at a JSON pointer, such as `/choices/0/label`, or the whole with an empty pointer. A string comes without its quotes
// and escapes. Anything else comes as JSON, so a ticket or a cue can be put into a command as it is.
enum GrStatus gr_json_text(GrText json,
                           GrText pointer,
                           struct GrBuffer *text);

// Reads the number at a JSON pointer. `true` is 1 and `false` is 0, and a list gives its length.
enum GrStatus gr_json_number(GrText json, GrText pointer, double *number);

// Reads the vector at a JSON pointer.
enum GrStatus gr_json_vec3(GrText json, GrText pointer, struct GrVec3 *vector);

// Reads the entity at a JSON pointer. `null` is nobody.
enum GrStatus gr_json_entity(GrText json, GrText pointer, struct GrEntity *entity);

// Writes text as a JSON string, with its quotes. Use it for all text that a player has typed.
enum GrStatus gr_json_quote(GrText text, struct GrBuffer *json);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GREENROOM_H */
