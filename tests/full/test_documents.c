/* Text encodings, XML, JSON and property lists. */
#include <string.h>

#include "base/buffer.h"
#include "formats/plist.h"
#include "formats/xml.h"
#include "support/support.h"

typedef struct bytes {
    const char *data;
    size_t size;
} bytes;

#define BYTES(literal) ((bytes){literal, sizeof(literal) - 1})

static qn_blob *decode(test_world *world, bytes file, const char *encoding) {
    qn_blob *source = qn_blob_copy(world->context, file.data, file.size, &world->error);
    qn_blob *text = source ? qn_decode_text(world->context, source, encoding, &world->error) : NULL;
    qn_blob_release(source);
    return text;
}

static qn_xml *read_xml(test_world *world, bytes file) {
    qn_blob *source = qn_blob_copy(world->context, file.data, file.size, &world->error);
    qn_xml *xml = source ? qn_xml_read(world->context, source, NULL, &world->error) : NULL;
    qn_blob_release(source);
    return xml;
}

static json_t *read_values(test_world *world, bytes file) {
    qn_blob *source = qn_blob_copy(world->context, file.data, file.size, &world->error);
    json_t *root = qn_is_plist(source) ? qn_plist_read(world->context, source, &world->error)
                                       : qn_json_read(world->context, source, NULL, &world->error);
    qn_blob_release(source);
    return root;
}

static void a_mark_beats_the_given_encoding(void **state) {
    test_world *world = *state;
    const bytes files[] = {BYTES("\xEF\xBB\xBFz中"),
                           BYTES("\xFF\xFEz\0\x2D\x4E"),
                           BYTES("\xFE\xFF\0z\x4E\x2D"),
                           BYTES("\xFF\xFE\0\0z\0\0\0\x2D\x4E\0\0"),
                           BYTES("\0\0\xFE\xFF\0\0\0z\0\0\x4E\x2D"),
                           BYTES("z\xD6\xD0")};
    for (size_t i = 0; i < QN_COUNT(files); i++) {
        qn_blob *text = decode(world, files[i], "GBK");
        assert_ok(world, text);
        assert_int_equal(text->size, 4);
        assert_memory_equal(text->data, "z中", 4);
        qn_blob_release(text);
    }
}

static void text_that_triples_in_size_is_whole(void **state) {
    char euros[1000];
    memset(euros, 0x80, sizeof euros);
    qn_blob *text = decode(*state, (bytes){euros, sizeof euros}, "CP1252");
    assert_int_equal(text->size, 3000);
    assert_memory_equal(text->data + 2997, "€", 3);
    qn_blob_release(text);
}

static void no_encoding_is_guessed(void **state) {
    test_world *world = *state;
    assert_refused(world, decode(world, BYTES("a\n\xD6\xD0"), NULL), QN_ERROR_FORMAT,
                   "line 2: byte 0xD6 is not UTF-8");
    assert_refused(world, decode(world, BYTES("a\0b\0"), NULL), QN_ERROR_FORMAT,
                   "UTF-16 with no byte-order mark");
    assert_refused(world, decode(world, BYTES("a\xD6"), "GBK"), QN_ERROR_FORMAT, "offset 1");
    assert_refused(world, decode(world, BYTES("a"), "Klingon"), QN_ERROR_UNSUPPORTED, "'Klingon'");
    assert_refused(world, decode(world, BYTES("a"), ""), QN_ERROR_UNSUPPORTED, "unknown");
}

static void xml_becomes_a_tree(void **state) {
    qn_xml *xml = read_xml(
        *state, BYTES("\n<?xml version='1.0' encoding='utf-16'?>\n<a x='&lt;1' y=''><!-- < -- \1\xD6 --->\n"
                      "<b>one &amp; <![CDATA[<!--two-->]]></b><c/></a>"));
    assert_ok((test_world *)*state, xml);
    const qn_xml_element *b = qn_xml_child(xml->root, "b");
    assert_string_equal(qn_xml_attribute(xml->root, "x"), "<1");
    assert_string_equal(b->text, "one & <!--two-->");
    assert_int_equal(b->line, 4);
    assert_string_equal(b->next->name, "c");
    assert_string_equal(b->next->text, "");
    assert_null(qn_xml_attribute(qn_xml_child(xml->root, "absent"), "x"));
    qn_xml_free(xml);
}

