#include "imgui_layout.h"

#include <imgui.h>

#include <vector>

struct imgui_layout {
    ImFontAtlas atlas;
    ImFont *font = nullptr;
};

imgui_layout *imgui_layout_create(const qn_font *font) {
    auto *peer = new imgui_layout;
    peer->font = peer->atlas.AddFontDefault();
    peer->atlas.Build();
    qn_font_info info = qn_font_get_info(font);
    std::vector<qn_glyph> glyphs(info.glyph_count);
    qn_font_list_glyphs(font, glyphs.data(), glyphs.size());
    peer->font->FontSize = info.size;
    peer->font->Glyphs.clear();
    for (const qn_glyph &glyph : glyphs)
        if (glyph.code <= IM_UNICODE_CODEPOINT_MAX)
            peer->font->AddGlyph(nullptr, static_cast<ImWchar>(glyph.code), 0, 0, glyph.rect.width,
                                 glyph.rect.height, 0, 0, 0, 0, glyph.advance);
    peer->font->BuildLookupTable();
    return peer;
}

void imgui_layout_destroy(imgui_layout *peer) {
    delete peer;
}

int imgui_layout_wrap(const imgui_layout *peer, const char *text, size_t length, float width) {
    float size = peer->font->FontSize;
    return static_cast<int>(peer->font->CalcTextSizeA(size, FLT_MAX, width, text, text + length).y / size);
}
