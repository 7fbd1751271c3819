// The machine of a lone result, in words and as a picture.
import { add } from "./dom.js";

/**
 * @typedef {object} Machine
 * @property {string | null} cpu
 * @property {string | null} system
 * @property {number} packages
 * @property {number} numa_nodes
 * @property {number} cores
 * @property {number} hardware_threads
 * @property {{ level: number, count: number, total_bytes: number }[]} caches
 * @property {number} usable_cpus
 * @property {number} memory_bytes
 * @property {string | null} huge_pages
 * @property {string | null} compiler
 * @property {string | null} commit
 *
 * @typedef {Record<"cpu" | "core" | "kind" | "last_cache" | "numa_node" | "package", number> &
 *   { allowed: boolean }} Cpu
 */

/**
 * @param {Element} parent
 * @param {Machine} machine
 */
export function describeMachine(parent, machine) {
  const caches = machine.caches.map(
    (cache) =>
      `L${cache.level} ${cache.count} × ${Math.round(cache.total_bytes / cache.count / 1024)} KiB`,
  );
  const facts = {
    Processor: machine.cpu,
    "Packages, NUMA nodes": `${machine.packages}, ${machine.numa_nodes}`,
    "Cores, hardware threads": `${machine.cores}, ${machine.hardware_threads}`,
    Caches: caches.join(", "),
    Usable: `${machine.usable_cpus} CPUs and ${(machine.memory_bytes / 2 ** 30).toFixed(1)} GiB`,
    "Huge pages": machine.huge_pages,
    System: machine.system,
    "Built by": machine.compiler,
    Commit: machine.commit,
  };
  const list = add(parent, "dl");
  for (const [name, value] of Object.entries(facts).filter(([, known]) => known)) {
    add(list, "dt", {}, name);
    add(list, "dd", {}, String(value));
  }
}

/**
 * @param {Element} parent
 * @param {Cpu[]} cpus those that share a part are adjacent
 */
export function drawTopology(parent, cpus) {
  const key =
    "Each frame is a last-level cache, each column a core, and each box a hardware thread. An " +
    "unfilled one was not allowed to this process. Green italics mark slower cores.";
  add(add(parent, "p"), "small", {}, key);
  const place = (/** @type {Cpu} */ cpu) => `Package ${cpu.package}, NUMA node ${cpu.numa_node}`;
  let [group, core] = [parent, parent];
  for (const [index, cpu] of cpus.entries()) {
    const last = cpus[index - 1];
    if (cpu.last_cache !== last?.last_cache || place(cpu) !== place(last)) {
      group = add(parent, "div", { class: "group" });
      add(group, "small", {}, place(cpu));
    }
    if (cpu.core !== last?.core) core = add(group, "div", { class: "core" });
    const kinds = ["cpu", cpu.kind ? "slow" : "", cpu.allowed ? "" : "barred"];
    add(core, "div", { class: kinds.join(" ") }, cpu.cpu);
  }
}