static void attributes_keep_their_tabs_and_line_ends(void **state) {
    qn_xml *xml = read_xml(*state, BYTES("<a x='1\t2\r\n3\n4' y=\"'<&>&amp;&nbsp;\">\n<b/></a>"));
    assert_ok((test_world *)*state, xml);
    assert_string_equal(qn_xml_attribute(xml->root, "x"), "1\t2\n3\n4");
    assert_string_equal(qn_xml_attribute(xml->root, "y"), "'<&>&&nbsp;");
    assert_int_equal(xml->root->first_child->line, 4);
    qn_xml_free(xml);
}

static bool read_untidy_plist(test_world *world, void *user) {
    (void)user;
    static const char text[] =
        "<!-- by hand --><?xml version='1.0'?><!DOCTYPE plist PUBLIC 'a' 'b'/><plist><dict>"
        "<key>\xB1\xB3</key><real>1</real><key>\xBE\xB0</key><real>2</real><key>lone</key>"
        "<key>a&b\1中\xF4\x8F\xB9\x81</key><real>3</real><real>4</real><key>odd</key><odd/></dict></"
        "plist>ist>\0\xFF";
    qn_blob *source = qn_blob_copy(world->context, text, sizeof text - 1, &world->error);
    json_t *root = source ? qn_plist_read(world->context, source, &world->error) : NULL;
    const char *keys[] = {"\xB1\xB3", "\xBE\xB0", "a&b\1中\xF4\x8F\xB9\x81"};
    for (int i = 0; root && i < 3; i++)
        assert_float_equal(qn_plist_number(root, keys[i], 0), i + 1, 0);
    bool is_read = root;
    json_decref(root);
    qn_blob_release(source);
    return is_read;
}

static void a_plist_is_read_as_games_read_it(void **state) {
    assert_ok((test_world *)*state, read_untidy_plist(*state, NULL));
    test_starve(*state, read_untidy_plist, NULL);
}

static bool read_declared_gbk(test_world *world, void *user) {
    (void)user;
    qn_xml *xml = read_xml(world, BYTES("<?xml version='1.0' encoding='gb2312'?><a b='c'>\xD6\xD0</a>"));
    if (xml)
        assert_string_equal(xml->root->text, "中");
    qn_xml_free(xml);
    return xml;
}

static void xml_may_declare_its_encoding(void **state) {
    test_starve(*state, read_declared_gbk, NULL);
}

static void bad_xml_names_its_line_and_cause(void **state) {
    test_world *world = *state;
    assert_refused(world, read_xml(world, BYTES("<a>\n</b>")), QN_ERROR_FORMAT,
                   "line 2: bad XML: mismatched tag");
    assert_refused(world, read_xml(world, BYTES("<a>")), QN_ERROR_FORMAT, "ends early");
    assert_refused(world, read_xml(world, BYTES("<a b='\xD6\xD0'/>")), QN_ERROR_FORMAT, "not UTF-8");
    assert_refused(world, read_xml(world, BYTES("<!DOCTYPE a [<!ENTITY e 'e'>]><a>&e;</a>")),
                   QN_ERROR_UNSUPPORTED, "entities");
    qn_buffer deep = {.context = world->context};
    for (int i = 0; i <= QN_MAX_NESTING; i++)
        qn_buffer_append_text(&deep, "<a>");
    assert_refused(world, read_xml(world, (bytes){(const char *)deep.bytes.items, deep.bytes.count}),
                   QN_ERROR_LIMIT, "deep");
    qn_buffer_free(&deep);
}

static void bad_json_and_plists_name_their_line_and_cause(void **state) {
    test_world *world = *state;
    assert_refused(world, read_values(world, BYTES("{\n\"a\": }")), QN_ERROR_FORMAT, "line 2: bad JSON");
    assert_refused(world, read_values(world, BYTES("[\"\xD6\xD0\"]")), QN_ERROR_FORMAT, "not UTF-8");
    assert_refused(world, read_values(world, BYTES("<plist><dict>\n<key>a</key></plist>")), QN_ERROR_FORMAT,
                   "line 2: bad XML");
    assert_refused(world, read_values(world, BYTES("<plist><array/></plist>")), QN_ERROR_FORMAT,
                   "not a dictionary");
    /* An array that holds itself. */
    assert_refused(world,
                   read_values(world, BYTES("bplist00\xA1\0\x08"
                                            "\0\0\0\0\0\0\1\1"
                                            "\0\0\0\0\0\0\0\1"
                                            "\0\0\0\0\0\0\0\0"
                                            "\0\0\0\0\0\0\0\x0A")),
                   QN_ERROR_FORMAT, "damaged");
}

