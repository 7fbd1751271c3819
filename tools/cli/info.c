/* `outflank info`: the version, and what this machine offers. */
#include "bench/facts.h"

static void add_info_json(Text *json, const outflank_machine *machine,
                          const outflank_config *config) {
    json_begin_object(json, NULL);
    json_facts(json, machine, config);
    json_text(json, "cpu", machine->cpu);
    json_int(json, "threads", config->threads);
    json_begin_array(json, "isas");
    for (int isa = OUTFLANK_ISA_PORTABLE; outflank_isa_name(isa); isa++)
        if (outflank_isa_available(isa))
            json_text(json, NULL, outflank_isa_name(isa));
    json_end_array(json);
    json_end_line(json);
}

static void run_info(Arguments operands) {
    outflank_machine machine;
    outflank_config config = shared.config;
    if (refuse_operands(operands) || !gather_facts(&machine, &config))
        return;
    Text text = {0};
    if (shared.json) {
        add_info_json(&text, &machine, &config);
    } else {
        add_facts(&text, add_fact_line, &machine, &config);
        add_fact_line(&text, "Threads", grouped(config.threads).text);
    }
    output_text(&text);
    text_free(&text);
}

const Command info_command = {
    .name = "info",
    .summary = "Show the version, the CPU, its topology and its instruction sets",
    .run = run_info,
};
