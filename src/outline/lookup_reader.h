/* Reading a font's lookups into an index. See lookups.h for what an index is. */
#ifndef QN_OUTLINE_LOOKUP_READER_H
#define QN_OUTLINE_LOOKUP_READER_H

#include "outline/lookups.h"
#include "outline/table.h"

enum {
    QN_SKIPS_BASES = 2, /* of a lookup's flags */
    QN_SKIPS_LIGATURES = 4,
    QN_MOST_FORMS = 1024, /* of one glyph */
    QN_KEPT_PLACES = 64,
    QN_KEPT_ANSWERS = 512,
};

typedef struct qn_lookup {
    unsigned number;
    uint8_t skips_letters;      /* it matches across base glyphs or ligatures */
    hb_set_t *replaced;         /* whatever is beside them */
    hb_set_t *ligatures;        /* that it makes */
    hb_set_t *leading, *behind; /* the glyphs that it may match before another, and after another */
} qn_lookup;

/* The glyphs of a coverage table or of one class. */
typedef struct qn_known_place {
    const uint8_t *table;
    uint32_t format, value;
    bool only_marks;
    hb_set_t *set;
    const hb_set_t *added_to[2]; /* the last two sets that took them */
} qn_known_place;

struct qn_lookup_index {
    qn_plan_key key;   /* the first that it served */
    hb_set_t *planned; /* the lookups of that key's plan, of both tables */
    qn_context *context;
    hb_face_t *face;
    QN_ARRAY(qn_table) pair_subtables; /* in the font's file */
    bool has_kern_table;
    QN_ARRAY(qn_lookup) lookups;
    hb_set_t *marks, *kerned, *complex;
    hb_set_t *involved;     /* every glyph that a lookup may touch: few hanzi are */
    bool kerned_before_any; /* some glyph is kerned with whatever follows it */
    /* For words: */
    hb_set_t *kerned_first;
    hb_set_t *reaching; /* placed by a rule that matches any glyph somewhere: checked after shaping */
    bool any_reaching;
    bool any_leads, any_follows; /* a substitution matches any glyph before another, or after another */
    uint8_t skipped;             /* the QN_SKIPS_ flags of every lookup that matches a sequence */
    bool positioning;            /* GPOS is being read */
    bool gave_up;
    size_t steps;
    hb_set_t *called; /* the lookups that wait to be read */
    hb_set_t *forms;  /* scratch */
    qn_known_place places[QN_KEPT_PLACES];
    hb_codepoint_t form_list[QN_MOST_FORMS]; /* `forms` again, while a glyph is examined */
    unsigned form_count;
    struct {
        hb_codepoint_t glyph_plus_one;
        qn_shape_ties ties;
    } answers[QN_KEPT_ANSWERS];
};

/* Fills an index whose sets are empty, but for `marks`. */
bool qn_read_lookups(qn_lookup_index *index, hb_shape_plan_t *plan, qn_error *error);

#endif
