/* Input to widgets that the editor has set up. */
#include "support/gestures.h"

#define WIDGET(class, name, x, settings, more)                                                               \
    "<N Name='" name "' TouchEnable='True' " settings " ctype='" class "ObjectData'><Size X='20' Y='20'/>"   \
                                                                       "<AnchorPoint/><Position X='" #x      \
                                                                       "'/>" more "</N>"

static void events_bear_the_editors_names_and_obey_its_settings(void **state) {
    test_stage stage = test_open_stage(state);
    static const char widgets[] = WIDGET("Button", "a", 0, "CallBackType='Click' CallBackName='onBuy'", "")
        WIDGET("Panel", "b", 20, "CallBackType='Touch' CallBackName='onHold'",
               "") WIDGET("CheckBox", "c", 40, "CallBackType='Event' CallBackName='onMute'", "")
            WIDGET("Button", "off", 60, "DisplayState='False'", "") WIDGET(
                "TextField", "f", 80, "MaxLengthEnable='True' MaxLengthText='2' PlaceHolderText='Name'", "")
                WIDGET("ScrollView", "v", 100,
                       "ScrollDirectionType='Horizontal' CallBackType='Event' CallBackName='onScroll'",
                       "<InnerNodeSize Width='50' Height='90'/>");
    qn_node top =
        test_instantiate(stage.world, stage.scene, test_write_csd(stage.world, "a.csd", widgets, ""));
    for (int x = 10; x < 100; x += 20)
        test_tap(&stage, (float)x, 10);
    assert_ok(stage.world, qn_scene_type(stage.scene, "汉字文", QN_TO_NUL, &stage.world->error));
    assert_string_equal(test_node_at(stage.world, stage.scene, top, "f").text, "汉字");
    assert_events(&stage,
                  "a.press a.release a.click(onBuy) b.press(onHold) b.release(onHold) b.click "
                  "c.press c.release c.click c.toggle=1(onMute) f.press f.release f.click f.focus f.text");
    test_drag(&stage, (qn_point){110, 10}, (qn_point){60, 30}, 2);
    test_pointer(&stage, QN_POINTER_UP, 0, 60, 30);
    test_settle(&stage);
    assert_events(&stage, "f.blur v.press v.cancel v.rest(onScroll)");
    qn_point scroll = test_node_at(stage.world, stage.scene, top, "v").scroll;
    assert_true(scroll.x == 30 && scroll.y == 0);
    qn_scene_destroy(stage.scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {FULL_TEST(events_bear_the_editors_names_and_obey_its_settings)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
