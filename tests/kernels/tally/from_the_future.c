#include "tally.h"

BB_KERNEL(struct tally_kernel, 2, .summary = "written for a later contract");
