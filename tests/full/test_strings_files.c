#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "support/damage.h"

typedef struct findings {
    char text[2048];
} findings;

static bool note(void *user, const qn_found_string *string, qn_error *error) {
    (void)error;
    char *text = ((findings *)user)->text;
    size_t used = strlen(text);
    snprintf(text + used, sizeof(findings) - used, "%u%s:%.*s|", string->line,
             string->cell ? string->cell : "", (int)string->length, string->text);
    return true;
}

static bool walk(test_world *world, const char *path, findings *found) {
    *found = (findings){0};
    return qn_walk_strings(world->context, path, &(qn_string_visitor){note, .user = found}, &world->error);
}

static const struct {
    const char *name, *content, *expected;
} files[] = {
    {"a.json",
     "{\"key\": \"\\u4f60\\ud83d\\ude00\\\"\", // \"comment\"\r\n"
     " \"n\" /* \"no\" */ : [1e3, true, null, \"a:b\", \"\",],\n\"deep\": {\"k\": \"\\\\\"}}",
     "1:你😀\"|2:a:b|3:\\|"},
    {"a.csv", "\xEF\xBB\xBFid,text\r\n1, \"a,\"\"b\"\"\r\nc\"\r\n\r\n2,5\" disk;x",
     "1:id|1:text|2:1|2:a,\"b\"\nc|5:2|5:5\" disk;x|"},
    {"b.CSV", "\"a,b\";c\n1,5;d", "1:a,b|1:c|2:1,5|2:d|"},
    {"a.po",
     "# comment\nmsgid \"\"\nmsgstr \"Language: zh\\n\"\n\n"
     "msgctxt \"menu\"\nmsgid \"Open\"\nmsgstr \"\"\n\"打\\\"\"\n\"\\345\\274\\x80\"\n\n"
     "msgid \"Untranslated\"\nmsgstr \"\"\n\n"
     "#, fuzzy\n#~ msgid \"Old\"\n#~ msgstr \"旧\"\n\n"
     "msgid \"One\"\nmsgid_plural \"Many\"\nmsgstr[0] \"些\"\n\n"
     "#, c-format, fuzzy\nmsgid \"Unsure\"\nmsgstr \"疑\"\n",
     "7:打\"开|11:Untranslated|20:些|24:疑|23:Unsure|"},
    {"gbk.po",
     "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=GBK\\n\"\nmsgid \"a\"\nmsgstr \"\xC4\xE3\"",
     "4:你|"},
    {"a.lua",
     "#!lua 'x\n-- \"注\" it's\nreturn {['键'] = \"\\u{4f60}\\228\\189\\160\\xE4\\xBD\\xA0\\z\n  \\\"\", "
     "--[==[ ]] '注'\n"
     "]==] [=[长]]\\n]=], t[ [[键]] ], '[\\128-\\255]--', a - -b}",
     "3:你你你\"|5:长]]\\n|5:[-]--|"},
    {"a.ts",
     "// it's '注'\nconst a = {'键': \"值\", b: c ? '是' : '否'} /* \" */\n"
     "x = `甲${f({k: `乙${1}`}, '丙')}丁\\``; y = /[/'\"]注/.test(s) / 2 + a++ / 2 + z! / "
     "'\\xe9\\ud83d\\ude00\\\n好'\n"
     "if (x) /'/.test(s); o.in / 2; '末\\ud83d'",
     "2:值|2:是|2:否|3:甲|3:乙|3:丙|3:丁`|3:é😀好|5:末|"},
    {"a.xml",
     "<?xml version='1.0' encoding='gb2312'?><!-- \xD7\xA2 -->\n<r xmlns='u'>\n<string name='k'>\n "
     "a&amp;<b>&#20320;</b>\\u597d</string>\n"
     "<item id='k' name='\xE9\x46'><![CDATA[<c>]]></item></r>",
     "4:a&|4:你|4:好|5:镕|5:<c>|"},
    {"jsx.js", "f(<b>你</b>)", "1:f(<b>你</b>)|"},
    {"a.tsx", "f('你') // 好", "1:你|"},
    {"qt.ts", "<?xml version='1.0'?><TS><t>你's</t></TS>", "1:你's|"},
    {"atlas.xml", "<TextureAtlas><SubTexture name='图'/></TextureAtlas>", ""},
    {"a.properties", "a=\\u4F60a\\uD83D\\uDE00 \\U597D\\U0001F600\\u{597d}", "1:a=你a😀 好😀好|"},
    {"a.html", "<s>&#20320;&#x597D;</s>", "1:<s>你好</s>|"},
    {"none.ini", "C:\\Users \\\\u4f60 \\uD83D \\u12 &#0; &#1114112; &#65",
     "1:C:\\Users \\\\u4f60 \\uD83D \\u12 &#0; &#1114112; &#65|"},
    {"plain.txt", "\\u4f60", "1:\\u4f60|"},
    {"empty.json", "", ""},
};

static void finds_what_would_be_shown_and_where(void **state) {
    test_world *world = *state;
    for (size_t i = 0; i < QN_COUNT(files); i++) {
        findings found;
        assert_ok(world, walk(world, test_write(world, files[i].name, files[i].content, QN_TO_NUL), &found));
        assert_string_equal(found.text, files[i].expected);
    }
}

