#include "imgui_labels.h"

#include <imgui.h>
#include <imgui_internal.h>

struct imgui_labels {
    ImVector<ImWchar> ranges;
    ImFontAtlas atlas;
    ImFont *font = nullptr;
    ImDrawListSharedData shared;
    ImDrawList list{&shared};
};

imgui_labels *imgui_labels_create(void) {
    auto *peer = new imgui_labels;
    // The work for a digit is the same in any font.
    peer->font = peer->atlas.AddFontDefault();
    peer->atlas.Build();
    peer->shared.InitialFlags = ImDrawListFlags_AllowVtxOffset;
    return peer;
}

imgui_labels *imgui_labels_open(const char *path, int face, float line_height, const char *characters,
                                size_t length) {
    auto *peer = new imgui_labels;
    ImFontGlyphRangesBuilder builder;
    builder.AddRanges(peer->atlas.GetGlyphRangesDefault());
    builder.AddText(characters, characters + length);
    builder.BuildRanges(&peer->ranges);
    ImFontConfig config;
    config.FontNo = face;
    config.OversampleH = 1; // as ImGui's notes on fonts advise for thousands of glyphs
    peer->font = peer->atlas.AddFontFromFileTTF(path, line_height, &config, peer->ranges.Data);
    peer->atlas.Build();
    peer->shared.InitialFlags = ImDrawListFlags_AllowVtxOffset;
    return peer;
}

void imgui_labels_destroy(imgui_labels *peer) {
    delete peer;
}

static ImDrawList &begin_frame(imgui_labels *peer) {
    ImDrawList &list = peer->list;
    list._ResetForNewFrame();
    list.PushTextureID(peer->atlas.TexID);
    list.PushClipRect(ImVec2(0, 0), ImVec2(8192, 8192));
    return list;
}

size_t imgui_labels_draw(imgui_labels *peer, const label_frame *frame) {
    ImDrawList &list = begin_frame(peer);
    for (size_t i = 0; i < frame->count; i++) {
        char digits[10];
        char *end = digits + sizeof digits;
        char *start = end;
        auto number = static_cast<uint32_t>(frame->numbers[i]);
        do {
            *--start = static_cast<char>('0' + number % 10);
            number /= 10;
        } while (number);
        float size = peer->font->FontSize * (frame->scales ? frame->scales[i].x : 1);
        auto alpha = static_cast<ImU32>(frame->opacities ? frame->opacities[i] * 255 : 255);
        list.AddText(peer->font, size, ImVec2(frame->positions[i].x, frame->positions[i].y),
                     IM_COL32(255, 255, 255, alpha), start, end);
    }
    return static_cast<size_t>(list.VtxBuffer.Size);
}

size_t imgui_labels_draw_texts(imgui_labels *peer, const ready_text *texts, size_t count, float wrap_width) {
    ImDrawList &list = begin_frame(peer);
    for (const ready_text *text = texts; text < texts + count; text++)
        list.AddText(peer->font, peer->font->FontSize, ImVec2(text->position.x, text->position.y),
                     IM_COL32(text->color.r, text->color.g, text->color.b, text->color.a), text->bytes,
                     text->bytes + text->length, wrap_width);
    return static_cast<size_t>(list.VtxBuffer.Size);
}

size_t imgui_labels_count_vertices(const imgui_labels *peer, const ready_text *texts, size_t count) {
    size_t vertices = 0;
    for (const ready_text *text = texts; text < texts + count; text++) {
        for (const char *at = text->bytes, *end = at + text->length; at < end;) {
            unsigned code;
            at += ImTextCharFromUtf8(&code, at, end);
            if (!peer->font->FindGlyphNoFallback(static_cast<ImWchar>(code)))
                return 0;
            vertices += code == ' ' ? 0 : 4;
        }
    }
    return vertices;
}
