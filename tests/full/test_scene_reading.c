/* Reading and drawing change no outcome. Two scenes get the same seeded calls; one is also read and drawn in
 * between, and they must end alike. */
#include <stdlib.h>
#include <string.h>

#include "support/fonts.h"
#include "support/pictures.h"
#include "support/scenes.h"

enum {
    SIDE = 120,
    MOST_HANDLES = 400,
    CROWD = 70, /* more than a view visits one by one */
};

#define BOX(name, attributes, children)                                                                      \
    "<N Name='" name "' ComboBoxIndex='1' BackColorAlpha='90' ctype='PanelObjectData' " attributes           \
    "><Size X='40' Y='25'/><PreSize X='0.5' Y='0.25'/><Children>" children "</Children></N>"
#define VIEW(type, children)                                                                                 \
    "<N Name='" type "' ctype='" type "ObjectData'><Size X='60' Y='50'/><Children>" children "</Children></" \
    "N>"
#define HALF_SIZE "PercentWidthEnabled='True' PercentHeightEnabled='True'"
#define AT_RIGHT "HorizontalEdge='RightEdge'"
#define SLIDE(tag)                                                                                           \
    "<Timeline ActionTag='" tag "' Property='Position'><F FrameIndex='0' X='0' Y='0'/>"                      \
    "<F FrameIndex='100' X='70' Y='50'/></Timeline>"

typedef struct twin {
    qn_scene *scene;
    qn_node nodes[MOST_HANDLES]; /* some are destroyed, and the calls on those fail alike */
    uint32_t count;
} twin;

typedef struct kit {
    qn_prefab *prefabs[3];
    qn_font *font;
} kit;

typedef struct call {
    uint32_t kind, node, other, choice;
    float x, y;
} call;

static void keep(twin *on, qn_node node) {
    if (node.index && on->count < MOST_HANDLES)
        on->nodes[on->count++] = node;
}

static void keep_all(twin *on, qn_node node) {
    keep(on, node);
    for (qn_node at = qn_node_first_child(on->scene, node); at.index;
         at = qn_node_next_sibling(on->scene, at))
        keep_all(on, at);
}

static qn_node create(twin *on, const kit *with, qn_node parent, const call *c) {
    static const qn_node_kind kinds[] = {QN_NODE_PLAIN,     QN_NODE_PANEL,     QN_NODE_TEXT,
                                         QN_NODE_LIST_VIEW, QN_NODE_LIST_VIEW, QN_NODE_SCROLL_VIEW,
                                         QN_NODE_PAGE_VIEW};
    qn_node node = qn_node_create(on->scene, kinds[c->choice % 7], parent, NULL);
    qn_fill fill = {.kind = QN_FILL_SOLID, .color = {(uint8_t)c->choice, (uint8_t)c->other, 99, 160}};
    qn_node_set_fill(on->scene, node, &fill, NULL);
    qn_node_set_text_style(on->scene, node, &(qn_text_style){.font = with->font}, NULL);
    if (c->choice & 8)
        qn_node_set_size(on->scene, node, (qn_size){c->x, c->y}, NULL);
    return node;
}

static qn_axis_rule axis_rule(uint32_t bits, float margin) {
    return (qn_axis_rule){bits & 3, bits >> 2 & 1, bits >> 3 & 1, bits >> 4 & 1, 0.25F, 0.5F, margin / 8, 3};
}

