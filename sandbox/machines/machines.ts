import type { Duplex } from "node:stream";
import { type Fields, listAt } from "../../core/basics/values";
import { defaultLogin, MACHINE_KINDS } from "../../core/platform/access/machines";
import { isMachineOff } from "../cloud/monitors";
import type { Owner } from "../cloud/owner";
import type { Services } from "../services/services";
import { Sshd } from "./sshd";

interface Machine {
  readonly sshd: Sshd;
  /** The `cloudInitSeed` with which cloud-init last ran. */
  readonly seed: unknown;
  readonly isOn: boolean;
}

/** The virtual machines of all tenants. None boots: all that there is of a machine is its sshd. */
export class Machines {
  private readonly machines = new Map<string, Machine>();

  constructor(
    private readonly directory: string,
    private readonly services: Services,
  ) {}

  /** Like cloud-init, installs `sshKeys` and makes a host key only for a new machine or a new `cloudInitSeed`. */
  apply({ kind, namespace, release }: Owner, spec: Fields): void {
    if (!MACHINE_KINDS.includes(kind)) return;
    const key = `${namespace}/${release}`;
    const [known, seed] = [this.machines.get(key), spec.cloudInitSeed];
    const keys = listAt(spec, ["sshKeys"]).map(String);
    const sshd = known && known.seed === seed ? known.sshd : new Sshd(this.directory, defaultLogin(spec), keys);
    this.machines.set(key, { sshd, seed, isOn: !isMachineOff(spec) });
  }

  remove({ namespace, release }: Owner): void {
    this.machines.delete(`${namespace}/${release}`);
  }

  /** A connection to the sshd of a machine, if that machine runs. */
  async dial(namespace: string, release: string): Promise<Duplex | undefined> {
    const machine = this.machines.get(`${namespace}/${release}`);
    return machine?.isOn ? machine.sshd.accept(this.services.ports(namespace)) : undefined;
  }
}
