import type { Kubectl } from "../../../client/api/kubectl";
import { listTenantObjects } from "../../../client/api/tenant-objects";
import { UserError } from "../../../core/basics/user-error";
import { listAt } from "../../../core/basics/values";
import { listOf, quote } from "../../../core/basics/wording";
import { objectKey } from "../../../core/contract/keys";
import type { StackDescription } from "../../../core/contract/stack-description";
import type { LiveObject } from "../../../core/kubernetes/live-object";
import { defaultLogin, MACHINE_KINDS } from "../../../core/platform/access/machines";
import type { Kind } from "../../../core/platform/kind";
import { liveOutput } from "../live-outputs";
import { parseKey, readObject } from "../named-object";

export const MACHINE_PAGE = "local-development.md#the-machine";

/** The virtual machine through which a tunnel goes. */
export interface Machine {
  readonly key: string;
  readonly release: string;
  readonly login: string;
  /** Whether it runs, and somebody's key may be on it. */
  readonly isUsable: boolean;
}

const EXAMPLE = `
  const disk = new VMDisk(stack, "jump-root", { source: { image: { name: "ubuntu-24.04" } }, storage: "20Gi" });
  new VMInstance(stack, "jump", { disks: [disk], instanceType: "u1.small", sshKeys: ["ssh-ed25519 AAAA… you"] });
`;

/** The machine that `via` names as `[LOGIN@]KIND/NAME`, or else the tenant's only one. */
export async function chooseMachine(kubectl: Kubectl, stack: StackDescription, via?: string): Promise<Machine> {
  if (via !== undefined) return readMachine(kubectl, stack, via);
  const live = await listTenantObjects(kubectl, stack.tenant, [...MACHINE_KINDS]);
  const machines = [...live].map(([key, object]) => describe(stack, parseKey(key).kind, object));
  const usable = machines.filter(({ isUsable }) => isUsable);
  if (usable.length > 1) {
    const keys = usable.map(({ key }) => key);
    throw new UserError(`${stack.tenant} has several machines; add --via with ${listOf(keys, "or")}`, MACHINE_PAGE);
  }
  if (usable[0]) return usable[0];
  throw new UserError(
    `a private service is reached through a virtual machine, and ${stack.tenant} has none that runs and has sshKeys. ` +
      `Deploy one, which needs no public address:\n${EXAMPLE}`,
    MACHINE_PAGE,
  );
}

async function readMachine(kubectl: Kubectl, stack: StackDescription, via: string): Promise<Machine> {
  const [, login, key = via] = /^(\w[\w.-]*)@(.*)$/.exec(via) ?? [];
  const { kind, name } = parseKey(key);
  if (!MACHINE_KINDS.includes(kind.kind))
    throw new UserError(`--via: ${quote(via)} is not a machine; name a ${listOf(MACHINE_KINDS, "or")}`, MACHINE_PAGE);
  const machine = describe(stack, kind, await readObject(kubectl, stack, kind, name));
  return { ...machine, login: login ?? machine.login };
}

function describe({ platform }: StackDescription, kind: Kind, object: LiveObject): Machine {
  return liveOutput(kind, object, platform, ({ name, release, spec }) => {
    const hasKeys = listAt(spec, ["sshKeys"]).length > 0 || String(spec.cloudInit).includes("ssh_authorized_keys");
    const isUsable = hasKeys && spec.runStrategy !== "Halted";
    return { key: objectKey(kind.kind, name), release, login: defaultLogin(spec), isUsable };
  });
}
