/* The facts about a machine, from copies of /proc and /sys. */
#include "sandbox.h"

#include "base/cgroup.h"
#include "base/clock.h"
#include "base/machine.h"

#include <math.h>

SANDBOX_SUITE(machine);

static void put(const char *path, const char *content)
{
    OUTPUT("mkdir -p \"$(dirname '%s')\"", path);
    write_file(path, content);
}

Test(machine, the_least_limit_above_a_version_2_group_holds)
{
    put("proc/self/cgroup", "0::/ci/job:7\n");
    put("sys/fs/cgroup/ci/job:7/memory.max", "max\n");
    put("sys/fs/cgroup/ci/job:7/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/other/memory.max", "1\n");
    cr_expect(isinf(cgroup_limits(".").bytes) && isinf(cgroup_limits(".").cores));
    put("sys/fs/cgroup/ci/memory.max", "5000000\n");
    put("sys/fs/cgroup/ci/cpu.max", "400000 100000\n");
    put("sys/fs/cgroup/ci/job:7/cpu.max", "75000 50000\n");
    cr_expect_eq(cgroup_limits(".").bytes, 5000000);
    cr_expect_eq(cgroup_limits(".").cores, 1.5);
}

Test(machine, a_version_1_group_is_found_by_its_path_or_at_the_top)
{
    put("proc/self/cgroup", "5:memory:/docker/1f\n4:cpu,cpuacct:/docker/1f\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000000\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    cr_expect(isinf(cgroup_limits(".").cores));
    put("sys/fs/cgroup/cpu,cpuacct/docker/1f/cpu.cfs_quota_us", "300000\n");
    put("sys/fs/cgroup/cpu,cpuacct/docker/1f/cpu.cfs_period_us", "100000\n");
    cr_expect_eq(cgroup_limits(".").bytes, 7000000);
    cr_expect_eq(cgroup_limits(".").cores, 3);
}

Test(machine, a_system_without_groups_has_no_limits)
{
    cr_expect(isinf(cgroup_limits(".").bytes) && isinf(cgroup_limits(".").cores));
}

#define CORE(implementer, part) \
    "model name\t: ARMv8 Processor\nCPU implementer\t: " implementer "\nCPU part\t: " part "\n\n"

Test(machine, arm_cpus_are_named_by_their_cores)
{
    static const char *const files[][2] = {
        {CORE("0x41", "0xd40") CORE("0x41", "0xd40"), "Arm Neoverse-V1"},
        {CORE("0x41", "0xd05") CORE("0x41", "0xd0b"), "Arm Cortex-A55 + Arm Cortex-A76"},
        {CORE("0x61", "0xd40"), "Apple part 0xd40"},
        {CORE("0x99", "0x001"), "Implementer 0x99 part 0x001"},
        {"model\t\t: 1\nmodel name\t: Some x86\n", "Some x86"},
    };

    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        write_file("cpuinfo", files[i][0]);
        cr_expect_str_eq(machine_cpu_name_in(&scratch, "cpuinfo"), files[i][1]);
    }
}

Test(machine, a_timer_tick_that_is_due_is_waited_for)
{
    const int64_t period = clock_tick_nanoseconds();

    cr_assert(period >= 1000000 && period <= 10000000);
    for (int trial = 0; trial < 5; trial++) {
        const int64_t before = clock_nanoseconds(CLOCK_MONOTONIC);
        clock_avoid_tick(1);
        cr_expect_gt(clock_nanoseconds(CLOCK_MONOTONIC) / period, before / period);
    }
}
