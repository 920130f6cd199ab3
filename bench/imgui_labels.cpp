#include "imgui_labels.h"

#include <imgui.h>
#include <imgui_internal.h>

struct imgui_labels {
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

void imgui_labels_destroy(imgui_labels *peer) {
    delete peer;
}

size_t imgui_labels_draw(imgui_labels *peer, const label_frame *frame) {
    ImDrawList &list = peer->list;
    list._ResetForNewFrame();
    list.PushTextureID(peer->atlas.TexID);
    list.PushClipRect(ImVec2(0, 0), ImVec2(8192, 8192));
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