/* Reads `objects`, whose root is at the last of the one-byte `offsets`, and frees them. */
static json_t *read_binary_plist(test_world *world, qn_buffer *objects, const uint8_t *offsets,
                                 uint8_t count) {
    uint8_t trailer[32] = {[6] = 1, [7] = 1, [15] = count, [23] = (uint8_t)(count - 1)};
    for (int i = 0; i < 4; i++)
        trailer[31 - i] = (uint8_t)(objects->bytes.count >> 8 * i);
    qn_buffer_append(objects, offsets, count);
    qn_buffer_append(objects, trailer, sizeof trailer);
    json_t *root = read_values(world, (bytes){(const char *)objects->bytes.items, objects->bytes.count});
    qn_buffer_free(objects);
    return root;
}

/* Each of its keys and values is the string "k". */
static json_t *read_binary_dictionary(test_world *world, uint32_t keys) {
    qn_buffer file = {.context = world->context};
    qn_buffer_append_text(&file, "bplist00\x51k\xDF\x12");
    for (int shift = 24; shift >= 0; shift -= 8)
        qn_buffer_append(&file, &(uint8_t){(uint8_t)(keys >> shift)}, 1);
    memset(qn_buffer_extend(&file, (size_t)keys * 2), 0, (size_t)keys * 2);
    return read_binary_plist(world, &file, (uint8_t[]){8, 10}, 2);
}

/* The root maps its first object to its second. Both are one string, or two that lie on the same bytes. */
static json_t *read_binary_twins(test_world *world, uint8_t second) {
    qn_buffer file = {.context = world->context};
    qn_buffer_append(
        &file, (uint8_t[]){'b', 'p', 'l', 'i', 's', 't', '0', '0', 0xD1, 0, second, 0x5F, 0x10, 200}, 14);
    memset(qn_buffer_extend(&file, 200), 'k', 200);
    return read_binary_plist(world, &file, (uint8_t[]){11, 11, 8}, 3);
}

static void a_binary_plist_cannot_outgrow_its_limit_or_its_file(void **state) {
    test_world *world = *state;
    json_t *roots[] = {read_binary_dictionary(world, QN_MAX_FRAMES), read_binary_twins(world, 0)};
    for (size_t i = 0; i < QN_COUNT(roots); i++) {
        assert_int_equal(json_object_size(roots[i]), 1);
        json_decref(roots[i]);
    }
    assert_refused(world, read_binary_dictionary(world, QN_MAX_FRAMES + 1), QN_ERROR_LIMIT, "1048576 keys");
    assert_refused(world, read_binary_twins(world, 1), QN_ERROR_FORMAT, "damaged");
}

static void plist_numbers_may_be_written_any_way(void **state) {
    json_t *root =
        read_values(*state, BYTES("<plist><dict><key>r</key><real> -1.5</real><key>s</key><string>7</string>"
                                  "<key>t</key><true/><key>w</key><string>word</string></dict></plist>"));
    assert_float_equal(qn_plist_number(root, "r", 9), -1.5, 0);
    assert_float_equal(qn_plist_number(root, "s", 9), 7, 0);
    assert_float_equal(qn_plist_number(root, "t", 9), 1, 0);
    assert_float_equal(qn_plist_number(root, "w", 9), 9, 0);
    json_decref(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(a_mark_beats_the_given_encoding),
        FULL_TEST(text_that_triples_in_size_is_whole),
        FULL_TEST(no_encoding_is_guessed),
        FULL_TEST(xml_becomes_a_tree),
        FULL_TEST(attributes_keep_their_tabs_and_line_ends),
        FULL_TEST(a_plist_is_read_as_games_read_it),
        FULL_TEST(xml_may_declare_its_encoding),
        FULL_TEST(bad_xml_names_its_line_and_cause),
        FULL_TEST(bad_json_and_plists_name_their_line_and_cause),
        FULL_TEST(a_binary_plist_cannot_outgrow_its_limit_or_its_file),
        FULL_TEST(plist_numbers_may_be_written_any_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