static void names_the_line_of_a_fault(void **state) {
    test_world *world = *state;
    static const char *const broken[][3] = {
        {"1.json", "[\n\"a\\ud83d\"]", "line 2: bad JSON"},
        {"2.json", "[\"a\",\n\"b", "line 2: bad JSON: a string does not end"},
        {"3.json", "[\"a\",\n", "cut short"},
        {"4.json", "{'a': '你'}", "outside quotation marks"},
        {"1.csv", "a\n\"b\nc", "line 2: a quoted cell"},
        {"1.po", "msgid \"a\"\nmsgstr \"b\nmsgid", "line 2: a string does not end"},
        {"2.po", "\nmsgid \"a\"", "line 2: a msgid has no msgstr"},
        {"1.lua", "\nx = 'a\n'", "line 2: a string does not end"},
        {"2.lua", "\n--[[ a\n", "line 2: a long string or comment"},
        {"1.js", "\nx = `a${b}\n", "line 2: a string does not end"},
        {"1.xml", "<a>\n</b>", "line 2: bad XML"},
        {"1.xlsx", "PK\3\4", "damaged or cut short"},
        {"1.txt", "a\n\xC4\xE3", "line 2"},
    };
    assert_refused(world, walk(world, test_write(world, "a.xls", "\xD0\xCF\x11\xE0", 4), &(findings){0}),
                   QN_ERROR_UNSUPPORTED, ".csv");
    assert_refused(world, walk(world, test_write(world, "a.mo", "\xDE\x12\x04\x95", 4), &(findings){0}),
                   QN_ERROR_UNSUPPORTED, ".po");
    for (size_t i = 0; i < QN_COUNT(broken); i++)
        assert_refused(world,
                       walk(world, test_write(world, broken[i][0], broken[i][1], QN_TO_NUL), &(findings){0}),
                       QN_ERROR_FORMAT, broken[i][2]);
}

static void a_folder_gives_its_text_files_and_warns_of_others(void **state) {
    test_world *world = *state;
    test_write(world, "game/b/deep.json", "[\"two\"]", QN_TO_NUL);
    test_write(world, "game/a.txt", "one", QN_TO_NUL);
    test_write(world, "game/.git/hidden.txt", "no", QN_TO_NUL);
    test_write(world, "game/art/logo.png", "\x89PNG", QN_TO_NUL);
    findings found;
    assert_ok(world, walk(world, test_path(world, "game/"), &found));
    assert_string_equal(found.text, "1:one|1:two|");
    assert_non_null(strstr(world->last_warning.message, "1 of its files, such as logo.png"));
    assert_refused(world, walk(world, test_path(world, "game/art"), &found), QN_ERROR_NOT_FOUND, "no .txt");
}

static const char *damaged_name;

static bool walk_copy(test_world *world, qn_blob *copy) {
    qn_mount mount = qn_store_mount_memory(world->context, damaged_name, copy, NULL, &world->error);
    bool walked = walk(world, damaged_name, &(findings){0});
    assert_true(qn_store_unmount(world->context, mount));
    return walked;
}

static bool walk_path(test_world *world, void *path) {
    qn_store_forget(world->context, NULL);
    return walk(world, path, &(findings){0});
}

static void survives_damage_and_failed_allocations(void **state) {
    test_world *world = *state;
    for (size_t i = 0; strcmp(files[i].name, "jsx.js") != 0; i++) {
        damaged_name = files[i].name;
        qn_blob *file =
            qn_blob_copy(world->context, files[i].content, strlen(files[i].content), &world->error);
        test_starve(world, walk_path, (void *)test_write(world, damaged_name, file->data, file->size));
        test_damage(world, file, 300, walk_copy);
        qn_blob_release(file);
    }
}

static void a_workbook_gives_its_cells(void **state) {
    test_world *world = *state;
    static const char path[] = TEST_FIXTURES "/strings/items.xlsx";
    findings found;
    assert_ok(world, walk(world, path, &found));
    assert_string_equal(found.text, "1道具!A1:屠龙宝刀|1道具!B1:東京|3道具!AB3:42|3道具!AC3:金币 "
                                    "x2|1Notes!A1:a\r😀_x0041_|2Notes!A2:屠龙宝刀|");
    test_starve(world, walk_path, (void *)path);
    qn_blob *file = qn_store_read(world->context, path, &world->error);
    damaged_name = "items.xlsx";
    test_damage(world, file, 300, walk_copy);
    qn_blob_release(file);
}

static void old_labels_mean_their_supersets(void **state) {
    test_world *world = *state;
    static const char *const cases[][3] = {
        {"gb2312", "\xE9\x46\xA1\xA4\x80", "镕·€"}, {"GBK", "\x95\x32\x82\x36", "𠀀"},
        {"Shift_JIS", "\\~\x87\x40", "\\~①"},       {"EUC-KR", "\x8C\x63", "똠"},
        {"ks_c_5601-1987", "\x8C\x63", "똠"},       {"ISO-8859-1", "\x93", "“"},
    };
    for (size_t i = 0; i < QN_COUNT(cases); i++) {
        qn_blob *source = qn_blob_copy(world->context, cases[i][1], strlen(cases[i][1]), &world->error);
        qn_blob *text = qn_decode_text(world->context, source, cases[i][0], &world->error);
        assert_ok(world, text);
        assert_int_equal(text->size, strlen(cases[i][2]));
        assert_memory_equal(text->data, cases[i][2], text->size);
        qn_blob_release(text);
        qn_blob_release(source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FULL_TEST(finds_what_would_be_shown_and_where),
        FULL_TEST(names_the_line_of_a_fault),
        FULL_TEST(a_folder_gives_its_text_files_and_warns_of_others),
        FULL_TEST(survives_damage_and_failed_allocations),
        FULL_TEST(a_workbook_gives_its_cells),
        FULL_TEST(old_labels_mean_their_supersets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
