/* A region is a named file mapping. Windows drops the name with the last handle, however its holder ends,
 * and keeps the memory for those who have a view. */
#include "base/region.h"

#include "base/os_windows.h"

#include <sddl.h>
#include <stdio.h>

#include <quoin/limits.h>

#include "base/error.h"

enum {
    SID_TEXT_SIZE = 192,
    OBJECT_NAME_SIZE = SID_TEXT_SIZE + QN_MAX_SHARE_NAME_BYTES + 32,
};

typedef struct identity {
    union {
        TOKEN_USER token;
        uint8_t room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } user;
    char sid[SID_TEXT_SIZE];
    wchar_t object[OBJECT_NAME_SIZE];
} identity;

static bool identify(const char *name, unsigned slot, identity *self) {
    HANDLE token;
    DWORD size;
    char *sid;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return false;
    bool known = GetTokenInformation(token, TokenUser, &self->user, sizeof self->user, &size) &&
                 ConvertSidToStringSidA(self->user.token.User.Sid, &sid);
    CloseHandle(token);
    if (!known)
        return false;
    snprintf(self->sid, sizeof self->sid, "%s", sid);
    LocalFree(sid);
    char object[OBJECT_NAME_SIZE];
    snprintf(object, sizeof object, "Local\\quoin-%s-%u-%s", self->sid, slot, name);
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, object, -1, self->object, OBJECT_NAME_SIZE) > 0;
}

/* The user owns it and may read it. Only the handle that creates it can write. */
static HANDLE create_mapping(const identity *self, uint64_t size, DWORD *code) {
    char rules[2 * SID_TEXT_SIZE + 32];
    snprintf(rules, sizeof rules, "O:%sD:P(A;;0x%lx;;;%s)", self->sid,
             (unsigned long)(FILE_MAP_READ | READ_CONTROL), self->sid);
    SECURITY_ATTRIBUTES security = {.nLength = sizeof security};
    HANDLE mapping = NULL;
    if (ConvertStringSecurityDescriptorToSecurityDescriptorA(rules, SDDL_REVISION_1,
                                                             &security.lpSecurityDescriptor, NULL)) {
        SetLastError(ERROR_SUCCESS); /* which making a new one is not promised to do */
        mapping = CreateFileMappingW(INVALID_HANDLE_VALUE, &security, PAGE_READWRITE, (DWORD)(size >> 32),
                                     (DWORD)size, self->object);
    }
    *code = GetLastError();
    LocalFree(security.lpSecurityDescriptor);
    return mapping;
}

qn_region_outcome qn_region_create(const char *name, const qn_blob *bytes, qn_region *region,
                                   qn_error *error) {
    identity self;
    if (!identify(name, region->slot, &self)) {
        qn_windows_fail(error);
        return QN_REGION_FAILED;
    }
    DWORD code;
    HANDLE mapping = create_mapping(&self, sizeof(qn_region_preface) + bytes->size, &code);
    bool taken = code == ERROR_ALREADY_EXISTS || code == ERROR_ACCESS_DENIED || code == ERROR_INVALID_HANDLE;
    SetLastError(code);
    qn_region_preface *preface = mapping && !taken ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0) : NULL;
    if (!preface) {
        if (!taken)
            qn_windows_fail(error);
        if (mapping)
            CloseHandle(mapping);
        return taken ? QN_REGION_SLOT_TAKEN : QN_REGION_FAILED;
    }
    preface->serial = region->serial;
    preface->size = region->size = bytes->size;
    memcpy(preface + 1, bytes->data, bytes->size);
    preface->whole = true;
    UnmapViewOfFile(preface);
    region->handle = (qn_os_file)mapping;
    return QN_REGION_MADE;
}

/* Anyone in the session may make an object of that name. */
static bool is_ours(HANDLE mapping, const identity *self) {
    _Alignas(void *) uint8_t description[SECURITY_DESCRIPTOR_MIN_LENGTH + SECURITY_MAX_SID_SIZE];
    DWORD size;
    PSID owner = NULL;
    BOOL by_default;
    return GetKernelObjectSecurity(mapping, OWNER_SECURITY_INFORMATION, description, sizeof description,
                                   &size) &&
           GetSecurityDescriptorOwner(description, &owner, &by_default) && owner &&
           EqualSid(owner, self->user.token.User.Sid);
}

bool qn_region_open(const char *name, qn_region *region) {
    identity self;
    HANDLE mapping = identify(name, region->slot, &self)
                         ? OpenFileMappingW(FILE_MAP_READ | READ_CONTROL, FALSE, self.object)
                         : NULL;
    if (!mapping)
        return false;
    qn_region_preface *preface =
        is_ours(mapping, &self) ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, sizeof *preface) : NULL;
    bool whole = preface && preface->whole && preface->size <= QN_MAX_FILE_BYTES;
    if (whole)
        *region =
            (qn_region){(qn_os_file)mapping, region->slot, preface->serial, .size = (size_t)preface->size};
    else
        CloseHandle(mapping);
    if (preface)
        UnmapViewOfFile(preface);
    return whole;
}

qn_blob *qn_region_map(qn_context *context, const qn_region *region, qn_error *error) {
    return qn_windows_view(context, (HANDLE)region->handle, sizeof(qn_region_preface), region->size, error);
}

void qn_region_let_go(const char *name, const qn_region *region) {
    (void)name;
    CloseHandle((HANDLE)region->handle);
}

void qn_region_reclaim(void) {
}

void qn_region_pause(void) {
    Sleep(10);
}
