/* scene.*: the backpack, which nests one cell 100 times, beside only the file reads that cocos2d-x makes. */
#include <string.h>

#include "files.h"
#include "suites.h"

#define FOLDER BENCH_FIXTURES "/scenes/backpack/"

enum {
    CELLS = 100,
    NODES_A_CELL = 7,
    QUADS_A_CELL = 30,
    MOST_BATCHES = 10
};

typedef struct backpack {
    qn_context *context;
    const char *path;
    int cells;
    qn_prefab *prefab;
    qn_scene *scene;
    qn_draw_list *list;
    qn_error error;
} backpack;

static void read_as_cocos_does(void *state) {
    (void)state;
    size_t size;
    for (int i = 0; i <= CELLS; i++)
        free(bench_read_file(i ? FOLDER "cell.csb" : FOLDER "backpack.csb", &size));
}

static void drop_scene(void *state) {
    backpack *job = state;
    qn_draw_list_clear(job->list);
    qn_scene_destroy(job->scene);
    job->scene = NULL;
}

static void drop_all(void *state) {
    backpack *job = state;
    drop_scene(job);
    qn_prefab_release(job->prefab);
    job->prefab = NULL;
}

/* Into a new scene, so that no pool or buffer is warm. */
static void instantiate(void *state) {
    backpack *job = state;
    job->scene = qn_scene_create(job->context, &job->error);
    BENCH_REQUIRE(job->scene, &job->error);
    BENCH_REQUIRE(qn_scene_instantiate(job->scene, job->prefab, qn_scene_root(job->scene), &job->error).index,
                  &job->error);
}

static void load(void *state) {
    backpack *job = state;
    job->prefab = qn_prefab_open(job->context, job->path, NULL, &job->error);
    BENCH_REQUIRE(job->prefab, &job->error);
    instantiate(job);
}

static void draw(void *state) {
    backpack *job = state;
    qn_draw_list_clear(job->list);
    BENCH_REQUIRE(qn_scene_draw(job->scene, job->list, NULL, &job->error), &job->error);
}

static void first_frame(void *state) {
    instantiate(state);
    draw(state);
}

static void load_and_draw(void *state) {
    load(state);
    draw(state);
}

static void check(backpack *job) {
    int nodes = 0;
    qn_node top = qn_node_first_child(job->scene, qn_scene_root(job->scene));
    for (qn_node cell = qn_node_first_child(job->scene, top); cell.index;
         cell = qn_node_next_sibling(job->scene, cell)) {
        qn_node_info count;
        BENCH_REQUIRE(qn_node_get_info(job->scene, qn_node_find_path(job->scene, cell, "panel/count"), &count,
                                       &job->error),
                      &job->error);
        BENCH_REQUIRE(strcmp(count.text, "x200") == 0 && count.size.width == 32, NULL);
        nodes += NODES_A_CELL;
    }
    BENCH_REQUIRE(nodes + 1 == (int)qn_prefab_get_info(job->prefab)->node_count &&
                      nodes == job->cells * NODES_A_CELL,
                  NULL);
    draw(job);
    const qn_draw_data *data = qn_draw_list_batches(job->list);
    BENCH_REQUIRE(data->batch_count <= MOST_BATCHES, NULL);
    BENCH_REQUIRE(data->batches[0].set->instance_count == (uint32_t)job->cells * QUADS_A_CELL, NULL);
}

static void compare_with_reads(bench *run, backpack *job, const char *name, double target,
                               void (*before)(void *), void (*ours)(void *)) {
    bench_case row = {name, "the 101 file reads of cocos2d-x", target, ours, read_as_cocos_does, before, NULL,
                      job};
    if (bench_compare(run, &row))
        check(job);
}

/* The second of a pair is ten times the first. */
static void load_larger(void *state) {
    load_and_draw((backpack *)state + 1);
}

static void drop_both(void *state) {
    drop_all(state);
    drop_all((backpack *)state + 1);
}

void bench_scenes(bench *run) {
    if (!bench_wants(run, "scene."))
        return;
    qn_context *context = bench_context(run);
    qn_error error;
    /* A prefab made from bytes is shared under no name, so this keeps only the images and fonts loaded. */
    qn_blob *cell = qn_store_read(context, FOLDER "cell.csb", &error);
    qn_prefab *keeper = cell ? qn_prefab_from_blob(context, cell, FOLDER "keeper.csb", NULL, &error) : NULL;
    qn_draw_list *list = keeper ? qn_draw_list_create(context, &error) : NULL;
    BENCH_REQUIRE(list, &error);
    backpack jobs[] = {{context, FOLDER "backpack.csb", CELLS, .list = list},
                       {context, FOLDER "backpack1000.csb", CELLS * 10, .list = list}};

    bench_case scaling = {"scene.ten_times", "our own load and first frame of 100 cells",
                          1.0 / 12,          load_larger,
                          load_and_draw,     drop_both,
                          drop_both,         jobs};
    if (bench_compare(run, &scaling)) {
        check(&jobs[0]);
        load(&jobs[1]);
        check(&jobs[1]);
    }
    drop_all(&jobs[1]);
    compare_with_reads(run, jobs, "scene.load", 2, drop_all, load);
    drop_all(jobs);
    load(jobs);
    compare_with_reads(run, jobs, "scene.instantiate", 80, drop_scene, instantiate);
    compare_with_reads(run, jobs, "scene.first_frame", 5, drop_scene, first_frame);
    compare_with_reads(run, jobs, "scene.idle_frame", 0, NULL, draw);
    drop_all(jobs);
    qn_draw_list_destroy(list);
    qn_prefab_release(keeper);
    qn_blob_release(cell);
}
