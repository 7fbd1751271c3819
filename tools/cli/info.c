/* `outflank info`: the version, and what this machine offers. */
#include "run/facts.h"

static json_t *encode_info(const outflank_machine *machine, const outflank_config *config) {
    json_t *isas = json_array();
    for (int isa = OUTFLANK_ISA_PORTABLE; outflank_isa_name(isa); isa++)
        if (outflank_isa_available(isa))
            with_element(isas, json_string(outflank_isa_name(isa)));
    return with_members(encode_facts(machine, config),
                        json_pack("{so si so}", "cpu", encode_text(machine->cpu), "threads",
                                  config->threads, "isas", isas));
}

static void run_info(Arguments operands) {
    outflank_machine machine;
    outflank_config config = shared.config;
    if (refuse_operands(operands) || !gather_facts(&machine, &config))
        return;
    Text text = {0};
    if (shared.json) {
        text_add_json(&text, encode_info(&machine, &config));
    } else {
        add_facts(&text, &machine, &config);
        add_fact(&text, "Threads", grouped(config.threads).text);
    }
    output_text(&text);
    text_free(&text);
}

const Command info_command = {
    .name = "info",
    .summary = "Show the version, the CPU, its topology and its instruction sets",
    .run = run_info,
};
