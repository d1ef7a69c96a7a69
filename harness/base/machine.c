#include "base/machine.h"

#include "base/cgroup.h"
#include "base/shim.h"
#include "base/strings.h"
#include "base/text.h"
#include "scan.h"

#include <math.h>
#include <sys/resource.h>
#include <sys/utsname.h>

/* What follows each "key :" in a file under /proc. */
static struct strings lookup_all(struct arena *arena, const char *path, const char *key)
{
    struct strings values = {0};
    struct bb_failure ignored;
    struct bb_text text;
    struct line line;

    text_read(arena, path, &text, &ignored);
    while (scan_line(&text.content, &line)) {
        if (scan_word(&line.start, key) && scan_word(&line.start, ":") && line.start < line.end) {
            const char *value = scan_blanks(line.start);
            strings_add(arena, &values,
                        arena_format(arena, "%.*s", (int)(line.end - value), value));
        }
    }
    return values;
}

/* The first of them, or NULL. */
static const char *lookup(struct arena *arena, const char *path, const char *key)
{
    const struct strings values = lookup_all(arena, path, key);

    return values.count > 0 ? values.items[0] : NULL;
}

/* A core that is not listed goes by its numbers, which still tell it from any other. */
static const char *arm_core_name(struct arena *arena, const char *implementer, const char *part)
{
    static const char *const makers[][2] = {
        {"0x41", "Arm"},    {"0x43", "Cavium"},   {"0x46", "Fujitsu"}, {"0x48", "HiSilicon"},
        {"0x4e", "NVIDIA"}, {"0x51", "Qualcomm"}, {"0x61", "Apple"},   {"0xc0", "Ampere"}};
    static const char *const arm_parts[][2] = {{"0xd03", "Cortex-A53"},  {"0xd05", "Cortex-A55"},
                                               {"0xd07", "Cortex-A57"},  {"0xd08", "Cortex-A72"},
                                               {"0xd0b", "Cortex-A76"},  {"0xd41", "Cortex-A78"},
                                               {"0xd0c", "Neoverse-N1"}, {"0xd49", "Neoverse-N2"},
                                               {"0xd40", "Neoverse-V1"}, {"0xd4f", "Neoverse-V2"}};
    const char *maker = arena_format(arena, "Implementer %s", implementer);
    const char *model = arena_format(arena, "part %s", part);

    for (size_t i = 0; i < sizeof makers / sizeof *makers; i++)
        if (strcmp(implementer, makers[i][0]) == 0)
            maker = makers[i][1];
    for (size_t i = 0; i < sizeof arm_parts / sizeof *arm_parts; i++)
        if (strcmp(maker, "Arm") == 0 && strcmp(part, arm_parts[i][0]) == 0)
            model = arm_parts[i][1];
    return arena_format(arena, "%s %s", maker, model);
}

/* An Arm CPU has no model name, or one that they all share. It may have cores of several kinds. */
const char *machine_cpu_name_in(struct arena *arena, const char *cpuinfo)
{
    const struct strings implementers = lookup_all(arena, cpuinfo, "CPU implementer");
    const struct strings parts = lookup_all(arena, cpuinfo, "CPU part");
    const char *name = lookup(arena, cpuinfo, "model name");
    struct strings cores = {0};
    struct utsname system;

    for (size_t i = 0; i < implementers.count && i < parts.count; i++)
        strings_add_once(arena, &cores,
                         arm_core_name(arena, implementers.items[i], parts.items[i]));
    if (cores.count > 0)
        return strings_join(arena, cores, " + ");
    return name ? name : arena_copy(arena, uname(&system) == 0 ? system.machine : "unknown");
}

const char *machine_cpu_name(struct arena *arena)
{
    return machine_cpu_name_in(arena, "/proc/cpuinfo");
}

const char *machine_features(struct arena *arena)
{
    const char *flags = lookup(arena, "/proc/cpuinfo", "flags");

    if (!flags)
        flags = lookup(arena, "/proc/cpuinfo", "Features");
    return flags ? flags : "";
}

const char *machine_lacks(struct arena *arena, const char *needs)
{
    if (!needs)
        return NULL;
    const struct strings present = strings_pieces(arena, machine_features(arena), ' ');
    const struct strings needed = strings_pieces(arena, needs, ' ');
    for (size_t i = 0; i < needed.count; i++)
        if (needed.items[i][0] != '\0' && !strings_has(present, needed.items[i]))
            return needed.items[i];
    return NULL;
}

json_t *machine_context(struct arena *arena)
{
    json_t *report = json_loads(arena_adopt(arena, shim_empty_report()), 0, NULL);
    json_t *context = json_incref(json_object_get(report, "context"));

    json_decref(report);
    return json_adopt(arena, context ? context : json_object());
}

size_t machine_cache_bytes(struct arena *arena, size_t level)
{
    const json_t *caches = json_object_get(machine_context(arena), "caches");
    json_int_t largest = (json_int_t)256 << 10;

    for (size_t i = 0; i < json_array_size(caches); i++) {
        json_int_t its_level = 0;
        json_int_t size = 0;
        json_unpack(json_array_get(caches, i), "{s:I, s:I}", "level", &its_level, "size", &size);
        if ((size_t)its_level <= level && size > largest)
            largest = size;
    }
    return (size_t)largest;
}

size_t machine_available_bytes(struct arena *arena)
{
    const char *available = lookup(arena, "/proc/meminfo", "MemAvailable");
    uint64_t number = 0;
    uint64_t bytes = available && scan_number(&available, &number) ? number << 10 : 1U << 31;
    struct rlimit limit;

    bytes = (uint64_t)fmin((double)bytes, cgroup_limits("").bytes);
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < bytes)
        bytes = limit.rlim_cur;
    return bytes;
}

size_t machine_core_count(void)
{
    cpu_set_t allowed;
    const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;

    return (size_t)fmax(1, fmin(count, cgroup_limits("").cores));
}

void machine_pin(struct cores *cores)
{
    const int core = sched_getcpu();

    if (sched_getaffinity(0, sizeof cores->allowed, &cores->allowed) != 0)
        CPU_ZERO(&cores->allowed);
    cores->count = machine_core_count();
    CPU_ZERO(&cores->pinned);
    if (core >= 0)
        CPU_SET((size_t)core, &cores->pinned);
    machine_spread(cores, false);
}

void machine_spread(const struct cores *cores, bool spread)
{
    sched_setaffinity(0, sizeof(cpu_set_t), spread ? &cores->allowed : &cores->pinned);
}
