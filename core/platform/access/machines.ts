import { type Fields, valueAt } from "../../basics/values";

// How a person reaches a tenant's virtual machine: by ssh, over KubeVirt's port-forward.

export const MACHINE_KINDS: readonly string[] = ["VMInstance", "VirtualMachine"];

export const KUBEVIRT_API = { group: "subresources.kubevirt.io", version: "v1" } as const;

/** The WebSocket subprotocol of a port-forward, whose binary messages are the bytes of one TCP connection. */
export const PORT_FORWARD_PROTOCOL = "plain.kubevirt.io";

/** The API path of a port-forward to a machine's sshd. KubeVirt knows a machine by the name of its release. */
export function sshForwardPath(tenant: string, release: string): string {
  const { group, version } = KUBEVIRT_API;
  return `/apis/${group}/${version}/namespaces/${tenant}/virtualmachineinstances/${release}/portforward/22`;
}

/** The cloud images whose default user is not named after the system. */
const LOGINS: Readonly<Partial<Record<string, string>>> = { centos: "cloud-user", rhel: "cloud-user" };

/** The user to whom the machine's system gives its `sshKeys`. The spec has its defaults. */
export function defaultLogin(spec: Fields): string {
  const system = valueAt(spec, ["systemDisk", "image"]) ?? spec.instanceProfile;
  const family = /^[a-z]+/.exec(typeof system === "string" ? system : "")?.[0] ?? "ubuntu";
  return LOGINS[family] ?? family;
}
