import { instanceProfilesOn, instanceSize, instanceTypesOn, profileNeeds } from "../../sizing/instance-types";
import type { Check, Rule } from "../../kind";
import { formatMemory, parseQuantity } from "../../../basics/quantity";
import type { Risk } from "../../risk";
import { NO_SIZE, type Size } from "../../sizing/sizes";
import type { Path } from "../../../basics/values";
import { countOf, didYouMean, listOf, nearest, quote } from "../../../basics/wording";
import { changed, missingFrom, riskIf } from "../common/edits";
import { refuseRepeatedNames } from "../common/rules";
import type { WarningId } from "../common/warnings";
import type { MachineSpec } from "./fields";

/** Warns of a name that a stock catalogue lacks. */
export function checkStock(check: Check, id: WarningId, path: Path, name: string, stock: readonly string[]): void {
  if (name === "" || stock.includes(name)) return;
  const guess = nearest(name, stock) ?? stock.find((candidate) => candidate.startsWith(`${name}-`));
  const remedy = guess === undefined ? "check that the dashboard offers it" : didYouMean(guess, [guess]);
  check.warn(id, path, `${quote(name)} is not in the stock catalogue, and fails unless the cloud added it; ${remedy}`);
}

export function checkInstanceType(check: Check, path: Path, name: string): void {
  checkStock(check, "unknown-instance-type", path, name, instanceTypesOn(check.platform));
}

export function checkNetworks(check: Check, field: string, networks: readonly { readonly name?: string }[]): void {
  refuseRepeatedNames(check, [field], networks);
  check.each(networks, ({ name }, index) => {
    const path = [field, index, "name"];
    const remedy = "use the ID that the VPC gives it, such as subnet-1a2b3c4d";
    if (!name) check.error(path, `is required; name a subnet, and ${remedy}`);
    else if (!/^subnet-[0-9a-f]{8}$/.test(name)) {
      const fault = "is not a subnet's ID, and fails unless the cloud added a network of that name";
      check.warn("unknown-network", path, `${quote(name)} ${fault}; for a subnet, ${remedy}`);
    }
  });
}

/** A machine's size. Zero for an instance type that is not in the stock catalogue. */
export function machineSize({ instanceType, resources }: MachineSpec): Size {
  if (instanceType !== "") return instanceSize(instanceType) ?? NO_SIZE;
  return {
    cpu: (parseQuantity(resources.cpu) ?? 0) * (parseQuantity(resources.sockets) ?? 0),
    memory: parseQuantity(resources.memory) ?? 0,
  };
}

const SIZE_KEYS = ["cpu", "sockets", "memory"] as const;

const sizing: readonly Rule<MachineSpec>[] = [
  ({ instanceType }, check) => checkInstanceType(check, ["instanceType"], instanceType),
  ({ instanceProfile }, check) =>
    checkStock(
      check,
      "unknown-instance-profile",
      ["instanceProfile"],
      instanceProfile,
      instanceProfilesOn(check.platform),
    ),
  ({ instanceType, resources }, check) => {
    const missing = SIZE_KEYS.filter((key) => !Object.hasOwn(resources, key));
    if (instanceType === "") {
      for (const key of missing) check.error(["resources", key], "is required without an instance type; set it");
    } else if (missing.length < SIZE_KEYS.length) {
      const rest = missing.length > 0 ? ` and add ${listOf(missing, "and")}` : "";
      const remedy = `remove it, or write instanceType: ""${rest}`;
      check.error(["resources"], `cannot be set together with the instance type ${quote(instanceType)}; ${remedy}`);
      if (missing.includes("sockets") && !missing.includes("cpu")) {
        check.error(["resources", "sockets"], "is required, or cpu is ignored; set it");
      }
    }
  },
  (spec, check) => {
    const [size, needs] = [machineSize(spec), profileNeeds(spec.instanceProfile)];
    if (!needs || size.cpu === 0 || size.memory === 0) return;
    if (size.cpu >= needs.cpu && size.memory >= needs.memory) return;
    const describe = ({ cpu, memory }: Size): string => `${countOf(cpu, "CPU")} and ${formatMemory(memory)}`;
    const path = spec.instanceType ? ["instanceType"] : ["resources", size.cpu < needs.cpu ? "cpu" : "memory"];
    const profile = `the profile ${quote(spec.instanceProfile)} needs ${describe(needs)}`;
    check.error(path, `gives ${describe(size)}, and ${profile}; choose a larger size or another instanceProfile`);
  },
];

const ports: readonly Rule<MachineSpec>[] = [
  ({ external, externalMethod, externalPorts }, check) => {
    if (!external || externalMethod !== "PortList" || externalPorts.length > 0) return;
    check.error(["externalPorts"], "is empty, which makes an invalid Service; list a port, or use WholeIP");
  },
  ({ external, externalMethod, externalPorts }, check) => {
    if (external && externalMethod === "PortList") return;
    // An exported object always has the default.
    if (externalPorts.length === 0 || !changed(externalPorts, [22])) return;
    const problem = external
      ? "restricts nothing with WholeIP; remove it, or use PortList"
      : "opens nothing without external; remove it, or set external";
    check.error(["externalPorts"], problem);
  },
  ({ externalPorts }, check) => {
    const seen = new Set<number>();
    check.each(externalPorts, (port, index) => {
      if (seen.has(port)) check.error(["externalPorts", index], `${port} is listed twice; remove one`);
      seen.add(port);
    });
  },
];

const publicKeys: Rule<MachineSpec> = ({ sshKeys }, check) =>
  check.each(sshKeys, (key, index) => {
    if (!key.includes("PRIVATE KEY")) return;
    check.error(["sshKeys", index], "is a private key, which the view role could read; use the public key");
  });

export const machineRules = [...sizing, ...ports, publicKeys];

export function machineRisks(before: MachineSpec, after: MachineSpec): Risk[] {
  const isFiltered = before.external && after.external && before.externalMethod === "PortList";
  const isWhole = after.externalMethod === "WholeIP";
  const opened = missingFrom(after.externalPorts, before.externalPorts);
  const firstBoot = (key: "cloudInit" | "sshKeys"): Risk[] =>
    riskIf(
      changed(before[key], after[key]) && before.cloudInitSeed === after.cloudInitSeed,
      "ignored",
      [key],
      "acts only at first boot; change cloudInitSeed as well to run cloud-init again",
    );
  return [
    ...firstBoot("cloudInit"),
    ...firstBoot("sshKeys"),
    ...riskIf(
      changed(before.resources, after.resources),
      "disrupts",
      ["resources"],
      "is hot-plugged, or waits for a restart",
    ),
    ...riskIf(isFiltered && isWhole, "exposes", ["externalMethod"], "every port becomes public"),
    ...riskIf(
      isFiltered && !isWhole && opened.length > 0,
      "exposes",
      ["externalPorts"],
      `publishes port ${opened.join(", ")}`,
    ),
  ];
}