static void change(twin *on, const kit *with, const call *c) {
    qn_scene *scene = on->scene;
    if (!on->count)
        abort(); /* the root is always there */
    /* Half of the calls go to the newest nodes, as a game's do. */
    uint32_t back = (c->node & 1 ? c->node / 2 % 4 : c->node / 2) % on->count;
    qn_node node = on->nodes[on->count - 1 - back];
    qn_node other = c->other % 8 ? on->nodes[c->other / 8 % on->count] : NO_NODE;
    qn_point point = {c->x, c->y};
    switch (c->kind % 26) {
    case 0:
    case 1:
        keep(on, create(on, with, node, c));
        break;
    case 2:
        keep(on, create(on, with, qn_node_parent(scene, node), c));
        break;
    case 3:
        keep_all(on, qn_scene_instantiate(scene, with->prefabs[c->choice % 3], node, NULL));
        break;
    case 4:
        keep_all(on, qn_node_clone(scene, node, other, NULL));
        break;
    case 5:
        qn_node_move(scene, node, other, c->choice & 1 ? qn_node_first_child(scene, other) : NO_NODE, NULL);
        break;
    case 6:
        qn_node_move(scene, qn_node_first_child(scene, node), qn_scene_root(scene), NO_NODE, NULL);
        break;
    case 7:
        qn_node_destroy(scene, c->choice & 1 ? node : qn_node_first_child(scene, node), NULL);
        break;
    case 8:
    case 9:
        qn_node_set_position(scene, node, (qn_point){c->x - 20, c->choice & 1 ? c->y : c->y * 9}, NULL);
        break;
    case 10:
    case 11:
        qn_node_set_size(scene, node, (qn_size){c->x, c->choice & 1 ? c->y : 25}, NULL);
        break;
    case 12:
        qn_node_set_size(scene, qn_scene_root(scene), (qn_size){c->x * 2, c->y * 2}, NULL);
        break;
    case 13:
        qn_node_set_anchor(scene, node, (qn_point){c->x / 64, c->y / 64}, NULL);
        break;
    case 14:
        qn_node_set_rule(scene, node,
                         &(qn_layout_rule){axis_rule(c->choice, c->x), axis_rule(c->other, c->y)}, NULL);
        break;
    case 15:
        qn_node_set_text(scene, node, "some words to wrap", c->choice % 18, NULL);
        break;
    case 16:
        qn_node_set_scroll(scene, c->choice & 1 ? node : qn_node_parent(scene, node), point, NULL);
        break;
    case 17:
        qn_node_set_content_size(scene, node, (qn_size){c->x * 2, c->y * 2}, NULL);
        qn_node_set_list_style(scene, node, &(qn_list_style){c->choice & 1, c->choice % 3, c->x / 8}, NULL);
        break;
    case 18:
        qn_node_seek(scene, node, (int32_t)c->x, NULL);
        break;
    case 19:
        qn_node_play(scene, node, NULL, c->choice & 1, NULL);
        break;
    case 20:
        qn_scene_advance(scene, c->x / 128, NULL);
        break;
    case 21:
        qn_node_scroll_to(scene, node, point, NULL);
        break;
    case 22:
        qn_scene_pointer(scene, &(qn_pointer){c->choice % 3, 0, point}, NULL, NULL);
        break;
    case 23:
        qn_node_set_flags(scene, node, c->choice & 2 ? QN_NODE_VISIBLE : QN_NODE_CLIPS, c->choice & 1, NULL);
        break;
    case 24:
        for (int i = 0; c->choice % 4 == 0 && !qn_node_first_child(scene, node).index && i < CROWD; i++) {
            qn_node copy = qn_node_clone(scene, node, qn_node_parent(scene, node), NULL);
            keep(on, i % 16 ? NO_NODE : copy);
        }
        break;
    default:
        qn_node_set_position(scene, qn_node_first_child(scene, node), point, NULL);
    }
}

static void look(const twin *at, qn_draw_list *list, const call *c) {
    qn_node node = at->nodes[c->node % at->count];
    qn_draw_list_clear(list);
    if (c->kind % 4 == 0)
        qn_scene_draw(at->scene, list, &(qn_scene_view){.rect = {c->x, c->y, SIDE, SIDE}}, NULL);
    else if (c->kind % 4 == 1)
        qn_node_get_info(at->scene, node, &(qn_node_info){0}, NULL);
    else if (c->kind % 4 == 2)
        qn_node_bounds(at->scene, node, &(qn_rect){0}, NULL);
    else
        qn_scene_pick(at->scene, (qn_point){c->x, c->y}, 0, &(qn_node){0}, NULL);
}

static call random_call(test_world *world) {
    uint32_t numbers[6];
    for (int i = 0; i < 6; i++)
        numbers[i] = test_random(world, i < 4 ? 1 << 20 : 80);
    return (call){numbers[0], numbers[1], numbers[2], numbers[3], (float)numbers[4], (float)numbers[5]};
}

static bool same_node(test_world *world, const twin *pair, uint32_t index) {
    float seen[2][14];
    for (int i = 0; i < 2; i++) {
        qn_node node = pair[i].nodes[index];
        qn_node_info n =
            qn_node_exists(pair[i].scene, node) ? test_node(world, pair[i].scene, node) : (qn_node_info){0};
        memcpy(seen[i],
               (float[]){n.position.x, n.position.y, n.size.width, n.size.height, n.scroll.x, n.scroll.y,
                         n.content_size.width, n.content_size.height, n.world.tx, n.world.ty, n.world.a,
                         n.world.d, (float)n.flags, qn_scene_is_moving(pair[i].scene)},
               sizeof seen[i]);
    }
    for (int i = 0; i < 14; i++)
        if (seen[0][i] != seen[1][i])
            return false;
    return true;
}

