#include "run/facts.h"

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

void add_fact(Text *text, const char *name, const char *value) {
    text_printf(text, "%-10s", name);
    text_add_printable(text, value);
    text_add(text, "\n");
}

/* Writes the fact, unless nothing is known of it, and empties `value`. */
static void flush_fact(Text *text, const char *name, Text *value) {
    if (value->length > 0)
        add_fact(text, name, value->bytes);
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

/* The kinds come fastest first, and not every system names them. */
static void add_kind_name(Text *value, const outflank_machine *machine, int index) {
    const outflank_core_kind *kind = &machine->core_kinds[index];
    text_add(value, index == 0 ? "performance" : "slower");
    if (kind->name[0])
        text_printf(value, " (%s)", kind->name);
    else if (kind->max_mhz > 0)
        text_printf(value, " (%.1f GHz)", kind->max_mhz / 1000.0);
}

static void add_core_kinds(Text *value, const outflank_machine *machine) {
    for (int kind = 0; kind < machine->core_kind_count; kind++) {
        text_printf(value, "%s%d ", kind ? ", " : "", machine->core_kinds[kind].cores);
        add_kind_name(value, machine, kind);
    }
}

static void add_isas(Text *value, outflank_isa chosen) {
    text_printf(value, "%s (available:", outflank_isa_name(chosen));
    for (int isa = OUTFLANK_ISA_PORTABLE; outflank_isa_name(isa); isa++)
        if (outflank_isa_available(isa))
            text_printf(value, " %s", outflank_isa_name(isa));
    text_add(value, ")");
}

void add_facts(Text *text, const outflank_machine *machine, const outflank_config *config) {
    Text value = {0};
    text_printf(&value, "%s%s%s, built by %s", outflank_version(),
                machine->commit[0] ? ", commit " : "", machine->commit, machine->compiler);
    flush_fact(text, "Outflank", &value);
    add_fact(text, "System", machine->system);
    add_fact(text, "CPU", machine->cpu);
    add_count(&value, machine->packages, "package");
    add_count(&value, machine->numa_nodes, "NUMA node");
    add_count(&value, machine->cores, "core");
    add_count(&value, machine->hardware_threads, "hardware thread");
    flush_fact(text, "Topology", &value);
    add_core_kinds(&value, machine);
    flush_fact(text, "Cores", &value);
    add_caches(&value, machine);
    flush_fact(text, "Caches", &value);
    add_count(&value, machine->usable_cpus, "CPU");
    if (machine->cpu_quota > 0)
        text_printf(&value, " (a quota of %.2f)", machine->cpu_quota);
    text_printf(&value, ", %.1fG of memory", (double)machine->memory_bytes / (1 << 30));
    flush_fact(text, "Usable", &value);
    text_printf(&value, "at most %s; huge pages: %s", rounded_size(config->hash_bytes).text,
                machine->huge_pages[0] ? machine->huge_pages : "unknown");
    flush_fact(text, "Table", &value);
    add_isas(&value, config->isa);
    flush_fact(text, "ISA", &value);
    text_free(&value);
}

static json_t *known_text(const char *text) {
    return encode_text(*text ? text : NULL);
}

static json_t *encode_caches(const outflank_machine *machine) {
    json_t *levels = json_array();
    for (int level = 0; level < OUTFLANK_CACHE_LEVELS; level++) {
        outflank_caches caches = machine->caches[level];
        if (caches.count > 0)
            with_element(levels, json_pack("{si si so}", "level", level + 1, "count", caches.count,
                                           "total_bytes", encode_count(caches.bytes)));
    }
    return levels;
}

static json_t *encode_core_kinds(const outflank_machine *machine) {
    json_t *kinds = json_array();
    for (int i = 0; i < machine->core_kind_count; i++) {
        const outflank_core_kind *kind = &machine->core_kinds[i];
        with_element(kinds, json_pack("{so si si si so}", "name", known_text(kind->name), "cores",
                                      kind->cores, "hardware_threads", kind->hardware_threads,
                                      "allowed", kind->allowed, "max_mhz",
                                      kind->max_mhz ? json_integer(kind->max_mhz) : json_null()));
    }
    return kinds;
}

static json_t *encode_machine(const outflank_machine *machine) {
    json_t *object = json_object();
    with_member(object, "cpu", known_text(machine->cpu));
    with_member(object, "system", known_text(machine->system));
    with_member(object, "packages", json_integer(machine->packages));
    with_member(object, "numa_nodes", json_integer(machine->numa_nodes));
    with_member(object, "cores", json_integer(machine->cores));
    with_member(object, "hardware_threads", json_integer(machine->hardware_threads));
    with_member(object, "core_kinds", encode_core_kinds(machine));
    with_member(object, "caches", encode_caches(machine));
    with_member(object, "usable_cpus", json_integer(machine->usable_cpus));
    with_member(object, "cpu_quota",
                machine->cpu_quota > 0 ? json_real(machine->cpu_quota) : json_null());
    with_member(object, "memory_bytes", encode_count(machine->memory_bytes));
    with_member(object, "huge_pages", known_text(machine->huge_pages));
    with_member(object, "compiler", known_text(machine->compiler));
    return with_member(object, "commit", known_text(machine->commit));
}

json_t *encode_facts(const outflank_machine *machine, const outflank_config *config) {
    return json_pack("{ss so ss so}", "version", outflank_version(), "machine",
                     encode_machine(machine), "isa", outflank_isa_name(config->isa), "hash_bytes",
                     encode_count(config->hash_bytes));
}

json_t *encode_topology(const outflank_machine *machine) {
    json_t *cpus = json_array();
    for (int i = 0; i < machine->cpu_count; i++) {
        const outflank_cpu *cpu = &machine->cpus[i];
        with_element(cpus,
                     json_pack("{si si si si si si sb}", "cpu", cpu->number, "core", cpu->core,
                               "kind", machine->core_kind_count ? machine->cpu_kinds[i] : 0,
                               "last_cache", cpu->last_cache, "numa_node", cpu->numa_node,
                               "package", cpu->package, "allowed", cpu->allowed));
    }
    return cpus;
}

static void do_nothing(void *user) {
    (void)user;
}

json_t *describe_cores_used(const outflank_machine *machine) {
    if (machine->core_kind_count == 0)
        return json_null();
    int fastest = -1;
    outflank_run_on_fast_cores(do_nothing, NULL, &fastest);
    Text text = {0};
    text_add(&text, fastest < 0 ? "one thread ran on any" : "one thread ran on a ");
    if (fastest >= 0)
        add_kind_name(&text, machine, fastest);
    const char *joint = " core; more threads had";
    for (int kind = 0; kind < machine->core_kind_count; kind++)
        if (machine->core_kinds[kind].allowed > 0) {
            text_printf(&text, "%s %d ", joint, machine->core_kinds[kind].allowed);
            add_kind_name(&text, machine, kind);
            joint = " and";
        }
    text_add(&text, " CPUs");
    json_t *words = encode_text(text.bytes);
    text_free(&text);
    return words;
}
