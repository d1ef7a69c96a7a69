#include "model/claim.h"

struct claim claim_of(struct arena *arena, const char *family, const struct bb_claim *text)
{
    return (struct claim){family, text, .kernels = strings_pieces(arena, text->kernels, ','),
                          .rivals = strings_pieces(arena, text->rivals, ',')};
}
