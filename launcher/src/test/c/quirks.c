/*
 * An OpenXR layer that makes Monado misbehave as other runtimes are reported to. A quirk holds while a file of its name
 * lies in the folder $QUIRKS. The structures are OpenXR's, as far as they are read here.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef uint64_t Handle;
typedef int (*Call)();
#define HEADER int type; void *next
#define LOADER_HEADER int type; uint32_t version; size_t size

typedef struct { HEADER; int64_t time, period; uint32_t shouldRender; } FrameState;
typedef struct { HEADER; int spaceType; } SpaceInfo;
typedef struct { HEADER; uint64_t flags; } Location;
typedef struct { HEADER; int views; int64_t time; Handle space; } ViewInfo;
typedef struct { HEADER; uint64_t profile; } Bindings;
typedef struct { HEADER; uint64_t version; char name[128]; } Properties;
typedef struct Link { LOADER_HEADER; char name[256]; Call find, create; struct Link *next; } Link;
typedef struct { LOADER_HEADER; void *loader; char settings[512]; Link *below; } LayerInfo;
typedef struct { LOADER_HEADER; uint32_t interface; uint64_t api; Call find, create; } Request;

enum { STAGE = 3 };

static Call findBelow;
static Handle instance, stage;

static int has(const char *quirk) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("QUIRKS"), quirk);
    return access(path, F_OK) == 0;
}

static Call below(const char *name) {
    Call found;
    findBelow(instance, name, &found);
    return found;
}

static int waitFrame(Handle session, void *info, FrameState *state) {
    int result = below("xrWaitFrame")(session, info, state);
    if (has("menu-covers-picture")) state->shouldRender = 0;
    return result;
}

static int createReferenceSpace(Handle session, SpaceInfo *info, Handle *space) {
    int result = below("xrCreateReferenceSpace")(session, info, space);
    if (info->spaceType == STAGE) stage = *space;
    return result;
}

static int locateSpace(Handle space, Handle base, int64_t time, Location *location) {
    int result = below("xrLocateSpace")(space, base, time, location);
    if (base == stage && has("no-room-set-up")) location->flags = 0;
    return result;
}

static int locateViews(Handle session, ViewInfo *info, Location *state, uint32_t room, uint32_t *count, void *views) {
    int result = below("xrLocateViews")(session, info, state, room, count, views);
    if (info->space == stage && has("no-room-set-up")) state->flags = 0;
    return result;
}

static int suggestBindings(Handle handle, Bindings *bindings) {
    uint64_t touch;
    below("xrStringToPath")(handle, "/interaction_profiles/oculus/touch_controller", &touch);
    if (has("touch-controllers") && bindings->profile != touch) return 0;
    return below("xrSuggestInteractionProfileBindings")(handle, bindings);
}

static int getProperties(Handle handle, Properties *properties) {
    int result = below("xrGetInstanceProperties")(handle, properties);
    if (has("steamvr")) strcpy(properties->name, "SteamVR/OpenXR");
    return result;
}

static int destroyInstance(Handle handle) {
    while (has("never-ends")) sleep(1);
    return below("xrDestroyInstance")(handle);
}

/* This runs when the loader unloads the layer, or else when the program exits. */
__attribute__((destructor)) static void unload(void) {
    while (instance && has("steamvr")) sleep(1);
}

static int find(Handle handle, const char *name, Call *found) {
    static const struct { const char *name; Call call; } own[] = {
        {"xrGetInstanceProcAddr", find},
        {"xrWaitFrame", waitFrame},
        {"xrCreateReferenceSpace", createReferenceSpace},
        {"xrLocateSpace", locateSpace},
        {"xrLocateViews", locateViews},
        {"xrSuggestInteractionProfileBindings", suggestBindings},
        {"xrGetInstanceProperties", getProperties},
        {"xrDestroyInstance", destroyInstance},
    };
    for (size_t index = 0; index < sizeof own / sizeof *own; index++) {
        if (strcmp(name, own[index].name) == 0) {
            *found = own[index].call;
            return 0;
        }
    }
    return findBelow(handle, name, found);
}

static int create(void *info, LayerInfo *layer, Handle *created) {
    LayerInfo rest = *layer;
    rest.below = layer->below->next;
    findBelow = layer->below->find;
    int result = layer->below->create(info, &rest, created);
    instance = *created;
    return result;
}

int xrNegotiateLoaderApiLayerInterface(void *loader, const char *name, Request *request) {
    request->interface = 1;
    request->api = (uint64_t) 1 << 48;
    request->find = find;
    request->create = create;
    return 0;
}
