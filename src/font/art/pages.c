/* Bitmap fonts whose pages were packed into a sheet. */
#include "base/error.h"
#include "draw/sheet.h"
#include "font/art/pieces.h"
#include "font/art/spelling.h"
#include "store/name.h"

static bool same_stem(qn_stem a, qn_stem b) {
    return qn_name_compare_folded(a.text, a.length, b.text, b.length) == 0;
}

/* Packers put folders before a name, or drop its extension. */
static const qn_frame *find_page(const qn_sheet *sheet, const char *page, const char *font, qn_error *error) {
    const qn_frame *found = qn_sheet_find(sheet, page, QN_TO_NUL);
    if (found)
        return found;
    qn_stem wanted = qn_stem_of(qn_name_base(page));
    if (!wanted.length)
        wanted = (qn_stem){qn_name_base(font), qn_name_stem_length(qn_name_base(font))};
    for (size_t i = 0; i < sheet->frame_count; i++) {
        const qn_frame *frame = &sheet->frames[i];
        if (!same_stem(qn_stem_of(qn_name_base(frame->name)), wanted))
            continue;
        if (found) {
            qn_fail(error, QN_ERROR_ARGUMENT, "the page '%s' could be the frame '%s' or '%s'", page,
                    found->name, frame->name);
            return NULL;
        }
        found = frame;
    }
    if (!found)
        qn_fail(error, QN_ERROR_NOT_FOUND, "missing frame '%s', which is a page of %s", page, font);
    return found;
}

static bool find_pages(const qn_sheet *sheet, const qn_font *font, const char *name, qn_page_source *pages,
                       qn_error *error) {
    if (!sheet->texture)
        return qn_fail(error, QN_ERROR_ARGUMENT, "the sheet has no texture");
    const char *page;
    for (uint32_t i = 0; (page = qn_font_page_name(font, i)); i++) {
        const qn_frame *frame = find_page(sheet, page, name, error);
        if (!frame || !qn_check_frame_fits(sheet->texture, frame, error)) {
            qn_error_blame(error, sheet->name);
            return false;
        }
        pages[i] = (qn_page_source){sheet->texture, frame};
    }
    return true;
}

qn_font *qn_font_open_in_sheet(qn_context *context, const char *name, const qn_sheet *sheet,
                               const qn_font_options *options, qn_error *error) {
    if (!qn_given(context, error) || !qn_given(name, error) || !qn_given(sheet, error))
        return NULL;
    qn_font_options descriptor_only = options ? *options : (qn_font_options){0};
    descriptor_only.metrics_only = true;
    qn_font *metrics = qn_font_open(context, name, &descriptor_only, error);
    if (!metrics)
        return NULL;
    uint32_t count = qn_font_get_info(metrics).page_count;
    qn_page_source *pages = qn_alloc(context, count, sizeof *pages, error);
    qn_font *font = pages && find_pages(sheet, metrics, name, pages, error)
                        ? qn_font_with_pages(metrics, pages, count, error)
                        : NULL;
    if (!font)
        qn_error_blame(error, name);
    qn_free(context, pages);
    qn_font_release(metrics);
    return font;
}
