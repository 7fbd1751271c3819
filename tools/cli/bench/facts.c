#include "bench/facts.h"

const char *plural(int count) {
    return count == 1 ? "" : "s";
}

Label rounded_size(uint64_t bytes) {
    uint64_t unit = bytes >= 16 << 20 ? 1 << 20 : 1 << 10;
    return size_label((bytes + unit / 2) / unit * unit);
}

bool gather_facts(outflank_machine *machine, outflank_config *config) {
    outflank_solver *solver = open_solver(config);
    if (!solver)
        return false;
    outflank_solver_config(solver, config);
    close_solver(solver);
    machine->size = sizeof *machine;
    return succeeded(outflank_describe_machine(machine), "describe the machine");
}

void add_fact_line(Text *text, const char *name, const char *value) {
    text_printf(text, "%-10s", name);
    text_add_printable(text, value);
    text_add(text, "\n");
}

/* Writes the fact, unless nothing is known of it, and empties `value`. */
static void flush_fact(Text *out, FactWriter write, const char *name, Text *value) {
    if (value->length > 0)
        write(out, name, value->bytes);
    text_clear(value);
}

static void add_count(Text *value, int count, const char *part) {
    if (count > 0)
        text_printf(value, "%s%d %s%s", value->length ? ", " : "", count, part, plural(count));
}

static void add_caches(Text *value, const outflank_machine *machine) {
    for (int level = 0; level < OUTFLANK_CACHE_LEVELS; level++) {
        outflank_caches caches = machine->caches[level];
        if (caches.count > 0)
            text_printf(value, "%sL%d %d x %s", value->length ? ", " : "", level + 1, caches.count,
                        rounded_size(caches.bytes / caches.count).text);
    }
}

static void add_isas(Text *value, outflank_isa chosen) {
    text_printf(value, "%s (available:", outflank_isa_name(chosen));
    for (int isa = OUTFLANK_ISA_PORTABLE; outflank_isa_name(isa); isa++)
        if (outflank_isa_available(isa))
            text_printf(value, " %s", outflank_isa_name(isa));
    text_add(value, ")");
}

void add_facts(Text *out, FactWriter write, const outflank_machine *machine,
               const outflank_config *config) {
    Text value = {0};
    text_printf(&value, "%s%s%s, built by %s", outflank_version(),
                machine->commit[0] ? ", commit " : "", machine->commit, machine->compiler);
    flush_fact(out, write, "Outflank", &value);
    write(out, "System", machine->system);
    write(out, "CPU", machine->cpu);
    add_count(&value, machine->packages, "package");
    add_count(&value, machine->numa_nodes, "NUMA node");
    add_count(&value, machine->cores, "core");
    add_count(&value, machine->hardware_threads, "hardware thread");
    flush_fact(out, write, "Topology", &value);
    add_caches(&value, machine);
    flush_fact(out, write, "Caches", &value);
    add_count(&value, machine->usable_cpus, "CPU");
    if (machine->cpu_quota > 0)
        text_printf(&value, " (a quota of %.2f)", machine->cpu_quota);
    text_printf(&value, ", %.1fG of memory", (double)machine->memory_bytes / (1 << 30));
    flush_fact(out, write, "Usable", &value);
    text_printf(&value, "at most %s; huge pages: %s", rounded_size(config->hash_bytes).text,
                machine->huge_pages[0] ? machine->huge_pages : "unknown");
    flush_fact(out, write, "Table", &value);
    add_isas(&value, config->isa);
    flush_fact(out, write, "ISA", &value);
    text_free(&value);
}

static void json_known(Text *json, const char *key, const char *value) {
    json_text(json, key, *value ? value : NULL);
}

static void json_topology(Text *json, const outflank_machine *machine) {
    json_int(json, "packages", machine->packages);
    json_int(json, "numa_nodes", machine->numa_nodes);
    json_int(json, "cores", machine->cores);
    json_int(json, "hardware_threads", machine->hardware_threads);
    json_begin_array(json, "caches");
    for (int level = 0; level < OUTFLANK_CACHE_LEVELS; level++)
        if (machine->caches[level].count > 0) {
            json_begin_object(json, NULL);
            json_int(json, "level", level + 1);
            json_int(json, "count", machine->caches[level].count);
            json_unsigned(json, "total_bytes", machine->caches[level].bytes);
            json_end_object(json);
        }
    json_end_array(json);
}

void json_facts(Text *json, const outflank_machine *machine, const outflank_config *config) {
    json_text(json, "version", outflank_version());
    json_begin_object(json, "machine");
    json_known(json, "cpu", machine->cpu);
    json_known(json, "system", machine->system);
    json_topology(json, machine);
    json_int(json, "usable_cpus", machine->usable_cpus);
    if (machine->cpu_quota > 0)
        json_double(json, "cpu_quota", machine->cpu_quota);
    else
        json_none(json, "cpu_quota");
    json_unsigned(json, "memory_bytes", machine->memory_bytes);
    json_known(json, "huge_pages", machine->huge_pages);
    json_known(json, "compiler", machine->compiler);
    json_known(json, "commit", machine->commit);
    json_end_object(json);
    json_text(json, "isa", outflank_isa_name(config->isa));
    json_unsigned(json, "hash_bytes", config->hash_bytes);
}
