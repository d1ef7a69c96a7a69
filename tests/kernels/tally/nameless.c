/* Its author forgot the descriptor. */
#include "tally.h"
