#include "report/claims/answers.h"

/* The code alone: the section on kernels has the opening comment and the includes too. */
static void add_source(struct document *document, const struct result_case *measured)
{
    const char *code = measured->source;

    if (!code)
        return;
    if (strncmp(code, "/*", 2) == 0 && strstr(code, "*/"))
        code = strstr(code, "*/") + 2;
    for (code += strspn(code, "\n"); strncmp(code, "#include", strlen("#include")) == 0;
         code += strspn(code, "\n"))
        code += strcspn(code, "\n");
    document_add(document, BLOCK_SOURCE, code)->label = measured->kernel;
}

static struct document *add_statement(struct document *document, const char *title,
                                      const struct claim_result *result)
{
    const struct claim *claim = result->claim;
    struct document *section =
        document_section(document, arena_format(document->arena, "%s: %s", claim->family, title));

    document_paragraph(section, "This claim is %s: %s", claim->text->whose, claim->text->statement);
    for (const struct fact *fact = result->facts; fact < result->facts + result->fact_count; fact++)
        if (!fact->agrees || !result->lead)
            document_note(section, "The %s: %s, %s %s.", fact->subject, fact->found,
                          fact->agrees ? "as" : "but the claim is",
                          fact->agrees ? "claimed" : fact->claimed);
    return section;
}

static void add_answer(struct document *document, const struct results *results,
                       const struct answer *answer, struct pictures pictures)
{
    struct arena *arena = document->arena;
    const struct claim *claim = answer->result.claim;
    const struct claim_comparison *lead = answer->result.lead;
    struct document *section = add_statement(document, answer->title, &answer->result);

    document_paragraph(document_group(section, "answer"), "Does it pay? %s",
                       answer_in_full(arena, results, answer));
    struct document *pair = document_group(section, "pair");
    add_source(pair, lead->measured);
    add_source(pair, lead->rival);
    struct document *evidence = document_group(section, "evidence");
    document_picture(evidence, pictures,
                     arena_format(arena, "%s-claim-%s", claim->family, claim->text->name));
    if (answer->cause)
        document_paragraph(evidence, "%s", answer->cause);
    else
        document_paragraph(
            evidence,
            "This run has no counts for the cause. To find it: boardbench explain %s/%s %s/%s",
            claim->family, lead->rival->kernel, claim->family, lead->measured->kernel);
}

void answers_add_sections(struct document *document, const struct results *results,
                          struct answers answers, struct pictures pictures)
{
    for (size_t i = 0; i < answers.count; i++)
        add_answer(document, results, &answers.items[i], pictures);
    for (const struct claim *claim = results->claims;
         claim < results->claims + results->claim_count; claim++) {
        const struct claim_result result = claim_result_make(document->arena, claim, results);
        if (!result.lead && result.fact_count > 0)
            add_statement(document, claim->title ? claim->title : claim->text->name, &result);
    }
}