static bool end_alike(test_world *world, const twin *pair) {
    bool alike = pair[0].count == pair[1].count;
    for (uint32_t i = 0; alike && i < pair[0].count; i++)
        alike = same_node(world, pair, i);
    qn_image images[2];
    for (int i = 0; i < 2; i++)
        images[i] = test_render_scene(world, pair[i].scene, SIDE, SIDE, NULL);
    alike &= memcmp(images[0].pixels, images[1].pixels, (size_t)SIDE * SIDE * 4) == 0;
    for (bool more = true; alike && more;) {
        qn_event events[2] = {0};
        more = qn_scene_next_event(pair[0].scene, &events[0]);
        alike = more == qn_scene_next_event(pair[1].scene, &events[1]) && events[0].kind == events[1].kind &&
                events[0].node.index == events[1].node.index;
    }
    for (int i = 0; i < 2; i++)
        qn_image_free(world->context, &images[i]);
    return alike;
}

static qn_prefab *write_prefab(test_world *world, const char *name, const char *children,
                               const char *tracks) {
    return test_prefab(world, test_write_csd(world, name, children, tracks));
}

static void random_calls_end_alike_with_and_without_reading(void **state) {
    test_world *world = *state;
    kit with = {
        {write_prefab(world, "tips.csd", BOX("content", "", BOX("half", HALF_SIZE, BOX("end", AT_RIGHT, ""))),
                      ""),
         write_prefab(world, "list.csd",
                      VIEW("ListView", BOX("row", "ActionTag='1'", "") BOX("half", HALF_SIZE, "")),
                      SLIDE("1")),
         write_prefab(
             world, "pages.csd",
             VIEW("PageView", BOX("a", "", BOX("end", AT_RIGHT " ActionTag='2'", "")) BOX("b", "", "")),
             SLIDE("2"))},
        test_font(world, NULL),
    };
    qn_draw_list *list = test_list(world);
    const char *asked = getenv("QUOIN_SEQUENCES");
    int sequences = asked ? (int)strtol(asked, NULL, 10) : 30000;
    int unlike = 0;
    for (int sequence = 0; sequence < sequences; sequence++) {
        twin pair[2] = {{.scene = test_scene(world)}, {.scene = test_scene(world)}};
        for (int i = 0; i < 2; i++)
            keep(&pair[i], qn_scene_root(pair[i].scene));
        for (uint32_t left = 4 + test_random(world, 120); left; left--) {
            call next = random_call(world);
            change(&pair[0], &with, &next);
            change(&pair[1], &with, &next);
            next = random_call(world);
            look(&pair[1], list, &next);
        }
        if (!end_alike(world, pair) && !unlike++)
            print_error("sequence %d is the first that ends differently\n", sequence);
        qn_draw_list_clear(list);
        for (int i = 0; i < 2; i++)
            qn_scene_destroy(pair[i].scene);
    }
    assert_int_equal(unlike, 0);
    qn_draw_list_destroy(list);
    for (int i = 0; i < 3; i++)
        qn_prefab_release(with.prefabs[i]);
    qn_font_release(with.font);
}

static void a_node_that_is_moved_keeps_the_size_that_it_had(void **state) {
    test_world *world = *state;
    qn_scene *scene = test_scene(world);
    qn_node root = qn_scene_root(scene);
    qn_node plain = qn_node_create(scene, QN_NODE_PLAIN, root, NULL);
    qn_node tips =
        test_instantiate(world, scene, test_write_csd(world, "tips.csd", BOX("content", HALF_SIZE, ""), ""));
    qn_node content = qn_node_find(scene, tips, "content");
    assert_ok(world, qn_node_set_size(scene, root, (qn_size){960, 640}, &world->error) &&
                         qn_node_move(scene, content, plain, NO_NODE, &world->error));
    assert_near(test_node(world, scene, content).size.width, 50);
    assert_near(test_node(world, scene, content).size.height, 25);
    qn_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(random_calls_end_alike_with_and_without_reading),
        FULL_TEST(a_node_that_is_moved_keeps_the_size_that_it_had),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
