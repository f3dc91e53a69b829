import { type Fields, valueAt } from "../../core/basics/values";

/**
 * When Terraform surely knows a value, the earliest first.
 * - `plan`: from variables, and from locals and data sources that need nothing else.
 * - `apply`: from other resources, but before any object is written.
 * - `module`: from a module, which may or may not use the kubectl provider.
 * - `objects`: from that provider, which waits for the gate. The gate cannot wait for such a value in turn.
 */
export const TIMINGS = ["plan", "apply", "module", "objects"] as const;

export type Timing = (typeof TIMINGS)[number];

/** Text that only looks like a reference counts too, if the configuration has a block of that name. */
const REFERENCE = /(?<![\w.-])((?:data|ephemeral)\.)?([A-Za-z_][\w-]*)\.([A-Za-z_][\w-]*)/g;
const IMPURE = /\b(timestamp|uuid|bcrypt)\(/;

/** Follows the references in an expression through a finished configuration. */
export class Timings {
  private readonly known = new Map<string, Timing>();

  constructor(private readonly config: Fields) {}

  of(code: string): Timing {
    const referred = [...code.matchAll(REFERENCE)].map(([address, mode = "", type = "", name = ""]) => {
      if (!this.known.has(address)) {
        // Terraform reports a cycle itself.
        this.known.set(address, "plan").set(address, this.ofBlock(mode.slice(0, -1), type, name));
      }
      return this.known.get(address) ?? "plan";
    });
    return latest([IMPURE.test(code) ? "apply" : "plan", ...referred]);
  }

  private ofBlock(mode: string, type: string, name: string): Timing {
    const section = type === "local" ? ["locals"] : type === "module" ? [type] : [mode || "resource", type];
    const block = valueAt(this.config, [...section, name]);
    if (block === undefined) return "plan";
    if (type.startsWith("kubectl_")) return "objects";
    const own = type === "module" ? "module" : section[0] === "resource" ? "apply" : "plan";
    // A block also waits for the settings of its provider.
    const provider = section.length > 1 ? valueAt(this.config, ["provider", type.split("_")[0] ?? ""]) : undefined;
    return latest([own, this.of(JSON.stringify([block, provider]).replace(/\\[nrt]/g, " "))]);
  }
}

export function latest(timings: readonly Timing[]): Timing {
  return TIMINGS.findLast((timing) => timings.includes(timing)) ?? "plan";
}
